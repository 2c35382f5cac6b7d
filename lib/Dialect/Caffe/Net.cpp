//===- Net.cpp - A net as a graph of layers and blobs ---------------------===//
#include "Caffe.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Repeats.h"

#include "llvm/ADT/BitVector.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

namespace {
/// The fields that place a layer in the graph.
struct Links {
  ir::Message message{nullptr};
  ir::Value name;
  ir::Values bottoms, tops, includes, excludes;
};
} // namespace

static constexpr RecordField<Links> linkMembers[] = {
    {"name", &Links::name},
    {"bottom", &Links::bottoms},
    {"top", &Links::tops},
    {"include", &Links::includes},
    {"exclude", &Links::excludes}};

static const schema::MessageType *typeOf(ir::Values layers) {
  return layers.empty() ? nullptr : layers.field()->message;
}

/// Those of \p layers that matter to `caffe-duplicate-layer`: the ones whose
/// name repeats, and the ones that decide which states are checked. With all
/// layers, converting a large net under `--no-lint` takes 60% longer.
static llvm::BitVector findRelevantToNames(ir::Values layers,
                                           const RecordReader<Links> &reader) {
  llvm::BitVector isRelevant;
  auto readName = [&](ir::Value layer) {
    Links links = reader.read(layer.asMessage());
    isRelevant.push_back(links.bottoms.empty() || !links.includes.empty() ||
                         !links.excludes.empty());
    return links.name.asString();
  };
  SmallVector<uint32_t> firsts = findFirstOccurrences(layers, readName);
  for (auto [index, first] : llvm::enumerate(firsts))
    if (first != index)
      isRelevant.set(first).set(index);
  return isRelevant;
}

Net::Net(ir::Message message, ir::Values current, ir::Values legacy,
         bool isForNamesOnly)
    : message(message), currentType(typeOf(current)),
      currentReader(currentType), legacyReader(typeOf(legacy)) {
  // Until the names are numbered, the `blob` of a port indexes them.
  NameList names;
  auto makePorts = [&](ir::Values values) {
    size_t count = values.size();
    MutableArrayRef list(ports.allocate<Port>(count), count);
    for (auto [port, name] : llvm::zip(list, values))
      port = {names.add(name.asString()), name.loc()};
    return list;
  };
  auto addNode = [&](const Links &layer) {
    if (!layer.includes.empty() || !layer.excludes.empty())
      conditions.push_back({nodes.size(), layer.includes, layer.excludes});
    for (ir::Values list : {layer.includes, layer.excludes})
      for (ir::Value rule : list)
        rules.push_back(rule.asMessage());
    nodes.push_back({layer.message, layer.name.asString(),
                     makePorts(layer.bottoms), makePorts(layer.tops)});
  };

  bool hasShapes =
      !message.all("input_shape").empty() || !message.all("input_dim").empty();
  MutableArrayRef<Port> inputPorts = makePorts(message.all("input"));
  (hasShapes ? inputs : droppedInputs) = inputPorts;

  RecordReader<Links> currentLinks(currentType, linkMembers),
      legacyLinks(typeOf(legacy), linkMembers);
  llvm::BitVector isWanted = isForNamesOnly
                                 ? findRelevantToNames(current, currentLinks)
                                 : llvm::BitVector(current.size(), true);
  nodes.reserve(isWanted.count() + legacy.size());
  names.reserve(3 * nodes.capacity());
  // A net has both forms only if an option has lowered the error for that.
  auto older = legacy.begin();
  for (size_t index : isWanted.set_bits()) {
    ir::Value layer = current[index];
    while (older != legacy.end() && (*older).loc() < layer.loc())
      addNode(legacyLinks.read((*older++).asMessage()));
    addNode(currentLinks.read(layer.asMessage()));
  }
  while (older != legacy.end())
    addNode(legacyLinks.read((*older++).asMessage()));

  SmallVector<uint32_t> blobOf =
      numberNames(names, [&](StringRef name) { blobs.push_back({name}); });
  for (Port &input : inputPorts)
    input.blob = blobOf[input.blob];
  for (Node &node : nodes) {
    for (Port &bottom : node.bottoms) {
      bottom.blob = blobOf[bottom.blob];
      blobs[bottom.blob].isRead = true;
    }
    for (Port &top : node.tops)
      top.blob = blobOf[top.blob];
  }
}

/// An upper bound on the number of StateSets that checking the net takes.
size_t Net::countStateUses() const {
  size_t count = inputs.size();
  for (const Node &node : nodes)
    count += node.message.storedSize() + 1;
  for (ir::Message rule : rules)
    count += rule.storedSize();
  return count;
}

void Net::assignStates() {
  StateSet all(space->size(), true);
  StringRef allPhases = space->describePhases(all);
  for (Node &node : nodes) {
    node.states = all;
    node.phases = allPhases;
  }
  for (const auto &[index, includes, excludes] : conditions) {
    StateSet met(all.size());
    for (ir::Value rule : includes.empty() ? excludes : includes)
      met |= space->matching(rule.asMessage());
    nodes[index].states = includes.empty() ? ~met : met;
    nodes[index].phases = space->describePhases(nodes[index].states);
  }

  checkedStates = StateSet(all.size(), !inputs.empty());
  for (const Node &node : nodes)
    if (node.bottoms.empty())
      checkedStates |= node.states;
  if (checkedStates.none())
    checkedStates = all;
  for (Node &node : nodes)
    node.states &= checkedStates;
}

std::unique_ptr<Net> Net::build(ir::Message message, DiagnosticEngine *diags,
                                std::optional<Phase> phase) {
  ir::Values current = message.all("layer");
  ir::Values legacy = message.all("layers");
  if (!current.empty() && !legacy.empty()) {
    auto [first, second] = std::minmax({current.loc(), legacy.loc()});
    if (!diags)
      return nullptr;
    unsigned errors = diags->errorCount();
    diags
        ->report(second, rule::CaffeMixedLayers,
                 "the net has both 'layer' and the older 'layers'; write "
                 "every layer as 'layer'")
        .note(first, "the other form is used here");
    if (diags->errorCount() != errors)
      return nullptr;
  }

  std::unique_ptr<Net> net(
      new Net(message, current, legacy, /*isForNamesOnly=*/!diags));
  net->space.emplace(net->rules, message["state"].asMessage(), phase);
  size_t states = net->space->size();
  size_t maxStates =
      std::max(limits::caffeStates,
               limits::caffeStateBits / (net->countStateUses() + 1));
  if (states > maxStates) {
    if (diags)
      diags->report(message.loc(), rule::Limit,
                    "the phases, stages and levels of the net combine to {} "
                    "states, and a net of this size can have {}; --no-lint "
                    "converts it unchecked",
                    states, maxStates);
    return nullptr;
  }
  net->assignStates();
  return net;
}
