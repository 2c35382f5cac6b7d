//===- ShapeInference.h - Following shapes through a net ------------------===//
#pragma once

#include "Caffe.h"
#include "ShapeQuery.h"

#include "llvm/ADT/DenseMap.h"

namespace cfgc::dialect::caffe {
/// Knows the shape of each blob in each state, as of the last layer visited.
class ShapeInference {
public:
  /// Starts with the net's inputs.
  ShapeInference(const Net &net, const Unit &unit, Reporting reporting);

  /// Call this for each layer in order. One that \p hasError gets unknown tops.
  /// Returns the number of its parameters, if all its states agree on that.
  std::optional<int64_t> visit(const Node &node, const Layer &layer,
                               const Settings &settings, bool hasError);

  /// What \p states agree on for \p blob, or nullopt if not even its rank.
  std::optional<Dims> commonShape(uint32_t blob, const StateSet &states) const;

private:
  /// Indexes `shapes`. Equal shapes have equal ids.
  using ShapeId = uint32_t;
  static constexpr ShapeId unknownRank = 0;

  struct Write {
    ShapeId shape = unknownRank;
    SourceLoc loc;
  };

  /// A refusal, with the bottoms that it names as they were in one state.
  struct Failure {
    Refusal refusal;
    size_t state;
    SmallVector<Write> bottoms;
  };

  size_t indexOf(uint32_t blob, size_t state) const {
    return blob * stateCount + state;
  }
  void addInputs();
  ShapeId intern(Shape shape);
  bool isUnderstood(const Layer &layer) const;
  bool updateBottoms(const Node &node, size_t state);
  void evaluate(const ShapeFunction &function, ShapeQuery &query);
  void writeTops(const Node &node, size_t state);
  void forgetTops(const Node &node);
  void report(const Node &node, const Layer &layer, const Failure &failure,
              const StateSet &failing);

  const Net &net;
  const Unit &unit;
  Reporting reporting;
  size_t stateCount;
  std::vector<Write> lastWrites; ///< By blob, and then by state.

  Arena storage;
  std::vector<Shape> shapes;
  llvm::DenseMap<Shape, ShapeId> shapeIds;

  // The last evaluation, which holds for each state with the same bottoms.
  SmallVector<ShapeId> bottomIds, topIds;
  SmallVector<Shape> bottomShapes;
};

/// A top or an input, with what the checked states agree on.
struct BlobRow {
  const Node *node; ///< Null for an input.
  uint32_t blob;
  std::optional<Dims> shape;
  /// Those of its layer, if it is the first top.
  std::optional<int64_t> parameters;
};

/// The inputs, and then the tops of each layer that a checked state includes.
std::vector<BlobRow> inferBlobs(const Net &net, const Unit &unit);
} // namespace cfgc::dialect::caffe
