//===- ConnectionRules.cpp - Rules on the loose ends of an ensemble -------===//
#include "DataFlow.h"
#include "Triton.h"

namespace cfgc::dialect::triton {
namespace {
/// A mention of a tensor that connects to nothing, which the server refuses.
struct LooseEnd {
  enum Kind { Input, Write, SecondWrite, Read, Output };

  bool isSink() const { return kind == Read || kind == Output; }

  Kind kind;
  StringRef name;
  SourceLoc loc;
  const DataFlow::Step *step = nullptr;
  SourceLoc firstWrite = {};
  bool isReported = false;
};

/// One wrong name leaves two loose ends: a source that nothing takes, and a
/// sink that nothing feeds. Such a pair gets one error.
class ConnectionChecker {
public:
  ConnectionChecker(const Config &config, const DataFlow &flow,
                    DiagnosticEngine &diags)
      : config(config), flow(flow), diags(diags) {}

  void run();

private:
  void findInInterface();
  void findInReads();
  void findInWrites();

  void pairNearNames();
  void pairLastEnds();
  const Vocabulary &vocabulary();

  DiagnosticBuilder report(const LooseEnd &end);
  DiagnosticBuilder reportPair(LooseEnd &wrong, LooseEnd &right);
  void reportNearPair(LooseEnd &source, LooseEnd &sink);
  void reportSink(const LooseEnd &sink);

  const Config &config;
  const DataFlow &flow;
  DiagnosticEngine &diags;
  std::vector<LooseEnd> sources, sinks;
  std::optional<Vocabulary> names;
};
} // namespace

static bool isProvided(const DataFlow::Tensor &tensor) {
  return tensor.isInput || !tensor.writers.empty();
}

void ConnectionChecker::findInInterface() {
  for (auto [input, index] : llvm::zip_equal(config.inputs, flow.inputs))
    if (const auto &tensor = flow.tensors[index];
        tensor.readers.empty() && tensor.writers.empty())
      sources.push_back({LooseEnd::Input, tensor.name, input["name"].loc()});
  for (auto [output, index] : llvm::zip_equal(config.outputs, flow.outputs))
    if (const auto &tensor = flow.tensors[index]; !isProvided(tensor))
      sinks.push_back({LooseEnd::Output, tensor.name, output["name"].loc()});
}

/// A step runs once all that it reads has arrived.
void ConnectionChecker::findInReads() {
  std::vector<bool> isFound(flow.tensors.size());
  for (const DataFlow::Step &step : flow.steps)
    for (const DataFlow::Port &read : step.reads) {
      const DataFlow::Tensor &tensor = flow.tensors[read.tensor];
      if (isProvided(tensor) || tensor.isOutput || isFound[read.tensor])
        continue;
      isFound[read.tensor] = true;
      sinks.push_back({LooseEnd::Read, tensor.name, read.valueLoc, &step});
    }
}

/// A tensor has one source. A member's output that nothing needs is left out
/// of `output_map`, not written to a spare name.
void ConnectionChecker::findInWrites() {
  std::vector<const DataFlow::Port *> firstWrites(flow.tensors.size());
  for (const DataFlow::Step &step : flow.steps)
    for (const DataFlow::Port &write : step.writes) {
      const DataFlow::Tensor &tensor = flow.tensors[write.tensor];
      if (const DataFlow::Port *first = firstWrites[write.tensor]) {
        // The ports of one step are in the order of their keys.
        auto [earlier, later] = std::minmax(first->valueLoc, write.valueLoc);
        sources.push_back(
            {LooseEnd::SecondWrite, tensor.name, later, &step, earlier});
        continue;
      }
      firstWrites[write.tensor] = &write;
      if (!tensor.isOutput && tensor.readers.empty())
        sources.push_back(
            {LooseEnd::Write, tensor.name, write.valueLoc, &step});
    }
}

DiagnosticBuilder ConnectionChecker::report(const LooseEnd &end) {
  switch (end.kind) {
  case LooseEnd::Input:
    return diags.report(end.loc, rule::InputUnused,
                        "no step reads the input '{}'", end.name);
  case LooseEnd::Write:
    return diags.report(
        end.loc, rule::NeverRead,
        "step '{}' writes '{}', which is not an output and which no step reads",
        end.step->modelName, end.name);
  case LooseEnd::SecondWrite:
    return diags
        .report(end.loc, rule::WrittenTwice,
                "step '{}' writes '{}' a second time", end.step->modelName,
                end.name)
        .note(end.firstWrite, "first written here");
  case LooseEnd::Read:
    return diags.report(
        end.loc, rule::NoSource,
        "step '{}' reads '{}', which is not an input and which no step writes",
        end.step->modelName, end.name);
  case LooseEnd::Output:
    return diags.report(end.loc, rule::OutputUnwritten,
                        "no step writes the output '{}'", end.name);
  }
  llvm_unreachable("unknown kind of loose end");
}

DiagnosticBuilder ConnectionChecker::reportPair(LooseEnd &wrong,
                                                LooseEnd &right) {
  unsigned errors = diags.errorCount();
  DiagnosticBuilder error = report(wrong);
  wrong.isReported = true;
  // An option may have lowered the one rule, and not the other.
  right.isReported = diags.errorCount() != errors;
  return error.note(right.loc, "no step {} '{}', which is named here",
                    right.isSink() ? "writes" : "reads", right.name);
}

const Vocabulary &ConnectionChecker::vocabulary() {
  if (names)
    return *names;
  names.emplace().add(config["name"].asString());
  for (unsigned tensor :
       llvm::concat<const unsigned>(flow.inputs, flow.outputs))
    names->add(flow.tensors[tensor].name);
  for (const DataFlow::Step &step : flow.steps) {
    names->add(step.modelName);
    for (const DataFlow::Port &port :
         llvm::concat<const DataFlow::Port>(step.reads, step.writes)) {
      names->add(port.key);
      names->add(flow.tensors[port.tensor].name);
    }
  }
  return *names;
}

/// The wrong end and the right one, if the spelling does not tell. Clients rely
/// on the ensemble's own names, and a source is usually named before its
/// readers.
static std::pair<LooseEnd &, LooseEnd &> orderByRole(LooseEnd &source,
                                                     LooseEnd &sink) {
  if (source.kind == LooseEnd::SecondWrite || sink.kind == LooseEnd::Output)
    return {source, sink};
  return {sink, source};
}

void ConnectionChecker::reportNearPair(LooseEnd &source, LooseEnd &sink) {
  if (source.kind == LooseEnd::SecondWrite ||
      vocabulary().prefers(sink.name, source.name)) {
    reportPair(source, sink).suggestInPlaceOf(source.name, sink.name);
  } else if (vocabulary().prefers(source.name, sink.name)) {
    reportPair(sink, source).suggestInPlaceOf(sink.name, source.name);
  } else {
    auto [wrong, right] = orderByRole(source, sink);
    reportPair(wrong, right)
        .advise(formatText("either it or '{}' is misspelt", right.name));
  }
}

static auto unreported(MutableArrayRef<LooseEnd> ends) {
  return llvm::make_filter_range(
      ends, [](const LooseEnd &end) { return !end.isReported; });
}

/// It takes a step to get from an input to an output, and no step feeds itself.
static bool canConnect(const LooseEnd &source, const LooseEnd &sink) {
  return source.step != sink.step;
}

void ConnectionChecker::pairNearNames() {
  // Each sink is compared with each source.
  constexpr size_t maxCompared = 32;
  for (LooseEnd &sink : MutableArrayRef(sinks).take_front(maxCompared)) {
    NameMatcher matcher(sink.name);
    LooseEnd *nearest = nullptr;
    for (LooseEnd &source :
         unreported(MutableArrayRef(sources).take_front(maxCompared)))
      if (canConnect(source, sink) && matcher.consider(source.name))
        nearest = &source;
    if (nearest)
      reportNearPair(*nearest, sink);
  }
}

/// A lone source and a lone sink are most likely a tensor that was renamed at
/// one end, or what a deleted step left behind.
void ConnectionChecker::pairLastEnds() {
  auto freeSources = unreported(sources), freeSinks = unreported(sinks);
  if (!llvm::hasSingleElement(freeSources) ||
      !llvm::hasSingleElement(freeSinks) ||
      !canConnect(*freeSources.begin(), *freeSinks.begin()))
    return;
  auto [wrong, right] = orderByRole(*freeSources.begin(), *freeSinks.begin());
  reportPair(wrong, right);
}

/// A sink may be meant for a tensor that has other readers too.
void ConnectionChecker::reportSink(const LooseEnd &sink) {
  auto isCandidate = [&](const DataFlow::Tensor &tensor) {
    if (tensor.writers.empty())
      return tensor.isInput && sink.kind == LooseEnd::Read;
    return sink.kind == LooseEnd::Read
               ? &flow.steps[tensor.writers[0]] != sink.step
               : !tensor.isOutput;
  };
  report(sink).suggest(
      sink.name,
      llvm::map_range(llvm::make_filter_range(flow.tensors, isCandidate),
                      std::mem_fn(&DataFlow::Tensor::name)));
}

void ConnectionChecker::run() {
  findInInterface();
  findInReads();
  findInWrites();
  if (sources.empty() && sinks.empty())
    return;

  // A name that is missing or yet to be filled in might connect anything.
  if (llvm::any_of(flow.tensors, [](const DataFlow::Tensor &tensor) {
        return hasPlaceholder(tensor.name) ||
               (tensor.name.empty() && (tensor.isInput || tensor.isOutput));
      })) {
    sinks.clear();
    llvm::erase_if(sources, [](const LooseEnd &source) {
      return source.kind != LooseEnd::SecondWrite;
    });
  }
  pairNearNames();
  pairLastEnds();
  for (const LooseEnd &sink : unreported(sinks))
    reportSink(sink);
  for (const LooseEnd &source : unreported(sources))
    report(source);
}

void checkConnections(const Config &config, const DataFlow &flow,
                      DiagnosticEngine &diags) {
  ConnectionChecker(config, flow, diags).run();
}
} // namespace cfgc::dialect::triton
