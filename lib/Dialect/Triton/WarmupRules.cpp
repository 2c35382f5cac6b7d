//===- WarmupRules.cpp - Rules on warmup samples --------------------------===//
#include "Onnx.h"

#include "llvm/ADT/DenseMap.h"

namespace cfgc::dialect::triton {
namespace {
/// The server sends each sample through its checks of a request.
class SampleChecker {
public:
  SampleChecker(const Config &config, bool isBatchingAssumed,
                DiagnosticEngine &diags);
  void check(ir::Value sample);

private:
  void checkType(ir::Value entry, ir::Value input);
  void checkDims(ir::Value entry, ir::Value input);
  void reportMissing(ir::Value sample, ir::Values given);

  bool isBatchingAssumed;
  DiagnosticEngine &diags;
  llvm::DenseMap<StringRef, ir::Value> inputs;
  SmallVector<StringRef> required;
  bool areNamesKnown = true;
};
} // namespace

static constexpr StringRef dataSources[] = {"zero_data", "random_data",
                                            "input_data_file"};

/// The server allocates each warmup input and fills it, before any request.
static void checkWarmupInput(ir::Value entry, DiagnosticEngine &diags) {
  StringRef name = entry.key().asString();
  ir::Value input = entry.mapped();
  for (ir::Value dim : integers(input.all("dims")))
    if (dim.asInt() == variableDim) {
      diags.report(dim.loc(), rule::WarmupInput,
                   "warmup input '{}' needs a fixed size in place of -1", name);
      break;
    }
  if (input["data_type"].enumName() == "TYPE_INVALID")
    diags.report(locOr(input["data_type"], entry), rule::WarmupInput,
                 "warmup input '{}' has no 'data_type'", name);
  if (hasNoneOf(input, dataSources))
    diags.report(entry.loc(), rule::WarmupInput,
                 "warmup input '{}' has no data; set {}", name,
                 joinQuoted(dataSources));
}

/// Whether checkWarmupInput has nothing to say about \p given.
static bool isBuildable(ir::Value given) {
  return !llvm::is_contained(toNumbers(given.all("dims")), variableDim) &&
         given["data_type"].enumName() != "TYPE_INVALID" &&
         !hasNoneOf(given, dataSources);
}

SampleChecker::SampleChecker(const Config &config, bool isBatchingAssumed,
                             DiagnosticEngine &diags)
    : isBatchingAssumed(isBatchingAssumed), diags(diags) {
  for (ir::Value input : config.inputs) {
    StringRef name = input["name"].asString();
    areNamesKnown &= !name.empty() && !hasPlaceholder(name);
    if (inputs.try_emplace(name, input).second && !input["optional"].asBool())
      required.push_back(name);
  }
}

void SampleChecker::checkType(ir::Value entry, ir::Value input) {
  ir::Value type = entry.mapped()["data_type"];
  StringRef given = type.enumName(), wanted = input["data_type"].enumName();
  if (given != wanted && !given.empty() && !wanted.empty() &&
      wanted != "TYPE_INVALID")
    diags
        .report(type.loc(), rule::WarmupMismatch,
                "warmup input '{}' is {}, but the model's input is {}",
                entry.key().asString(), given, wanted)
        .suggestFix(Editor(diags, type.loc()).setValue(wanted));
}

void SampleChecker::checkDims(ir::Value entry, ir::Value input) {
  ir::Values dims = integers(entry.mapped().all("dims"));
  Numbers given = toNumbers(dims), wanted = toNumbers(input.all("dims"));
  if (!dims.field() || wanted.empty() || input["is_shape_tensor"].asBool() ||
      fitsShape(given, wanted))
    return;
  bool fitsUnbatched =
      isBatchingAssumed && !given.empty() &&
      fitsShape(ArrayRef(given).drop_front(), toNumbers(modelDimsOf(input)));
  DiagnosticBuilder finding = diags.report(
      locOr(dims.front(), entry), rule::WarmupMismatch,
      fitsUnbatched ? Severity::Warning : Severity::Error,
      "warmup input '{}' has the shape {}, but the model's input has {}",
      entry.key().asString(), formatList(given), formatList(wanted));

  if (given.size() == wanted.size() + 1) {
    finding.advise(fitsUnbatched ? assumedBatchingAdvice
                                 : "leave out the batch dimension, which "
                                   "'batch_size' gives");
    if (fitsShape(ArrayRef(given).drop_front(), wanted))
      suggestDims(finding, dims, wanted, diags);
  } else if (given.size() == wanted.size()) {
    suggestDims(finding, dims, withFixedSizesOf(wanted, given), diags);
  }
}

void SampleChecker::reportMissing(ir::Value sample, ir::Values given) {
  SmallVector<StringRef> missing;
  for (StringRef name : required) {
    if (!given.lookUp(name))
      missing.push_back(name);
    if (missing.size() > maxListedNames)
      break;
  }
  DiagnosticBuilder error = diags.report(
      sample.loc(), rule::WarmupMissing, "{} has no value for the input{} {}",
      describe(sample), missing.size() == 1 ? "" : "s", listNames(missing));
  if (!error.wantsSuggestion())
    return;
  for (ir::Value entry : given) {
    StringRef key = entry.key().asString();
    if (StringRef meant = inputs.contains(key) ? "" : nearestName(key, missing);
        !meant.empty()) {
      error
          .advise(formatText("its key '{}' may be a misspelling of '{}'", key,
                             meant))
          .suggestFix(
              {{diags.sources().findInField(entry.key().loc(), key), meant}});
      return;
    }
  }
}

/// A key that is not an input is legal, since it may be a control.
void SampleChecker::check(ir::Value sample) {
  ir::Values given = entries(sample.all("inputs"));
  size_t matched = 0;
  bool areKeysKnown = given.field() && areNamesKnown;
  for (ir::Value entry : given) {
    areKeysKnown &= !hasPlaceholder(entry.key().asString());
    ir::Value input = inputs.lookup(entry.key().asString());
    matched += bool(input);
    if (input && isBuildable(entry.mapped())) {
      checkType(entry, input);
      checkDims(entry, input);
    }
  }
  // The server only counts them, so an optional input makes up for another.
  if (matched < required.size() && areKeysKnown)
    reportMissing(sample, given);
}

static void checkSampleInputs(const Config &config, bool isBatchingAssumed,
                              DiagnosticEngine &diags) {
  SmallVector<ir::Value> samples = config.warmupSamples();
  if (samples.empty())
    return;
  SampleChecker checker(config, isBatchingAssumed, diags);
  for (ir::Value sample : samples)
    checker.check(sample);
}

/// Whether the backend is one that refuses a batch above a size that is known.
static bool limitsBatches(const Config &config) {
  return !config.hasRuntime() && config.maxBatchSize.value_or(-1) >= 0 &&
         (config.batches() || config.isFinal()) &&
         llvm::is_contained<StringRef>(
             {"onnxruntime", "pytorch", "tensorrt", "openvino", "python"},
             config.backend);
}

static void checkSampleSizes(const Config &config, DiagnosticEngine &diags) {
  int64_t largest = std::max<int64_t>(config.maxBatchSize.value_or(0), 1);
  for (ir::Value sample : config.warmupSamples())
    if (ir::Value size = sample["batch_size"];
        size.asInt() > largest && limitsBatches(config))
      diags
          .report(size.loc(), rule::WarmupBatchSize,
                  config.isFinal() ? Severity::Error : Severity::Warning,
                  "{} has a 'batch_size' of {}, but 'max_batch_size' is {}",
                  describe(sample), size.asInt(),
                  config.maxBatchSize.value_or(0))
          .suggestFix(
              Editor(diags, size.loc()).setValue(std::to_string(largest)));
}

void checkWarmup(const Config &config, DiagnosticEngine &diags) {
  ir::Values samples = config.all("model_warmup");
  if (samples.empty() || config.isEnsemble())
    return;
  for (ir::Value sample : samples)
    if (ir::Value size = sample["batch_size"]; isZero(size))
      diags
          .report(locOr(size, sample), rule::WarmupSkipped,
                  "the server skips {}, because its 'batch_size' is 0",
                  describe(sample))
          .suggestFix(size ? Editor(diags, size.loc()).setValue("1")
                           : Editor(diags, sample["name"].loc())
                                 .insertAfter("batch_size: 1"));
  for (ir::Value entry : config.warmupInputs())
    checkWarmupInput(entry, diags);
  checkSampleInputs(config, /*isBatchingAssumed=*/false, diags);
  checkSampleSizes(config, diags);
}

void checkCompletedWarmup(const Config &written, const Completion &completion,
                          DiagnosticEngine &diags) {
  if (written.inputs.empty())
    checkSampleInputs(completion.config, completion.isBatchingAssumed, diags);
  if (!limitsBatches(written))
    checkSampleSizes(completion.config, diags);
}
} // namespace cfgc::dialect::triton
