//===- ParameterRules.cpp - Rules on the parameters that backends read ----===//
#include "BackendSettings.h"

namespace cfgc::dialect::triton {
static constexpr ValueForm integerUpTo(int64_t largest) {
  return {.number = ValueForm::Leading, .largest = largest};
}

static constexpr Setting onnxRuntimeSettings[] = {
    {"execution_mode", integerUpTo(1)},
    {"intra_op_thread_count", anyInteger},
    {"inter_op_thread_count", anyInteger},
    {"enable_mem_arena", anyFlag},
    {"enable_mem_pattern", anyFlag},
    {"arena_extend_strategy", integerUpTo(1), /*isForGpu=*/true},
    {"cudnn_conv_algo_search", integerUpTo(2), /*isForGpu=*/true},
    {"gpu_mem_limit"},
    {"do_copy_in_default_stream"},
    {"memory.enable_memory_arena_shrinkage"},
    {"session.use_device_allocator_for_initializers"}};

static constexpr Setting pyTorchSettings[] = {
    {"INFERENCE_MODE", anyFlag},
    {"DISABLE_OPTIMIZED_EXECUTION", anyFlag},
    {"DISABLE_CUDNN", anyFlag},
    {"ENABLE_CACHE_CLEANING", anyFlag},
    {"ENABLE_TENSOR_FUSER", anyFlag},
    {"ENABLE_WEIGHT_SHARING", anyFlag},
    {"ENABLE_JIT_PROFILING", anyFlag},
    {"ENABLE_JIT_EXECUTOR", anyFlag},
    {"INTRA_OP_THREAD_COUNT", anyInteger},
    {"INTER_OP_THREAD_COUNT", anyInteger}};

static constexpr StringRef allocationStrategies[] = {"STATIC",
                                                     "ON_PROFILE_CHANGE"};
static constexpr Setting tensorRTSettings[] = {
    {"execution_context_allocation_strategy", {.words = allocationStrategies}},
    {"enable_multi_device"},
    {"multi_device_gpus"},
    {"multi_device_per_rank_engines"}};

static constexpr ValueForm openVinoForm(ArrayRef<StringRef> words,
                                        ValueForm::Number number) {
  return {.words = words,
          .ignoresCase = true,
          .number = number,
          .mayBeEmpty = true};
}
static constexpr StringRef streamPolicies[] = {"AUTO", "NUMA"};
static constexpr StringRef onlyYes[] = {"YES"};
static constexpr StringRef performanceHints[] = {"LATENCY", "THROUGHPUT",
                                                 "CUMULATIVE_THROUGHPUT"};
static constexpr Setting openVinoSettings[] = {
    {"INFERENCE_NUM_THREADS", openVinoForm({}, ValueForm::Digits)},
    {"COMPILATION_NUM_THREADS", openVinoForm({}, ValueForm::Digits)},
    {"NUM_STREAMS", openVinoForm(streamPolicies, ValueForm::Digits)},
    {"HINT_BF16", openVinoForm(onlyYes, ValueForm::None)},
    {"PERFORMANCE_HINT", openVinoForm(performanceHints, ValueForm::None)},
    {"CPU_EXTENSION_PATH"},
    {"SKIP_OV_DYNAMIC_BATCHSIZE"},
    {"ENABLE_BATCH_PADDING"},
    {"RESHAPE_IO_LAYERS"},
    {"TARGET_DEVICE"}};

static constexpr StringRef yesOrNo[] = {"yes", "no"};
static constexpr Setting pythonSettings[] = {
    {"FORCE_CPU_ONLY_INPUT_TENSORS", {.words = yesOrNo}},
    {"EXECUTION_ENV_PATH"}};

static constexpr StringRef forestTypes[] = {"xgboost", "xgboost_json",
                                            "xgboost_ubj", "lightgbm",
                                            "treelite_checkpoint"};
static constexpr Setting filSettings[] = {
    {"model_type", {.words = forestTypes}},
    {"is_classifier"},
    {"output_class"},
    {"threshold"},
    {"predict_proba"}};

static ArrayRef<Setting> settingsOf(StringRef backend) {
  static constexpr std::pair<StringRef, ArrayRef<Setting>> table[] = {
      {"onnxruntime", onnxRuntimeSettings}, {"pytorch", pyTorchSettings},
      {"tensorrt", tensorRTSettings},       {"openvino", openVinoSettings},
      {"python", pythonSettings},           {"fil", filSettings}};
  for (auto [name, settings] : table)
    if (name == backend)
      return settings;
  return {};
}

/// A backend ignores a key that it does not know, since a model may read it.
static void checkUnknownKey(const Config &config, ir::Value key,
                            DiagnosticEngine &diags) {
  if (hasPlaceholder(key.asString()))
    return;
  SmallVector<StringRef, 16> unused;
  for (const Setting &setting : settingsOf(config.backend))
    if (!config.all("parameters").lookUp(setting.key))
      unused.push_back(setting.key);
  if (StringRef meant = findNearName(key.asString(), unused); !meant.empty())
    diags
        .report(key.loc(), rule::ParameterKey,
                "backend '{}' ignores the parameter '{}'", config.backend,
                key.asString())
        .suggestInPlaceOf(key.asString(), meant);
}

/// The older `output_class` overrides `is_classifier`, if it is a plain bool.
static void checkForestParameters(const Config &config,
                                  DiagnosticEngine &diags) {
  ir::Values parameters = config.all("parameters");
  ir::Value choice = parameters.lookUp("output_class")["string_value"];
  if (hasPlaceholder(choice.asString()))
    return;
  if (choice.asString() != "true" && choice.asString() != "false") {
    ir::Value newer = parameters.lookUp("is_classifier");
    if (!newer)
      diags.report(config["backend"].loc(), rule::ParameterMissing,
                   "backend 'fil' needs the parameter 'is_classifier'");
    choice = newer["string_value"];
  }
  if (choice.asString() == "true" && !parameters.lookUp("threshold"))
    diags.report(choice.loc(), rule::ParameterMissing,
                 "backend 'fil' needs the parameter 'threshold' for a "
                 "classifier");
}

void checkParameters(const Config &config, DiagnosticEngine &diags) {
  ArrayRef<Setting> settings = settingsOf(config.backend);
  ir::Values parameters = entries(config.all("parameters"));
  if (settings.empty() || !parameters.field())
    return;
  bool areKeysKnown = true;
  for (ir::Value entry : parameters) {
    StringRef key = entry.key().asString();
    areKeysKnown &= !hasPlaceholder(key);
    if (const Setting *setting = findSetting(settings, key))
      checkSetting(
          *setting, entry.mapped()["string_value"], entry, rule::ParameterValue,
          setting->isForGpu ? gpuSettingSeverity(config) : Severity::Error,
          diags);
    else
      checkUnknownKey(config, entry.key(), diags);
  }
  if (config.backend == "fil" && areKeysKnown)
    checkForestParameters(config, diags);
}
} // namespace cfgc::dialect::triton
