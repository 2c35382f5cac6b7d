//===- GraphRules.cpp - The rules that relate layers to each other --------===//
#include "Caffe.h"

#include "cfgc/Basic/RepeatFilter.h"

#include "llvm/ADT/DenseMap.h"

#include <bit>

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

namespace {
/// The states in which something has happened so far, and where it did.
class History {
public:
  explicit History(const Net &net) : happened(net.checkedStates.size()) {}

  const StateSet &states() const { return happened; }

  /// \p states outlives the history.
  void add(const StateSet &states, SourceLoc loc) {
    if (!states.test(happened))
      return;
    happened |= states;
    events.push_back({&states, loc});
  }
  void forget(const StateSet &states) {
    if (happened.reset(states).none())
      events.clear();
  }

  SourceLoc first(size_t state) const { return find(events, state); }
  SourceLoc last(size_t state) const {
    return find(llvm::reverse(events), state);
  }

private:
  struct Event {
    const StateSet *states;
    SourceLoc loc;
  };
  static SourceLoc find(const auto &events, size_t state) {
    return llvm::find_if(
               events,
               [&](const Event &event) { return event.states->test(state); })
        ->loc;
  }

  StateSet happened;
  SmallVector<Event, 1> events;
};

/// The `lr_mult` or the `decay_mult` of the weights that share one name.
struct Multiplier {
  History given;
  /// The states in which each value, as bits, was the first to be given.
  std::map<uint64_t, StateSet> statesByValue;
};

/// Follows the blobs through the layers, as Caffe does when it builds a net.
class GraphCheck {
public:
  GraphCheck(const Net &net, DiagnosticEngine &diags);
  void check(const Node &node, const Layer &layer);

private:
  /// The first layer that writes a blob other than in place.
  struct Origin {
    const Node *node = nullptr;
    SourceLoc loc;
  };

  void checkBottomExists(const Node &node, Port bottom);
  void reportUnknownBottom(const Node &node, Port bottom, size_t state);
  StringRef nearestBlob(StringRef name, size_t state) const;
  void checkSoleReader(const Node &node, const Layer &layer, size_t index);
  void checkTopIsNew(const Node &node, Port top);
  void checkSharedParams(const Node &node, const Layer &layer);
  void checkMultiplier(const Node &node, StringRef param, StringRef kind,
                       ir::Value value);
  void write(Port top, const StateSet &states);

  const Net &net;
  DiagnosticEngine &diags;
  // By blob.
  std::vector<History> writes, reads; ///< The reads since the last write.
  std::vector<Origin> origins;

  std::vector<uint32_t> writtenBlobs;
  std::map<std::pair<StringRef, StringRef>, Multiplier> multipliers;
};
} // namespace

/// One of the \p failing states, if they are enough to report \p node.
static std::optional<size_t> findFailure(const Net &net, const Node &node,
                                         StateSet failing) {
  failing &= node.states;
  if (failing.none() || (net.space->isSpeculative() && failing != node.states))
    return std::nullopt;
  return failing.find_first();
}

/// Saved weights find their layer by its name. Layers that share no state, such
/// as the data layers of the two phases, may therefore share a name.
void caffe::checkLayerNames(const Net &net, DiagnosticEngine &diags) {
  if (!diags.isEnabled(rule::CaffeDuplicateLayer))
    return;
  llvm::DenseMap<StringRef, History> usesByName;
  RepeatFilter names(net.nodes.size());
  for (const Node &node : net.nodes)
    names.add(node.name);
  names.finish();
  for (auto [index, node] : llvm::enumerate(net.nodes)) {
    if (!names.mayRepeat(index) || node.name.empty())
      continue;
    History &uses = usesByName.try_emplace(node.name, net).first->second;
    SourceLoc loc = node.message["name"].loc();
    if (auto state = findFailure(net, node, uses.states()))
      diags
          .report(loc, rule::CaffeDuplicateLayer,
                  "two layers are named '{}', and Caffe loads weights by name",
                  node.name)
          .note(uses.first(*state), "the first is here");
    uses.add(node.states, loc);
  }
}

GraphCheck::GraphCheck(const Net &net, DiagnosticEngine &diags)
    : net(net), diags(diags), writes(net.blobs.size(), History(net)),
      reads(writes), origins(net.blobs.size()) {
  for (Port input : net.droppedInputs)
    origins[input.blob].loc = input.loc;
  for (const Node &node : net.nodes)
    for (auto [index, top] : llvm::enumerate(node.tops))
      if (!origins[top.blob].node && !node.isInPlace(index))
        origins[top.blob] = {&node, top.loc};

  for (Port input : net.inputs) {
    if (int state = writes[input.blob].states().find_first(); state >= 0)
      diags
          .report(input.loc, rule::CaffeDuplicateTop,
                  "the net has two inputs named '{}'",
                  net.blobs[input.blob].name)
          .note(writes[input.blob].first(state), "the first is here");
    write(input, net.checkedStates);
  }
}

void GraphCheck::write(Port top, const StateSet &states) {
  if (writes[top.blob].states().none())
    writtenBlobs.push_back(top.blob);
  writes[top.blob].add(states, top.loc);
  reads[top.blob].forget(states);
}

void GraphCheck::check(const Node &node, const Layer &layer) {
  for (auto [index, bottom] : llvm::enumerate(node.bottoms)) {
    checkBottomExists(node, bottom);
    if (!node.isInPlace(index))
      reads[bottom.blob].add(node.states, bottom.loc);
  }
  for (auto [index, bottom] : llvm::enumerate(node.bottoms))
    if (node.isInPlace(index)) {
      checkSoleReader(node, layer, index);
      reads[bottom.blob].add(node.states, bottom.loc);
    }
  for (auto [index, top] : llvm::enumerate(node.tops)) {
    if (!node.isInPlace(index))
      checkTopIsNew(node, top);
    write(top, node.states);
  }
  // The loss is one more reader of a weighted top.
  for (auto [top, weight] : llvm::zip(node.tops, layer.lossWeights))
    if (weight.asDouble() != 0)
      reads[top.blob].add(node.states, weight.loc());
  checkSharedParams(node, layer);
}

void GraphCheck::checkBottomExists(const Node &node, Port bottom) {
  if (auto state = findFailure(net, node, ~writes[bottom.blob].states()))
    reportUnknownBottom(node, bottom, *state);
}

void GraphCheck::reportUnknownBottom(const Node &node, Port bottom,
                                     size_t state) {
  StringRef name = net.blobs[bottom.blob].name;
  auto report = [&](StringRef cause) {
    return diags.report(bottom.loc, rule::CaffeUnknownBottom,
                        "{} reads '{}', which {}", net.read(node).describe(),
                        name, cause);
  };
  auto [writer, loc] = origins[bottom.blob];
  if (!loc || writer == &node) {
    DiagnosticBuilder error = report("no earlier layer writes");
    if (error.wantsSuggestion())
      error.suggest(nearestBlob(name, state));
  } else if (!writer) {
    report("Caffe drops: it is an 'input' with neither 'input_shape' nor "
           "'input_dim'")
        .note(loc, "the input is declared here");
  } else if (writer > &node) {
    report("only a later layer writes")
        .note(loc, "move {} ahead of its readers",
              net.read(*writer).describe());
  } else {
    StringRef phase = spell(net.space->phaseOf(state));
    bool isInOtherPhase = writer->phases != phase && writer->phases != "all" &&
                          writer->phases != "none";
    report(isInOtherPhase
               ? formatText("no earlier layer writes in the {} phase", phase)
               : "no earlier layer writes in the same state")
        .note(loc, "{} writes it only in {}", net.read(*writer).describe(),
              isInOtherPhase ? formatText("the {} phase", writer->phases)
                             : "other states");
  }
}

StringRef GraphCheck::nearestBlob(StringRef name, size_t state) const {
  // A layer mostly reads what was written just before it.
  constexpr size_t farthest = 4096;
  NameMatcher matcher(name);
  for (uint32_t blob :
       llvm::reverse(ArrayRef(writtenBlobs).take_back(farthest)))
    if (writes[blob].states().test(state))
      matcher.consider(net.blobs[blob].name);
  return matcher.best();
}

/// Caffe gives each reader of a shared blob a copy under a new name. The layer
/// is then no longer in place, and its top has two sources.
void GraphCheck::checkSoleReader(const Node &node, const Layer &layer,
                                 size_t index) {
  if (layer.knownType && layer.knownType->refusesInPlace)
    return; // The layer rule says so.
  Port top = node.tops[index];
  if (auto state = findFailure(
          net, node, reads[top.blob].states() & writes[top.blob].states()))
    diags
        .report(top.loc, rule::CaffeInPlace,
                "{} cannot work in place on '{}', which has another reader; "
                "give its top a new name",
                layer.describe(), net.blobs[top.blob].name)
        .note(reads[top.blob].last(*state), "the blob is also read here");
}

void GraphCheck::checkTopIsNew(const Node &node, Port top) {
  if (auto state = findFailure(net, node, writes[top.blob].states()))
    diags
        .report(top.loc, rule::CaffeDuplicateTop,
                "{} writes '{}', which already exists",
                net.read(node).describe(), net.blobs[top.blob].name)
        .note(writes[top.blob].first(*state), "it is first written here");
}

void GraphCheck::checkSharedParams(const Node &node, const Layer &layer) {
  for (ir::Value param : layer.params)
    if (StringRef name = param["name"].asString(); !name.empty())
      for (StringRef kind : {"lr_mult", "decay_mult"})
        checkMultiplier(node, name, kind, param[kind]);

  // In `layers` a `param` is a name, and the multipliers are lists beside it.
  for (ir::Values values : {layer.blobsLr, layer.weightDecays})
    for (auto [param, value] : llvm::zip(layer.params, values))
      if (!param.asString().empty())
        checkMultiplier(node, param.asString(), values.field()->name, value);
}

/// The first layer to give a multiplier sets it for all that share the weights.
void GraphCheck::checkMultiplier(const Node &node, StringRef param,
                                 StringRef kind, ir::Value value) {
  if (!value)
    return;
  auto &[given, statesByValue] =
      multipliers.try_emplace({param, kind}, History(net)).first->second;
  // Adding zero turns -0 into 0.
  auto bits = std::bit_cast<uint64_t>(value.asDouble() + 0.0);
  StateSet &agreeing =
      statesByValue.try_emplace(bits, node.states.size()).first->second;
  if (auto state = findFailure(net, node, given.states() & ~agreeing))
    diags
        .report(value.loc(), rule::CaffeSharedParam,
                "{} gives the shared param '{}' a different '{}'",
                net.read(node).describe(), param, kind)
        .note(given.first(*state), "it is first given here");
  agreeing |= node.states & ~given.states();
  given.add(node.states, value.loc());
}

void caffe::checkGraph(const Net &net, DiagnosticEngine &diags,
                       function_ref<void(const Node &, const Layer &)> visit) {
  GraphCheck graph(net, diags);
  for (const Node &node : net.nodes) {
    Layer layer = net.read(node);
    if (node.states.any())
      graph.check(node, layer);
    visit(node, layer);
  }
}
