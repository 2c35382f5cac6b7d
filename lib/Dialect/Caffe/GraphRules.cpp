//===- GraphRules.cpp - The rules that relate layers to each other --------===//
#include "Caffe.h"
#include "History.h"
#include "ShapeInference.h"

#include "cfgc/Basic/Repeats.h"

#include "llvm/ADT/DenseMap.h"

#include <bit>

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

namespace {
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
  /// \p hasError says whether the layer has had an error of its own.
  void check(const Node &node, const Layer &layer, bool hasError);

private:
  /// The first layer that writes a blob other than in place.
  struct Origin {
    const Node *node = nullptr;
    SourceLoc loc;
  };

  std::optional<uint32_t> checkBottomExists(const Node &node, Port bottom);
  DiagnosticBuilder reportUnknownBottom(const Node &node, Port bottom,
                                        size_t state);
  std::optional<uint32_t> findNearestBlob(StringRef name, size_t state);
  bool isMisspelt(uint32_t blob, uint32_t meant);
  void checkSoleReader(const Node &node, const Layer &layer, size_t index);
  bool reportMisspeltEarlierTop(const Node &node, uint32_t blob);
  bool checkTopIsNew(const Node &node, Port top);
  bool suppressBlobNamedAfter(const Node &node);
  void checkSharedParams(const Node &node, const Layer &layer);
  void checkMultiplier(const Node &node, StringRef param, StringRef kind,
                       ir::Value value);
  void write(Port top, const StateSet &states);

  const Net &net;
  DiagnosticEngine &diags;
  // By blob.
  std::vector<History> writes, reads; ///< The reads since the last write.
  std::vector<Origin> origins;
  /// Once a blob is known to be missing, more errors about it would only
  /// cascade.
  std::vector<bool> isMissing;

  std::vector<uint32_t> writtenBlobs;
  llvm::DenseMap<StringRef, uint32_t> blobsWithoutOrigin;
  std::optional<Vocabulary> vocabulary;
  unsigned searchesLeft = 200; ///< Each visits many blobs.
  std::map<std::pair<StringRef, StringRef>, Multiplier> multipliers;
};
} // namespace

/// Saved weights find their layer by its name. Layers that share no state, such
/// as the data layers of the two phases, may therefore share a name.
void caffe::checkLayerNames(const Net &net, DiagnosticEngine &diags) {
  if (!diags.isEnabled(rule::CaffeDuplicateLayer))
    return;
  llvm::DenseMap<const Node *, History> usesByFirst;
  forEachRepeat(
      net.nodes, &Node::name, [&](const Node &node, const Node &first) {
        if (node.name.empty())
          return;
        History &uses = usesByFirst.try_emplace(&first, net).first->second;
        uses.add(first.states, first.message["name"].loc());
        SourceLoc loc = node.message["name"].loc();
        if (auto state = net.findFailure(node, uses.states()))
          diags
              .report(
                  loc, rule::CaffeDuplicateLayer,
                  "two layers are named '{}', and Caffe loads weights by name",
                  node.name)
              .note(uses.first(*state), "the first is here");
        uses.add(node.states, loc);
      });
}

GraphCheck::GraphCheck(const Net &net, DiagnosticEngine &diags)
    : net(net), diags(diags), writes(net.blobs.size(), History(net)),
      reads(writes), origins(net.blobs.size()), isMissing(net.blobs.size()) {
  for (Port input : llvm::concat<const Port>(net.inputs, net.droppedInputs))
    origins[input.blob].loc = input.loc;
  for (const Node &node : net.nodes)
    for (auto [index, top] : llvm::enumerate(node.tops))
      if (!origins[top.blob].node && !node.isInPlace(index))
        origins[top.blob] = {&node, top.loc};
  for (auto [blob, origin] : llvm::enumerate(origins))
    if (!origin.loc)
      blobsWithoutOrigin[net.blobs[blob].name] = blob;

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

void GraphCheck::check(const Node &node, const Layer &layer, bool hasError) {
  // A layer that was meant to work in place seems to write its blob anew.
  bool checksTops = !hasError || !node.bottoms.empty();
  if (hasError && node.tops.empty())
    suppressBlobNamedAfter(node);
  for (auto [index, bottom] : llvm::enumerate(node.bottoms)) {
    if (std::optional<uint32_t> meant = checkBottomExists(node, bottom))
      checksTops &= index >= node.tops.size() || meant != node.tops[index].blob;
    if (!node.isInPlace(index))
      reads[bottom.blob].add(node.states, bottom.loc);
  }
  for (auto [index, bottom] : llvm::enumerate(node.bottoms))
    if (node.isInPlace(index)) {
      checkSoleReader(node, layer, index);
      reads[bottom.blob].add(node.states, bottom.loc);
    }
  for (auto [index, top] : llvm::enumerate(node.tops)) {
    if (checksTops && !node.isInPlace(index))
      checksTops = checkTopIsNew(node, top);
    write(top, node.states);
  }
  // The loss is one more reader of a weighted top.
  for (auto [top, weight] : llvm::zip(node.tops, layer.lossWeights))
    if (weight.asDouble() != 0)
      reads[top.blob].add(node.states, weight.loc());
  checkSharedParams(node, layer);
}

/// Returns the blob that a missing \p bottom most likely stands for.
std::optional<uint32_t> GraphCheck::checkBottomExists(const Node &node,
                                                      Port bottom) {
  auto state = net.findFailure(node, ~writes[bottom.blob].states());
  if (!state || isMissing[bottom.blob])
    return std::nullopt;
  isMissing[bottom.blob] = true;

  StringRef name = net.blobs[bottom.blob].name;
  auto [writer, loc] = origins[bottom.blob];
  bool isUnwritten = !loc || writer == &node;
  std::optional<uint32_t> nearest;
  if (isUnwritten || (writer && !writer->states.test(*state)))
    nearest = findNearestBlob(name, *state);
  if (nearest && isMisspelt(*nearest, bottom.blob)) {
    StringRef written = net.blobs[*nearest].name;
    diags
        .report(writes[*nearest].first(*state), rule::CaffeUnknownBottom,
                "nothing reads '{}', but {} reads '{}', which no earlier layer "
                "writes",
                written, net.read(node).describe(), name)
        .suggestInPlaceOf(written, name)
        .note(bottom.loc, "it is read here");
    return std::nullopt;
  }
  DiagnosticBuilder error = reportUnknownBottom(node, bottom, *state);
  if (!nearest || !isUnwritten)
    return std::nullopt;
  error.suggestInPlaceOf(name, net.blobs[*nearest].name);
  return nearest;
}

DiagnosticBuilder GraphCheck::reportUnknownBottom(const Node &node, Port bottom,
                                                  size_t state) {
  StringRef name = net.blobs[bottom.blob].name;
  auto report = [&](StringRef cause) {
    return diags.report(bottom.loc, rule::CaffeUnknownBottom,
                        "{} reads '{}', which {}", net.read(node).describe(),
                        name, cause);
  };
  auto [writer, loc] = origins[bottom.blob];
  if (!loc || writer == &node)
    return report("no earlier layer writes");
  if (!writer)
    return report(
               "Caffe drops: it is an 'input' with neither 'input_shape' nor "
               "'input_dim'")
        .note(loc, "the input is declared here");
  if (writer > &node)
    return report("only a later layer writes")
        .note(loc, "move {} ahead of its readers",
              net.read(*writer).describe());
  StringRef phase = toString(net.space->phaseOf(state));
  bool isInOtherPhase = writer->phases != phase && writer->phases != "all" &&
                        writer->phases != "none";
  return report(
             isInOtherPhase
                 ? formatText("no earlier layer writes in the {} phase", phase)
                 : "no earlier layer writes in the same state")
      .note(loc, "{} writes it only in {}", net.read(*writer).describe(),
            isInOtherPhase ? formatText("the {} phase", writer->phases)
                           : "other states");
}

std::optional<uint32_t> GraphCheck::findNearestBlob(StringRef name,
                                                    size_t state) {
  if (searchesLeft == 0)
    return std::nullopt;
  --searchesLeft;
  // A layer usually reads what was written just before it.
  constexpr size_t maxSearched = 4096;
  NameMatcher matcher(name);
  std::optional<uint32_t> nearest;
  // Among equals, a blob that lacks a reader is the likelier one.
  for (bool isRead : {false, true})
    for (uint32_t blob :
         llvm::reverse(ArrayRef(writtenBlobs).take_back(maxSearched)))
      if (net.blobs[blob].isRead == isRead &&
          writes[blob].states().test(state) &&
          matcher.consider(net.blobs[blob].name))
        nearest = blob;
  return nearest;
}

/// Whether the typo is more likely in the top that writes \p blob than in the
/// bottom that reads \p meant.
bool GraphCheck::isMisspelt(uint32_t blob, uint32_t meant) {
  if (net.blobs[blob].isRead)
    return false;
  if (!vocabulary) {
    vocabulary.emplace();
    for (Port input : net.inputs)
      vocabulary->add(net.blobs[input.blob].name);
    for (const Node &node : net.nodes) {
      vocabulary->add(node.name);
      for (Port port : llvm::concat<const Port>(node.bottoms, node.tops))
        vocabulary->add(net.blobs[port.blob].name);
    }
  }
  return vocabulary->prefers(net.blobs[meant].name, net.blobs[blob].name);
}

/// Caffe gives each reader of a shared blob a copy under a new name. The layer
/// is then no longer in place, and its top has two sources.
void GraphCheck::checkSoleReader(const Node &node, const Layer &layer,
                                 size_t index) {
  if (layer.knownType && layer.knownType->refusesInPlace)
    return; // The layer rule says so.
  Port top = node.tops[index];
  auto state = net.findFailure(node, reads[top.blob].states() &
                                         writes[top.blob].states());
  if (state && !reportMisspeltEarlierTop(node, top.blob))
    diags
        .report(top.loc, rule::CaffeInPlace,
                "{} cannot work in place on '{}', which has another reader; "
                "give its top a new name",
                layer.describe(), net.blobs[top.blob].name)
        .note(reads[top.blob].last(*state), "the blob is also read here");
}

/// With a typo in its top, a layer that was to work in place becomes the other
/// reader of \p blob. Returns whether the layer before \p node is such a one.
bool GraphCheck::reportMisspeltEarlierTop(const Node &node, uint32_t blob) {
  if (&node == net.nodes.data())
    return false;
  const Node &earlier = *std::prev(&node);
  StringRef name = net.blobs[blob].name;
  for (auto [bottom, top] : llvm::zip(earlier.bottoms, earlier.tops)) {
    StringRef written = net.blobs[top.blob].name;
    if (bottom.blob != blob || net.blobs[top.blob].isRead)
      continue;
    NameMatcher matcher(written);
    matcher.consider(name);
    if (!matcher.isTypo() || written == earlier.name)
      continue;
    diags
        .report(top.loc, rule::CaffeInPlace,
                "{} writes '{}', which nothing reads, and so keeps {} from "
                "working in place on '{}'",
                net.read(earlier).describe(), written,
                net.read(node).describe(), name)
        .suggestInPlaceOf(written, name);
    return true;
  }
  return false;
}

/// A layer's top usually has the layer's name. Returns whether such a blob is
/// read but never written, which then gets no error of its own.
bool GraphCheck::suppressBlobNamedAfter(const Node &node) {
  auto found = blobsWithoutOrigin.find(node.name);
  if (found == blobsWithoutOrigin.end())
    return false;
  isMissing[found->second] = true;
  return true;
}

bool GraphCheck::checkTopIsNew(const Node &node, Port top) {
  auto state = net.findFailure(node, writes[top.blob].states());
  if (!state || isMissing[top.blob])
    return true;
  StringRef name = net.blobs[top.blob].name;
  diags
      .report(top.loc, rule::CaffeDuplicateTop,
              "{} writes '{}', which already exists", net.read(node).describe(),
              name)
      .suggestInPlaceOf(name, node.name != name && suppressBlobNamedAfter(node)
                                  ? node.name
                                  : "")
      .note(writes[top.blob].first(*state), "it is first written here");
  return false;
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
  if (auto state = net.findFailure(node, given.states() & ~agreeing))
    diags
        .report(value.loc(), rule::CaffeSharedParam,
                "{} gives the shared param '{}' a different '{}'",
                net.read(node).describe(), param, kind)
        .note(given.first(*state), "it is first given here");
  agreeing |= node.states & ~given.states();
  given.add(node.states, value.loc());
}

void caffe::checkLayers(const Net &net, const Unit &unit) {
  DiagnosticEngine &diags = unit.context.diags;
  GraphCheck graph(net, diags);
  ShapeInference shapes(net, unit, Reporting::On);
  for (const Node &node : net.nodes) {
    Layer layer = net.read(node);
    Settings settings = net.settingsOf(layer);
    unsigned errors = diags.errorCount();
    bool isSound = checkLayer(net, node, layer, settings, unit, Reporting::On);
    if (node.states.none())
      continue;
    graph.check(node, layer, diags.errorCount() != errors);
    // The shapes of a layer that is wired wrongly would only mislead.
    shapes.visit(node, layer, settings,
                 !isSound || diags.errorCount() != errors);
  }
}
