//===- ModelRules.cpp - Rules on versions, instances and metrics ----------===//
#include "BackendSettings.h"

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

static void checkProfiles(const Config &config, ir::Value group,
                          DiagnosticEngine &diags) {
  ir::Values profiles = strings(group.all("profile"));
  if (!profiles.empty())
    checkTensorRTOnly(config, group, profiles.front(), diags);
  if (config.platform != "tensorrt_plan")
    return;
  for (ir::Value profile : profiles)
    if (parseLeadingInteger(profile.asString()).value_or(-1) < 0 &&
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

/// TensorRT runs only on a GPU, and the OpenVINO backend chooses its device by
/// a parameter.
static void checkGroupKind(const Config &config, ir::Value group,
                           DiagnosticEngine &diags) {
  ir::Value kind = group["kind"];
  StringRef name = kind.enumName(), wanted;
  if (config.backend == "tensorrt" && name == "KIND_CPU")
    wanted = "KIND_GPU";
  if (config.backend == "openvino" &&
      (name == "KIND_GPU" || name == "KIND_MODEL"))
    wanted = "KIND_CPU";
  if (!wanted.empty() && !config.hasRuntime())
    diags
        .report(kind.loc(), rule::GroupKind,
                "{} is of {}, but backend '{}' needs {}", describe(group), name,
                config.backend, wanted)
        .suggestFix(Editor(diags, kind.loc()).setValue(wanted));
}

void checkModel(const Config &config, DiagnosticEngine &diags) {
  checkMaxBatchSize(config, diags);
  checkVersionPolicy(config, diags);
  for (ir::Value group : config.all("instance_group")) {
    checkGroupKind(config, group, diags);
    checkGpus(group, diags);
    checkProfiles(config, group, diags);
    checkCount(group, diags);
  }
  for (ir::Value control : config["model_metrics"].all("metric_control"))
    checkMetricControl(control, diags);
}
} // namespace cfgc::dialect::triton
