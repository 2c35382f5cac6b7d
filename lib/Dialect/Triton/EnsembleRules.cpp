//===- EnsembleRules.cpp - Rules on an ensemble by itself -----------------===//
#include "DataFlow.h"
#include "Triton.h"

namespace cfgc::dialect::triton {
using Port = DataFlow::Port;

/// The server itself runs an ensemble; only its members have backends.
static void checkNoBackend(const Config &config, DiagnosticEngine &diags) {
  if (config.backend.empty() || hasPlaceholder(config.backend))
    return;
  bool isWritten = !config["backend"].asString().empty();
  SourceLoc loc =
      config[isWritten ? "backend" : "default_model_filename"].loc();
  DiagnosticBuilder error =
      isWritten
          ? diags.report(
                loc, rule::EnsembleBackend,
                "an ensemble cannot have the backend '{}', or any other",
                config.backend)
          : diags.report(
                loc, rule::EnsembleBackend,
                "an ensemble cannot have a backend, but the file name '{}' "
                "implies '{}'",
                config.file, config.backend);
  error.suggestFix(Editor(diags, loc).remove());
}

/// An ensemble has no instances to place, optimize or warm up.
static void checkNoInstances(const Config &config, DiagnosticEngine &diags) {
  for (StringRef name : {"instance_group", "optimization", "model_warmup"})
    if (ir::Value value = config[name])
      diags
          .report(value.loc(), rule::EnsembleField,
                  "an ensemble cannot have '{}'; set it in the models of its "
                  "steps",
                  name)
          .suggestFix(Editor(diags, value.loc()).remove());
}

static void checkHasSteps(const Config &config, DiagnosticEngine &diags) {
  if (isEmpty(config.steps()))
    diags.report(locOr(config["ensemble_scheduling"], config["platform"]),
                 rule::EnsembleNoSteps,
                 "an ensemble needs at least one 'ensemble_scheduling.step'");
}

/// Returns whether the step is complete.
static bool checkComplete(ir::Value step, DiagnosticEngine &diags) {
  SmallVector<StringRef, 3> missing;
  if (isEmpty(step["model_name"]))
    missing.push_back("model_name");
  for (StringRef name : {"input_map", "output_map"})
    if (isEmpty(step.all(name)))
      missing.push_back(name);
  if (!missing.empty())
    diags.report(step.loc(), rule::StepIncomplete, "{} has no {}",
                 describe(step, "model_name"), joinQuoted(missing));
  return missing.empty();
}

/// To the server an absent version is 0, which is a version like any other.
static void checkVersionSet(ir::Value step, DiagnosticEngine &diags) {
  if (ir::Value version = step["model_version"]; !version && isZero(version))
    diags
        .report(step.loc(), rule::StepVersionUnset,
                "{} has no 'model_version', so it asks for version 0; write -1 "
                "for the latest",
                describe(step, "model_name"))
        .suggestFix(Editor(diags, step["model_name"].loc())
                        .insertAfter("model_version: -1"));
}

/// The server starts from the inputs, so steps in a cycle would never run.
static void checkNoCycle(const DataFlow &flow, DiagnosticEngine &diags) {
  std::vector<bool> isReady = flow.schedule().isReady;
  auto stuck = llvm::find(isReady, false);
  if (stuck == isReady.end())
    return;

  // The writer of a stuck tensor reads another, so going back ends in a cycle.
  auto writerOf = [&](unsigned tensor) {
    return flow.tensors[tensor].writers[0];
  };
  std::vector<const Port *> awaited(flow.steps.size());
  unsigned step = writerOf(stuck - isReady.begin());
  for (; !awaited[step]; step = writerOf(awaited[step]->tensor))
    awaited[step] =
        llvm::find_if(flow.steps[step].reads,
                      [&](const Port &read) { return !isReady[read.tensor]; });

  const Port *first = awaited[step], *read = first;
  std::string chain = formatText("'{}'", flow.tensors[first->tensor].name);
  do {
    read = awaited[writerOf(read->tensor)];
    chain += formatText(" <- '{}'", flow.tensors[read->tensor].name);
  } while (read != first);
  diags.report(first->valueLoc, rule::StepCycle,
               "step '{}' never runs, because it reads a tensor that is made "
               "from itself: {}",
               flow.steps[step].modelName, chain);
}

void checkEnsemble(const Config &config, DiagnosticEngine &diags) {
  if (!config.isEnsemble())
    return;
  checkNoBackend(config, diags);
  checkNoInstances(config, diags);
  checkHasSteps(config, diags);
  bool isComplete = !config.steps().empty();
  for (ir::Value step : config.steps()) {
    isComplete &= checkComplete(step, diags);
    checkVersionSet(step, diags);
  }
  if (!isComplete || !DataFlow::isKnown(config))
    return;

  DataFlow flow(config);
  checkConnections(config, flow, diags);
  checkNoCycle(flow, diags);
}
} // namespace cfgc::dialect::triton
