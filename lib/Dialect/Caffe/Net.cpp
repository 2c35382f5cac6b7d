//===- Net.cpp - A net as a graph of layers and blobs ---------------------===//
#include "Caffe.h"

#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::dialect::caffe;

namespace {
/// The little of a layer that places it in the graph.
struct Links {
  ir::Message message{nullptr};
  ir::Value name;
  ir::Values bottoms, tops, includes, excludes;
};
} // namespace

static constexpr Member<Links> linkMembers[] = {{"name", &Links::name},
                                                {"bottom", &Links::bottoms},
                                                {"top", &Links::tops},
                                                {"include", &Links::includes},
                                                {"exclude", &Links::excludes}};

static const schema::MessageType *typeOf(ir::Values layers) {
  return layers.empty() ? nullptr : layers.field()->message;
}

Net::Net(ir::Message message, ir::Values current, ir::Values legacy)
    : message(message), currentType(typeOf(current)),
      currentReader(currentType), legacyReader(typeOf(legacy)) {
  nodes.reserve(current.size() + legacy.size());
  llvm::DenseMap<llvm::CachedHashStringRef, uint32_t> blobsByName(
      nodes.capacity());
  auto findBlob = [&](StringRef name) -> uint32_t {
    // Most often a layer reads the newest blob, or works on it in place.
    if (!blobs.empty() && blobs.back().name == name)
      return blobs.size() - 1;
    auto [entry, isNew] =
        blobsByName.try_emplace(llvm::CachedHashStringRef(name), blobs.size());
    if (isNew)
      blobs.push_back({name});
    return entry->second;
  };
  auto makePorts = [&](ir::Values names) {
    size_t count = names.size();
    MutableArrayRef list(ports.allocate<Port>(count), count);
    for (auto [port, name] : llvm::zip(list, names))
      port = {findBlob(name.asString()), name.loc()};
    return list;
  };

  bool hasShapes =
      !message.all("input_shape").empty() || !message.all("input_dim").empty();
  (hasShapes ? inputs : droppedInputs) = makePorts(message.all("input"));

  // A net has both forms only if an option has lowered the error for that.
  RecordReader<Links> currentLinks(currentType, linkMembers),
      legacyLinks(typeOf(legacy), linkMembers);
  for (auto next = current.begin(), nextLegacy = legacy.begin();
       next != current.end() || nextLegacy != legacy.end();) {
    bool isLegacy =
        nextLegacy != legacy.end() &&
        (next == current.end() || (*nextLegacy).loc() < (*next).loc());
    Links layer = isLegacy ? legacyLinks.read((*nextLegacy++).asMessage())
                           : currentLinks.read((*next++).asMessage());
    if (!layer.includes.empty() || !layer.excludes.empty())
      conditions.push_back({nodes.size(), layer.includes, layer.excludes});
    for (ir::Values list : {layer.includes, layer.excludes})
      for (ir::Value rule : list)
        rules.push_back(rule.asMessage());
    nodes.push_back({layer.message, layer.name.asString(),
                     makePorts(layer.bottoms), makePorts(layer.tops)});
    for (Port bottom : nodes.back().bottoms)
      blobs[bottom.blob].isRead = true;
  }
}

/// How many things may each take a StateSet.
size_t Net::countStateUses() const {
  size_t count = inputs.size();
  for (const Node &node : nodes)
    count += node.message.slots().size() + 1;
  for (ir::Message rule : rules)
    count += rule.slots().size();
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
      met |= space->meeting(rule.asMessage());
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

  std::unique_ptr<Net> net(new Net(message, current, legacy));
  size_t states =
      net->space.emplace(net->rules, message["state"].asMessage(), phase)
          .size();
  size_t most = std::max(limits::caffeStates,
                         limits::caffeStateBits / (net->countStateUses() + 1));
  if (states > most) {
    if (diags)
      diags->report(message.loc(), rule::Limit,
                    "the phases, stages and levels of the net combine to {} "
                    "states, and a net of this size can have {}; --no-lint "
                    "converts it unchecked",
                    states, most);
    return nullptr;
  }
  net->assignStates();
  return net;
}
