//===- ModelRules.cpp - Rules on versions, instances and warmup -----------===//
#include "Triton.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::dialect::triton {
static void checkMaxBatchSize(const Config &config, DiagnosticEngine &diags) {
  if (config.maxBatchSize.value_or(0) < 0)
    diags
        .report(config["max_batch_size"].loc(), rule::MaxBatchSize,
                "'max_batch_size' is {}; it must be positive, or 0 for a model "
                "that does not batch",
                *config.maxBatchSize)
        .suggestFix(
            Editor(diags, config["max_batch_size"].loc()).setValue("0"));
}

/// A model must end up with at least one version to serve.
static void checkVersionPolicy(const Config &config, DiagnosticEngine &diags) {
  ir::Value latest = config["version_policy"]["latest"];
  if (latest && isZero(latest["num_versions"]))
    diags
        .report(locOr(latest["num_versions"], latest), rule::VersionPolicy,
                "'latest' serves no version while 'num_versions' is 0")
        .suggestFix(Editor(diags, latest["num_versions"].loc()).setValue("1"));
  ir::Value specific = config["version_policy"]["specific"];
  if (specific && isEmpty(specific.all("versions")))
    diags.report(specific.loc(), rule::VersionPolicy,
                 "'specific' serves no version while it lists no 'versions'");
}

/// Whether a GPU exists depends on the machine, but a negative one never does.
static void checkGpus(ir::Value group, DiagnosticEngine &diags) {
  ir::Values gpus = integers(group.all("gpus"));
  StringRef kind = group["kind"].enumName();
  if (!gpus.empty() && (kind == "KIND_CPU" || kind == "KIND_MODEL")) {
    diags.report(gpus.loc(), rule::GroupGpus,
                 "{} is of {}, so it cannot list 'gpus'", describe(group),
                 kind);
    return;
  }
  for (ir::Value gpu : gpus)
    if (gpu.asDouble() < 0)
      diags.report(gpu.loc(), rule::GroupGpus,
                   "{} lists GPU {}, but GPUs count from 0", describe(group),
                   gpu.asInt());
}

/// The server reads a profile as std::stoi does, which ignores what follows.
static bool isProfileIndex(StringRef text) {
  text = text.ltrim();
  bool isNegative = text.consume_front("-");
  if (!isNegative)
    text.consume_front("+");
  StringRef digits = text.take_while(llvm::isDigit);
  return !digits.empty() && (!isNegative || digits.ltrim('0').empty());
}

static void checkProfiles(const Config &config, ir::Value group,
                          DiagnosticEngine &diags) {
  ir::Values profiles = strings(group.all("profile"));
  if (!profiles.empty())
    checkTensorRTOnly(config, group, profiles.front(), diags);
  if (config.platform != "tensorrt_plan")
    return;
  for (ir::Value profile : profiles)
    if (!isProfileIndex(profile.asString()) &&
        !hasPlaceholder(profile.asString()))
      diags.report(profile.loc(), rule::GroupProfile,
                   "profile '{}' of {} is not an index of 0 or more",
                   profile.asString(), describe(group));
}

/// The server treats any count below 1 as absent.
static void checkCount(ir::Value group, DiagnosticEngine &diags) {
  if (ir::Value count = group["count"]; count.asDouble() < 0)
    diags
        .report(count.loc(), rule::GroupCount,
                "{} has a count of {}, so the server uses its default",
                describe(group), toString(count))
        .suggestFix(Editor(diags, count.loc()).remove());
}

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
  static constexpr StringRef sources[] = {"zero_data", "random_data",
                                          "input_data_file"};
  if (hasNoneOf(input, sources))
    diags.report(entry.loc(), rule::WarmupInput,
                 "warmup input '{}' has no data; set {}", name,
                 joinQuoted(sources));
}

static void checkWarmup(const Config &config, DiagnosticEngine &diags) {
  if (config.isEnsemble())
    return;
  for (ir::Value sample : config.all("model_warmup"))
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
}

/// A metric control replaces the buckets of one family's histogram.
static void checkMetricControl(ir::Value control, DiagnosticEngine &diags) {
  ir::Value identifier = control["metric_identifier"];
  if (isEmpty(identifier["family"]))
    diags.report(locOr(identifier, control), rule::MetricControl,
                 "this metric_control has no 'metric_identifier.family'");
  ir::Value options = control["histogram_options"];
  if (isEmpty(options.all("buckets")))
    diags.report(locOr(options, control), rule::MetricControl,
                 "this metric_control has no 'histogram_options.buckets'");
}

void checkModel(const Config &config, DiagnosticEngine &diags) {
  checkMaxBatchSize(config, diags);
  checkVersionPolicy(config, diags);
  for (ir::Value group : config.all("instance_group")) {
    checkGpus(group, diags);
    checkProfiles(config, group, diags);
    checkCount(group, diags);
  }
  checkWarmup(config, diags);
  for (ir::Value control : config["model_metrics"].all("metric_control"))
    checkMetricControl(control, diags);
}
} // namespace cfgc::dialect::triton
