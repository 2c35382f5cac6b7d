//===- ModelRules.cpp - Rules on the backend, instances and warmup --------===//
#include "Triton.h"

#include "llvm/ADT/StringExtras.h"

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

/// Only a few backends have a platform. All others must be named by `backend`.
static void reportUnknownPlatform(const Config &config,
                                  DiagnosticEngine &diags) {
  SmallVector<StringRef, 8> platforms = platformsOf("");
  platforms.push_back("ensemble");
  StringRef nearest = nearestName(config.platform, platforms);
  bool isBackend = llvm::any_of(modelFormats(), [&](const ModelFormat &format) {
    return format.backend == config.platform;
  });
  SourceLoc loc = config["platform"].loc();
  if (isBackend)
    diags
        .report(loc, rule::UnknownPlatform, "'{}' is a backend, not a platform",
                config.platform)
        .suggestFix(
            {{diags.sources().findInField(loc, "platform"), "backend"}});
  else if (nearest.empty())
    diags.report(
        loc, rule::UnknownPlatform,
        "unknown platform '{}'; if it is a backend, give it as 'backend'",
        config.platform);
  else
    diags
        .report(loc, rule::UnknownPlatform, "unknown platform '{}'",
                config.platform)
        .suggestInPlaceOf(config.platform, nearest);
}

/// The server looks into the model's folder only when the config says nothing
/// at all about the backend.
static void checkBackendFound(const Config &config, DiagnosticEngine &diags) {
  if (config.isEnsemble() || config.isOpen() || !config.backend.empty() ||
      !isBlank(config["backend"]))
    return;
  if (!config.platform.empty())
    reportUnknownPlatform(config, diags);
  else if (isBlank(config["platform"]))
    diags.report(config["default_model_filename"].loc(), rule::NoBackend,
                 "the file name '{}' implies no backend; set 'backend'",
                 config.file);
}

/// A backend without platforms of its own may take any.
static void checkPlatformMatches(const Config &config,
                                 DiagnosticEngine &diags) {
  if (config.isEnsemble() || config.backend.empty() || config.platform.empty())
    return;
  SmallVector<StringRef, 8> platforms = platformsOf(config.backend);
  if (!platforms.empty() && !llvm::is_contained(platforms, config.platform))
    diags.report(config["platform"].loc(), rule::PlatformMismatch,
                 "backend '{}' takes the platform {}, not '{}'", config.backend,
                 joinQuoted(platforms), config.platform);
}

static void checkMaxBatchSize(const Config &config, DiagnosticEngine &diags) {
  if (config.maxBatchSize.value_or(0) < 0)
    diags.report(
        config["max_batch_size"].loc(), rule::MaxBatchSize,
        "'max_batch_size' is {}; it must be positive, or 0 for a model "
        "that does not batch",
        *config.maxBatchSize);
}

/// A model must end up with at least one version to serve.
static void checkVersionPolicy(const Config &config, DiagnosticEngine &diags) {
  ir::Value latest = config["version_policy"]["latest"];
  if (latest && isZero(latest["num_versions"]))
    diags.report(locOr(latest["num_versions"], latest), rule::VersionPolicy,
                 "'latest' serves no version while 'num_versions' is 0");
  ir::Value specific = config["version_policy"]["specific"];
  if (specific && isEmpty(specific.all("versions")))
    diags.report(specific.loc(), rule::VersionPolicy,
                 "'specific' serves no version while it lists no 'versions'");
}

void checkTensorRTOnly(const Config &config, ir::Value owner, ir::Value setting,
                       DiagnosticEngine &diags) {
  if (!config.isOpen() && config.platform != "tensorrt_plan" &&
      isText(config["platform"].field()))
    diags.report(setting.loc(), rule::TensorRTOnly,
                 "{} sets '{}', which needs the platform 'tensorrt_plan'",
                 describe(owner), setting.field()->name);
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
    if (!isProfileIndex(profile.asString()))
      diags.report(profile.loc(), rule::GroupProfile,
                   "profile '{}' of {} is not an index of 0 or more",
                   profile.asString(), describe(group));
}

/// The server treats any count below 1 as absent.
static void checkCount(ir::Value group, DiagnosticEngine &diags) {
  if (ir::Value count = group["count"]; count.asDouble() < 0)
    diags.report(count.loc(), rule::GroupCount,
                 "{} has a count of {}, so the server uses its default",
                 describe(group), spell(count));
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
    if (isZero(sample["batch_size"]))
      diags.report(locOr(sample["batch_size"], sample), rule::WarmupSkipped,
                   "the server skips {}, because its 'batch_size' is 0",
                   describe(sample));
  for (ir::Value entry : config.warmupInputs())
    checkWarmupInput(entry, diags);
}

/// A metric control replaces the buckets of one family's histogram.
static void checkMetricControl(ir::Value control, DiagnosticEngine &diags) {
  ir::Value identifier = control["metric_identifier"];
  if (isBlank(identifier["family"]))
    diags.report(locOr(identifier, control), rule::MetricControl,
                 "this metric_control has no 'metric_identifier.family'");
  ir::Value options = control["histogram_options"];
  if (isEmpty(options.all("buckets")))
    diags.report(locOr(options, control), rule::MetricControl,
                 "this metric_control has no 'histogram_options.buckets'");
}

void checkModel(const Config &config, DiagnosticEngine &diags) {
  checkBackendFound(config, diags);
  checkPlatformMatches(config, diags);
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
