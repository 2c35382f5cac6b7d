//===- EnsembleRules.cpp - Rules on an ensemble by itself -----------------===//
#include "DataFlow.h"
#include "Triton.h"

namespace cfgc::dialect::triton {
using Port = DataFlow::Port;
using Step = DataFlow::Step;
using Tensor = DataFlow::Tensor;

/// The platform, not the scheduler, is what makes a model an ensemble.
static void checkPlatform(const Config &config, DiagnosticEngine &diags) {
  ir::Value scheduling = config["ensemble_scheduling"];
  if (scheduling && !config.isEnsemble() && isText(config["platform"].field()))
    diags.report(scheduling.loc(), rule::EnsemblePlatform,
                 "'ensemble_scheduling' needs the platform 'ensemble'{}",
                 config.platform.empty()
                     ? ""
                     : formatText(", not '{}'", config.platform));
}

/// The server itself runs an ensemble; only its members have backends.
static void checkNoBackend(const Config &config, DiagnosticEngine &diags) {
  if (config.backend.empty())
    return;
  if (ir::Value backend = config["backend"]; !backend.asString().empty())
    diags.report(backend.loc(), rule::EnsembleBackend,
                 "an ensemble cannot have the backend '{}', or any other",
                 config.backend);
  else
    diags.report(config["default_model_filename"].loc(), rule::EnsembleBackend,
                 "an ensemble cannot have a backend, but the file name '{}' "
                 "implies '{}'",
                 config.file, config.backend);
}

/// An ensemble has no instances to place, optimize or warm up.
static void checkNoInstances(const Config &config, DiagnosticEngine &diags) {
  for (StringRef name : {"instance_group", "optimization", "model_warmup"})
    if (ir::Value value = config[name])
      diags.report(value.loc(), rule::EnsembleField,
                   "an ensemble cannot have '{}'; set it in the models of its "
                   "steps",
                   name);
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
  if (isBlank(step["model_name"]))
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
    diags.report(
        step.loc(), rule::StepVersionUnset,
        "{} has no 'model_version', so it asks for version 0; write -1 "
        "for the latest",
        describe(step, "model_name"));
}

/// Suggests the nearest of the tensors that \p isCandidate accepts.
static void suggestTensor(DiagnosticBuilder error, const DataFlow &flow,
                          StringRef written,
                          bool (*isCandidate)(const Tensor &)) {
  error.suggest(written, llvm::map_range(
                             llvm::make_filter_range(flow.tensors, isCandidate),
                             [](const Tensor &tensor) { return tensor.name; }));
}

static bool isProvided(const Tensor &tensor) {
  return tensor.isInput || !tensor.writers.empty();
}
static bool isConsumed(const Tensor &tensor) {
  return tensor.isOutput || !tensor.readers.empty();
}

/// The server refuses an ensemble with a loose end at either side.
static void checkInterface(const Config &config, const DataFlow &flow,
                           DiagnosticEngine &diags) {
  for (auto [input, index] : llvm::zip_equal(config.inputs, flow.inputs)) {
    const Tensor &tensor = flow.tensors[index];
    if (!tensor.name.empty() && tensor.readers.empty() &&
        tensor.writers.empty())
      diags.report(input["name"].loc(), rule::InputUnused,
                   "no step reads the input '{}'", tensor.name);
  }
  for (auto [output, index] : llvm::zip_equal(config.outputs, flow.outputs)) {
    const Tensor &tensor = flow.tensors[index];
    if (!tensor.name.empty() && !isProvided(tensor))
      diags.report(output["name"].loc(), rule::OutputUnwritten,
                   "no step writes the output '{}'", tensor.name);
  }
}

/// A step runs once all that it reads has arrived.
static void checkReads(const DataFlow &flow, DiagnosticEngine &diags) {
  std::vector<bool> isReported(flow.tensors.size());
  for (const Step &step : flow.steps)
    for (const Port &read : step.reads) {
      const Tensor &tensor = flow.tensors[read.tensor];
      if (isProvided(tensor) || tensor.isOutput || isReported[read.tensor])
        continue;
      isReported[read.tensor] = true;
      suggestTensor(diags.report(read.valueLoc, rule::NoSource,
                                 "step '{}' reads '{}', which is no input and "
                                 "which no step writes",
                                 step.modelName, tensor.name),
                    flow, tensor.name, isProvided);
    }
}

/// A tensor has one source. A member's output that nothing needs is left out
/// of `output_map`, not written to a spare name.
static void checkWrites(const DataFlow &flow, DiagnosticEngine &diags) {
  std::vector<const Port *> firstWrites(flow.tensors.size());
  for (const Step &step : flow.steps)
    for (const Port &write : step.writes) {
      const Tensor &tensor = flow.tensors[write.tensor];
      if (const Port *first = firstWrites[write.tensor]) {
        // The ports of one step are in the order of their keys.
        auto [earlier, later] = std::minmax(first->valueLoc, write.valueLoc);
        diags
            .report(later, rule::WrittenTwice,
                    "step '{}' writes '{}' a second time", step.modelName,
                    tensor.name)
            .note(earlier, "first written here");
        continue;
      }
      firstWrites[write.tensor] = &write;
      if (!isConsumed(tensor))
        suggestTensor(diags.report(write.valueLoc, rule::NeverRead,
                                   "step '{}' writes '{}', which is no output "
                                   "and which no step reads",
                                   step.modelName, tensor.name),
                      flow, tensor.name, isConsumed);
    }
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
  checkPlatform(config, diags);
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
  checkInterface(config, flow, diags);
  checkReads(flow, diags);
  checkWrites(flow, diags);
  checkNoCycle(flow, diags);
}
} // namespace cfgc::dialect::triton
