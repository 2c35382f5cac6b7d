//===- MemberRules.cpp - Rules between ensembles and their members --------===//
#include "Members.h"

namespace cfgc::dialect::triton {
using Port = DataFlow::Port;
using Step = DataFlow::Step;

namespace {
/// What one model says about a tensor of an ensemble.
struct Use {
  const Model *model = nullptr;
  ir::Value declaration; ///< Absent if the model's config does not list it.
  SourceLoc loc;         ///< In the ensemble's config.
  ir::Values shape;      ///< It has no field if it is unknown.
  bool hasConflict = false;
};

/// Checks the steps of one ensemble, and reports in its config.
class EnsembleChecker {
public:
  EnsembleChecker(const MemberGraph &graph, const Member &ensemble,
                  unsigned &suggestionsLeft)
      : graph(graph), ensemble(ensemble), config(*ensemble.model->config),
        flow(*ensemble.flow), diags(*ensemble.model->diags),
        suggestionsLeft(suggestionsLeft), firstUses(flow.tensors.size()) {}

  void run();

private:
  template <typename Range>
  void suggest(DiagnosticBuilder error, StringRef written, const Range &names);

  /// Whether the user asked about the ensemble, or about what \p member holds.
  bool isAskedAbout(const Model *member) const {
    return ensemble.model->directory->isChecked ||
           (member && member != ensemble.model &&
            graph.find(member->name, ensemble)->isAffected);
  }
  void checkExists(const Step &step);
  void checkVersion(const Step &step, const Model &member);
  void reportCycle();
  void checkBatchSize(const Step &step, const Model &member);
  void checkKeys(ArrayRef<Port> ports, const Model &member, ir::Values tensors,
                 const TensorsByName &byName, const Rule &rule);
  void checkMaps(const Step &step, const Member &member);

  void addOwnUses();
  void addUses(ArrayRef<Port> ports, const Model *member,
               const TensorsByName &byName);
  void checkType(StringRef name, const Use &use, const Use &first);
  void checkShape(StringRef name, const Use &use, const Use &first);

  void checkStreams();

  const MemberGraph &graph;
  const Member &ensemble;
  const Config &config;
  const DataFlow &flow;
  DiagnosticEngine &diags;
  unsigned &suggestionsLeft;
  std::vector<std::optional<Use>> firstUses; ///< By tensor.
};
} // namespace

template <typename Range>
void EnsembleChecker::suggest(DiagnosticBuilder error, StringRef written,
                              const Range &names) {
  if (error && suggestionsLeft) {
    --suggestionsLeft;
    error.suggest(written, names);
  }
}

void EnsembleChecker::checkExists(const Step &step) {
  if (graph.find(step.modelName, ensemble) || !isAskedAbout(nullptr) ||
      hasPlaceholder(step.modelName))
    return;
  suggest(diags.report(step.message["model_name"].loc(), rule::UnknownModel,
                       ensemble.model->layoutSeverity,
                       "the repository has no model '{}'", step.modelName),
          step.modelName,
          llvm::map_range(graph.all(), [](const Member &member) {
            return StringRef(member.model->name);
          }));
}

/// A version that has a directory, but that the policy leaves out, is not
/// loaded.
void EnsembleChecker::checkVersion(const Step &step, const Model &member) {
  constexpr int64_t latest = -1;
  ir::Value version = step.message["model_version"];
  if (!isInteger(version.field()) || version.asInt() == latest ||
      member.served.empty() || member.hasAgents() ||
      ensemble.model->hasAgents() ||
      llvm::binary_search(member.served, version.asInt()))
    return;
  diags
      .report(locOr(version, step.message), rule::StepVersion,
              "model '{}' does not serve version {}, only {}", member.name,
              version.asInt(), formatList(member.served))
      .suggestFix(Editor(diags, version.loc()).setValue("-1"));
}

/// The server loads an ensemble only after all of its members.
void EnsembleChecker::reportCycle() {
  const Step &step = *llvm::find_if(flow.steps, [&](const Step &step) {
    const Member *member = graph.find(step.modelName, ensemble);
    return member && member->cycle == ensemble.cycle;
  });
  StringRef name = ensemble.model->name;
  diags.report(step.message["model_name"].loc(), rule::EnsembleCycle,
               "ensemble '{}' contains itself{}", name,
               step.modelName == name
                   ? ""
                   : formatText(", by way of '{}'", step.modelName));
}

/// An ensemble hands a batch on whole. A member that does not batch takes it as
/// one more dimension.
void EnsembleChecker::checkBatchSize(const Step &step, const Model &member) {
  if (member.config->batches() &&
      member.config->maxBatchSize < config.maxBatchSize)
    diags.report(
        step.message["model_name"].loc(), rule::StepBatchSize,
        member.isBatchingAssumed ? Severity::Warning : Severity::Error,
        "model '{}' has a 'max_batch_size' of {}{}, below the ensemble's {}",
        member.name, *member.config->maxBatchSize,
        member.isBatchingAssumed ? " by the server's default" : "",
        *config.maxBatchSize);
}

/// A member that lists no tensors may well leave them all to its backend.
void EnsembleChecker::checkKeys(ArrayRef<Port> ports, const Model &member,
                                ir::Values tensors, const TensorsByName &byName,
                                const Rule &rule) {
  if (!isText(tensors.front()["name"].field()) ||
      (tensors.empty() && member.config->mayComplete(tensors)))
    return;
  for (const Port &port : ports)
    if (!byName.contains(port.key) && !hasPlaceholder(port.key))
      suggest(diags.report(port.keyLoc, rule,
                           member.config->gapSeverity(tensors),
                           "model '{}' lists no {} '{}'", member.name,
                           tensors.field()->name, port.key),
              port.key, llvm::make_first_range(byName));
}

void EnsembleChecker::checkMaps(const Step &step, const Member &member) {
  const Model &model = *member.model;
  checkKeys(step.writes, model, model.config->outputs, member.outputs,
            rule::UnknownOutput);
  unsigned errors = diags.errorCount();
  checkKeys(step.reads, model, model.config->inputs, member.inputs,
            rule::UnknownInput);
  // A wrong key is likely meant for the input that then seems to lack one.
  if (diags.errorCount() != errors ||
      llvm::any_of(step.reads,
                   [](const Port &read) { return hasPlaceholder(read.key); }))
    return;

  ir::Values map = step.message.all("input_map");
  for (ir::Value name : member.requiredInputs) {
    if (map.lookUp(name.asString()))
      continue;
    // Past the error limit, going on would take steps times inputs.
    if (!diags.report(step.message.loc(), rule::UnmappedInput,
                      "'input_map' has no entry for the input '{}' of model "
                      "'{}', which is not optional",
                      name.asString(), model.name))
      return;
  }
}

static ir::Values dimsOf(ir::Value tensor) {
  ir::Values dims = integers(tensor.all("dims"));
  return dims.empty() ? ir::Values() : dims;
}

/// An ensemble's `reshape` lies between the client and its steps, whereas a
/// member's lies within the member.
void EnsembleChecker::addOwnUses() {
  for (auto [tensors, indices] :
       {std::pair(config.inputs, ArrayRef(flow.inputs)),
        std::pair(config.outputs, ArrayRef(flow.outputs))})
    for (auto [tensor, index] : llvm::zip_equal(tensors, indices)) {
      ir::Value reshape = tensor["reshape"];
      if (std::optional<Use> &first = firstUses[index]; !first)
        first = {ensemble.model, tensor, tensor["name"].loc(),
                 reshape ? integers(reshape.all("shape")) : dimsOf(tensor)};
    }
}

/// The server compares each use with the first alone, so `[4]` and `[5]` may
/// both follow `[-1]`. That is why a use of which nothing is known counts too.
void EnsembleChecker::addUses(ArrayRef<Port> ports, const Model *member,
                              const TensorsByName &byName) {
  SmallVector<std::pair<TensorsByName::const_iterator, const Port *>> inOrder;
  for (const Port &port : ports)
    inOrder.emplace_back(byName.find(port.key), &port);
  llvm::sort(inOrder);

  for (auto [listed, port] : inOrder) {
    ir::Value tensor = listed == byName.end() ? ir::Value() : listed->second;
    Use use{member, tensor, port->valueLoc, dimsOf(tensor)};
    std::optional<Use> &first = firstUses[port->tensor];
    if (!first) {
      first = use;
      continue;
    }
    // If the first use is the wrong one, all that follow disagree with it.
    if (first->hasConflict ||
        (!isAskedAbout(use.model) && !isAskedAbout(first->model)))
      continue;
    unsigned errors = diags.errorCount();
    checkType(flow.tensors[port->tensor].name, use, *first);
    checkShape(flow.tensors[port->tensor].name, use, *first);
    first->hasConflict = diags.errorCount() != errors;
  }
}

/// "input 'x' of 'resize'"
static std::string describeUse(const Use &use) {
  return formatText("{} of '{}'", describe(use.declaration), use.model->name);
}

/// Tensors pass from step to step as they are.
void EnsembleChecker::checkType(StringRef name, const Use &use,
                                const Use &first) {
  ir::Value type = use.declaration["data_type"];
  ir::Value firstType = first.declaration["data_type"];
  auto isKnown = [](ir::Value type) {
    return isEnum(type.field()) && type.enumName() != "TYPE_INVALID";
  };
  if (type.asInt() != firstType.asInt() && isKnown(type) && isKnown(firstType))
    diags
        .report(use.loc, rule::TypeConflict, "'{}' is {} as {}, but {} as {}",
                name, toString(type), describeUse(use), toString(firstType),
                describeUse(first))
        .note(first.loc, "first used here");
}

static Numbers shapeOf(const Use &use, bool isBatched) {
  Numbers shape = toNumbers(use.shape);
  if (isBatched)
    shape.insert(shape.begin(), variableDim);
  return shape;
}

/// A backend may find a batch dimension in the model file and turn batching on.
static bool mayBatch(const Use &use) {
  return use.model->config->batches() || !use.model->config->isFinal();
}

/// The server compares the shapes as written, and then with their batch
/// dimensions, so a model that batches can feed one that lists that dimension.
void EnsembleChecker::checkShape(StringRef name, const Use &use,
                                 const Use &first) {
  if (!use.shape.field() || !first.shape.field())
    return;
  auto fits = [&](bool isBatched, bool isFirstBatched) {
    return std::ranges::equal(
        shapeOf(use, isBatched), shapeOf(first, isFirstBatched),
        [](int64_t left, int64_t right) {
          return left == right || left == variableDim || right == variableDim;
        });
  };
  const Config &own = *use.model->config, &other = *first.model->config;
  if (!own.maxBatchSize || !other.maxBatchSize || fits(false, false) ||
      fits(own.batches(), other.batches()))
    return;
  bool mayFit = fits(mayBatch(use), other.batches()) ||
                fits(own.batches(), mayBatch(first));
  StringRef doubt;
  if (mayFit)
    doubt = "they fit only if the backend turns batching on";
  else if (use.model->isCompleted || first.model->isCompleted)
    doubt = "they fit only if ONNX Runtime infers other shapes than the model "
            "file declares";
  diags
      .report(use.loc, rule::ShapeConflict,
              doubt.empty() ? Severity::Error : Severity::Warning,
              "'{}' has the shape {} as {}, but {} as {}", name,
              formatList(shapeOf(use, own.batches())), describeUse(use),
              formatList(shapeOf(first, other.batches())), describeUse(first))
      .advise(doubt)
      .note(first.loc, "first used here");
}

/// A decoupled model answers a request any number of times, so the server can
/// pair its outputs only with what was made from those same answers.
void EnsembleChecker::checkStreams() {
  // The decoupled step that each tensor stems from; null for the request.
  std::vector<const Step *> streams(flow.tensors.size());
  auto describeStream = [&](unsigned tensor) {
    const Step *source = streams[tensor];
    return formatText("'{}' comes from {}", flow.tensors[tensor].name,
                      source
                          ? formatText("decoupled step '{}'", source->modelName)
                          : "no decoupled step");
  };
  auto areMixed = [&](unsigned first, unsigned other, SourceLoc loc,
                      const Step *reader) {
    if (streams[first] == streams[other])
      return false;
    diags.report(loc, rule::DecoupledMix,
                 "{} different streams of responses: {}, but {}",
                 reader ? formatText("step '{}' reads from", reader->modelName)
                        : "the outputs are of",
                 describeStream(other), describeStream(first));
    return true;
  };

  for (unsigned index : flow.schedule().order) {
    const Step &step = flow.steps[index];
    unsigned first = step.reads.front().tensor;
    for (const Port &read : step.reads)
      if (areMixed(first, read.tensor, read.valueLoc, &step))
        return;
    const Member *member = graph.find(step.modelName, ensemble);
    for (const Port &write : step.writes)
      if (!flow.tensors[write.tensor].isInput)
        streams[write.tensor] =
            member && member->isDecoupled ? &step : streams[first];
  }
  for (auto [output, tensor] : llvm::zip_equal(config.outputs, flow.outputs))
    if (areMixed(flow.outputs.front(), tensor, output["name"].loc(), nullptr))
      return;
}

void EnsembleChecker::run() {
  for (const Step &step : flow.steps) {
    checkExists(step);
    if (const Member *member = graph.find(step.modelName, ensemble);
        member && isAskedAbout(member->model))
      checkVersion(step, *member->model);
  }
  if (ensemble.cycle)
    return reportCycle();

  addOwnUses();
  const Member unknown;
  for (const Step &step : flow.steps) {
    const Member *found = graph.find(step.modelName, ensemble);
    const Member &member = found ? *found : unknown;
    if (member.isIndexed && isAskedAbout(member.model)) {
      checkBatchSize(step, *member.model);
      if (!member.hasPlaceholders)
        checkMaps(step, member);
    }
    addUses(step.reads, member.model, member.inputs);
    addUses(step.writes, member.model, member.outputs);
  }
  checkStreams();
  if (ensemble.isDecoupled && !config.isDecoupled())
    checkNoResponseCache(config, "an ensemble with a decoupled member", diags);
}

void checkMembers(ArrayRef<Model> models) {
  MemberGraph graph(models);
  // Each search visits every name, so their number is bounded across all files.
  unsigned suggestionsLeft = 200;
  for (const Member &member : graph.all())
    if (member.flow && member.isAffected)
      EnsembleChecker(graph, member, suggestionsLeft).run();
}
} // namespace cfgc::dialect::triton
