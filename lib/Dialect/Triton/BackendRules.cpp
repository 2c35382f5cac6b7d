//===- BackendRules.cpp - Rules on the backend and the platform -----------===//
#include "BackendSettings.h"

#include "llvm/Support/Path.h"

namespace cfgc::dialect::triton {
/// The platforms of \p backend, or those of all backends for an empty one.
static SmallVector<StringRef, 8> platformsOf(StringRef backend) {
  SmallVector<StringRef, 8> platforms;
  for (const ModelFormat &format : modelFormats())
    if (!format.platform.empty() &&
        (backend.empty() || backend == format.backend))
      platforms.push_back(format.platform);
  return platforms;
}

/// Turns \p field into the field \p name, unless the config has that one too.
static Replacement renameField(const Config &config, ir::Value field,
                               StringRef name, DiagnosticEngine &diags) {
  if (config[name])
    return {};
  return {diags.sources().findInField(field.loc(), field.field()->name), name};
}

/// The platform, not the scheduler, is what makes a model an ensemble.
static void reportNotAnEnsemble(const Config &config, DiagnosticEngine &diags) {
  ir::Value scheduling = config["ensemble_scheduling"];
  ir::Value platform = config["platform"], backend = config["backend"];
  auto report = [&](ir::Value at) {
    return diags.report(at.loc(), rule::EnsemblePlatform,
                        "'ensemble_scheduling' needs the platform 'ensemble'{}",
                        config.platform.empty()
                            ? ""
                            : formatText(", not '{}'", config.platform));
  };
  if (platform)
    report(platform).suggestFix(
        Editor(diags, platform.loc()).setValue("\"ensemble\""));
  else if (config.backend == "ensemble")
    report(backend)
        .advise("it is not a backend")
        .suggestFix(renameField(config, backend, "platform", diags));
  else
    report(scheduling)
        .suggestFix(Editor(diags, backend ? SourceLoc() : scheduling.loc())
                        .insertBefore("platform: \"ensemble\""));
}

/// Only a few backends have a platform. All others must be named by `backend`.
static void reportUnknownPlatform(const Config &config,
                                  DiagnosticEngine &diags) {
  ir::Value platform = config["platform"];
  if (llvm::is_contained(
          llvm::map_range(modelFormats(), std::mem_fn(&ModelFormat::backend)),
          config.platform)) {
    diags
        .report(platform.loc(), rule::UnknownPlatform,
                "'{}' is a backend, not a platform", config.platform)
        .suggestFix(renameField(config, platform, "backend", diags));
    return;
  }
  SmallVector<StringRef, 8> platforms = platformsOf("");
  platforms.push_back("ensemble");
  StringRef nearest = nearestName(config.platform, platforms);
  diags
      .report(platform.loc(), rule::UnknownPlatform, "unknown platform '{}'",
              config.platform)
      .advise(nearest.empty() ? "if it is a backend, give it as 'backend'" : "")
      .suggestInPlaceOf(config.platform, nearest);
}

/// The server looks into the model's directory only when the config says
/// nothing at all about the backend.
static void checkBackendFound(const Config &config, DiagnosticEngine &diags) {
  if (config.isOpen() || !isEmpty(config["backend"]) ||
      hasPlaceholder(config.file))
    return;
  if (!config.platform.empty())
    reportUnknownPlatform(config, diags);
  else if (isEmpty(config["platform"]))
    diags.report(config["default_model_filename"].loc(), rule::NoBackend,
                 "the file name '{}' implies no backend; set 'backend'",
                 config.file);
}

/// Only TensorFlow can be left without a platform. Once a file is named, the
/// server no longer looks into the model's directory for one.
static void checkPlatformFollows(const Config &config,
                                 ArrayRef<StringRef> platforms,
                                 DiagnosticEngine &diags) {
  if (config.file.empty() || hasPlaceholder(config.file) ||
      !isEmpty(config["platform"]))
    return;
  SourceLoc loc = config["default_model_filename"].loc();
  DiagnosticBuilder error = diags.report(
      loc, rule::PlatformMismatch,
      "the file name '{}' implies no platform, so backend '{}' needs the "
      "platform {}",
      config.file, config.backend, joinQuoted(platforms));
  StringRef extension = llvm::sys::path::extension(config.file).substr(1);
  for (StringRef platform : platforms)
    if (platform.rsplit('_').second == extension && !config["platform"])
      error.suggestFix(
          Editor(diags, loc)
              .insertBefore(formatText("platform: \"{}\"", platform)));
}

/// A backend without platforms of its own may take any.
static void checkPlatformMatches(const Config &config,
                                 DiagnosticEngine &diags) {
  SmallVector<StringRef, 8> platforms = platformsOf(config.backend);
  if (platforms.empty() || llvm::is_contained(platforms, config.platform))
    return;
  if (config.platform.empty())
    return checkPlatformFollows(config, platforms, diags);
  SourceLoc loc = config["platform"].loc();
  DiagnosticBuilder error =
      diags.report(loc, rule::PlatformMismatch,
                   "backend '{}' takes the platform {}, not '{}'",
                   config.backend, joinQuoted(platforms), config.platform);
  StringRef meant = platforms.size() == 1
                        ? platforms[0]
                        : nearestName(config.platform, platforms);
  if (!meant.empty())
    error.suggestFix(
        {{diags.sources().findInField(loc, config.platform), meant}});
}

/// The well-known backend that \p name most likely stands for, if it is not
/// one.
static StringRef findMeantBackend(StringRef name) {
  static constexpr std::pair<StringRef, StringRef> shortNames[] = {
      {"onnx", "onnxruntime"},    {"ort", "onnxruntime"}, {"trt", "tensorrt"},
      {"torchscript", "pytorch"}, {"torch", "pytorch"},   {"tf", "tensorflow"}};
  for (auto [shortName, backend] : shortNames)
    if (name == shortName)
      return backend;
  SmallVector<StringRef, 12> known = {"vllm", "fil", "dali", "tensorrtllm"};
  for (const ModelFormat &format : modelFormats())
    known.push_back(format.backend);
  return llvm::is_contained(known, name) ? "" : findNearName(name, known);
}

/// This is not an error, because a custom backend may have any name.
static void checkBackendName(const Config &config, DiagnosticEngine &diags) {
  ir::Value backend = config["backend"];
  ArrayRef<ModelFormat> formats = modelFormats();
  const ModelFormat *format =
      std::ranges::find(formats, config.backend, &ModelFormat::platform);
  if (format == formats.end()) {
    if (StringRef meant = findMeantBackend(backend.asString()); !meant.empty())
      diags
          .report(backend.loc(), rule::BackendName,
                  "Triton comes with no backend '{}'", config.backend)
          .suggestInPlaceOf(config.backend, meant);
    return;
  }
  diags
      .report(backend.loc(), rule::BackendName,
              "'{}' is a platform, not a backend; its backend is '{}'",
              config.backend, format->backend)
      .suggestFix(config["platform"]
                      ? Replacement{diags.sources().findInField(backend.loc(),
                                                                config.backend),
                                    format->backend}
                      : renameField(config, backend, "platform", diags));
}

/// Only some backends have a model that can do without an input.
static void checkOptionalInputs(const Config &config, DiagnosticEngine &diags) {
  bool allowsNone = llvm::is_contained<StringRef>(
      {"pytorch", "tensorrt", "openvino"}, config.backend);
  if (!allowsNone && config.backend != "onnxruntime")
    return;
  for (ir::Value input : config.inputs)
    if (ir::Value optional = input["optional"];
        optional.asBool() && (allowsNone || config.batches() ||
                              input["allow_ragged_batch"].asBool()))
      diags
          .report(optional.loc(), rule::OptionalInput,
                  "{} is optional, which backend '{}' refuses{}",
                  describe(input), config.backend,
                  allowsNone         ? ""
                  : config.batches() ? " with a 'max_batch_size' above 0"
                                     : " for a ragged input")
          .suggestFix(Editor(diags, optional.loc()).remove());
}

/// vLLM batches and streams by itself, and refuses a config that says
/// otherwise.
static void checkVllm(const Config &config, DiagnosticEngine &diags) {
  if (ir::Value max = config["max_batch_size"]; config.batches())
    diags
        .report(max.loc(), rule::VllmSetting,
                "backend 'vllm' batches by itself, and refuses a "
                "'max_batch_size' above 0")
        .suggestFix(Editor(diags, max.loc()).setValue("0"));
  ir::Value policy = config["model_transaction_policy"];
  if (ir::Value decoupled = policy["decoupled"];
      policy && decoupled.field() && !decoupled.asBool())
    diags
        .report(locOr(decoupled, policy), rule::VllmSetting,
                "backend 'vllm' refuses a 'model_transaction_policy' that is "
                "not 'decoupled'")
        .suggestFix(Editor(diags, decoupled.loc()).setValue("true"));
}

void checkTensorRTOnly(const Config &config, ir::Value owner, ir::Value setting,
                       DiagnosticEngine &diags) {
  // A backend that cannot be told has an error of its own, or may be TensorRT.
  bool isKnown = config.isEnsemble() ||
                 (!config.backend.empty() && !hasPlaceholder(config.backend) &&
                  !hasPlaceholder(config.platform));
  if (isKnown && config.backend != "tensorrt" &&
      config.platform != "tensorrt_plan" && isText(config["platform"].field()))
    diags.report(setting.loc(), rule::TensorRTOnly,
                 "{} sets '{}', which needs the platform 'tensorrt_plan'",
                 describe(owner), setting.field()->name);
}

void checkBackend(const Config &config, DiagnosticEngine &diags) {
  if (config.isEnsemble() || hasPlaceholder(config.platform))
    return;
  if (config["ensemble_scheduling"] && isText(config["platform"].field()))
    return reportNotAnEnsemble(config, diags);
  if (config.backend.empty())
    checkBackendFound(config, diags);
  else
    checkPlatformMatches(config, diags);

  // Other code than the backend's own then decides what it takes.
  if (config.hasRuntime() || config.platform == "torch_aoti")
    return;
  if (!config.backend.empty())
    checkBackendName(config, diags);
  checkOptionalInputs(config, diags);
  checkParameters(config, diags);
  checkAccelerators(config, diags);
  if (config.backend == "pytorch")
    checkTorchScript(config, diags);
  if (config.backend == "vllm")
    checkVllm(config, diags);
}
} // namespace cfgc::dialect::triton
