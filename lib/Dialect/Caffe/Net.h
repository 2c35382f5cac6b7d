//===- Net.h - A net as a graph of layers and blobs -----------------------===//
#pragma once

#include "Layer.h"
#include "States.h"

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc::dialect::caffe {
/// One `input`, `bottom` or `top`.
struct Port {
  uint32_t blob; ///< Indexes Net::blobs.
  SourceLoc loc;
};

struct Blob {
  StringRef name;
  bool isRead = false; ///< Whether it is any layer's bottom.
};

/// What the graph needs of a layer. Net::read gives the rest.
struct Node {
  /// Whether the top at \p index is also the bottom there.
  bool isInPlace(size_t index) const {
    return index < bottoms.size() && index < tops.size() &&
           bottoms[index].blob == tops[index].blob;
  }

  ir::Message message;
  StringRef name;
  MutableArrayRef<Port> bottoms, tops;
  StateSet states;  ///< The checked states that include the layer.
  StringRef phases; ///< The phases that include it, in words.
};

class Net {
public:
  /// Null for a net with too many states, or with both forms of layer unless an
  /// option allows that. It reports those to \p diags. Without \p diags, the
  /// net is fit only for checkLayerNames(), and lacks the layers that do not
  /// matter to it.
  static std::unique_ptr<Net> build(ir::Message message,
                                    DiagnosticEngine *diags,
                                    std::optional<Phase> phase = std::nullopt);

  Layer read(const Node &node) const {
    return readerOf(node.message).read(node.message);
  }
  Settings settingsOf(const Layer &layer) const {
    return readerOf(layer.message).settingsOf(layer);
  }

  /// A state of \p node among the \p failing ones, or nullopt if they do not
  /// justify a report. Where the states are speculative, all of the node's must
  /// fail.
  std::optional<size_t> findFailure(const Node &node, StateSet failing) const {
    if (!failing.anyCommon(node.states))
      return std::nullopt;
    failing &= node.states;
    if (space->isSpeculative() && failing != node.states)
      return std::nullopt;
    return failing.find_first();
  }

  ir::Message message;
  std::vector<Node> nodes;
  std::vector<Blob> blobs;
  /// Empty if they have no shapes, because Caffe then drops them.
  ArrayRef<Port> inputs;
  ArrayRef<Port> droppedInputs;

  std::optional<StateSpace> space;
  /// The states in which data enters the net, or all if there is none.
  StateSet checkedStates;

private:
  /// The rules of a layer that has any.
  struct Condition {
    size_t node;
    ir::Values includes, excludes;
  };

  Net(ir::Message message, ir::Values current, ir::Values legacy,
      bool isForNamesOnly);
  const LayerReader &readerOf(ir::Message layer) const {
    return &layer.type() == currentType ? currentReader : legacyReader;
  }
  size_t countStateUses() const;
  void assignStates();

  const schema::MessageType *currentType; ///< That of `layer`.
  LayerReader currentReader, legacyReader;
  Arena ports;
  std::vector<Condition> conditions;
  std::vector<ir::Message> rules;
};
} // namespace cfgc::dialect::caffe
