//===- ShapeQuery.h - The tops of one layer, given its bottoms ------------===//
#pragma once

#include "Layer.h"
#include "Shape.h"

#include "cfgc/Basic/Format.h"

namespace cfgc::dialect::caffe {
/// Why Caffe would abort as it sets a layer up.
struct Refusal {
  size_t bottom = 0;           ///< The one at fault, if the layer has any.
  std::optional<size_t> other; ///< An earlier one that it disagrees with.
  std::string reason;
};

/// What a shape function reads and writes. The layer breaks no layer rule, and
/// the ranks of its bottoms are known. A check that depends on an unknown
/// dimension must pass.
struct ShapeQuery {
  ShapeQuery(const Layer &layer, const Settings &settings,
             ArrayRef<Shape> bottoms, size_t topCount)
      : layer(layer), settings(settings), bottoms(bottoms), topCount(topCount) {
  }

  /// A member of one of the layer's `*_param` messages.
  ir::Value setting(StringRef param, StringRef name) const {
    return layer.message[param][name];
  }

  /// Refuses the first bottom.
  template <typename... Args>
  void refuse(fmt::format_string<const Args &...> pattern,
              const Args &...args) {
    refusal = {.reason = formatText(pattern, args...)};
  }
  /// Refuses \p bottom, which does not go with the earlier \p other.
  template <typename... Args>
  void refuseBeside(size_t bottom, size_t other,
                    fmt::format_string<const Args &...> pattern,
                    const Args &...args) {
    refusal = {bottom, other, formatText(pattern, args...)};
  }

  /// The axis of the first bottom that \p setting names, or \p otherwise if the
  /// schema lacks it. Refuses one that is out of range.
  std::optional<size_t> findAxis(ir::Value setting, int64_t otherwise);
  /// Refuses a first bottom with fewer than \p min or more than \p max axes.
  bool requireRank(size_t min, size_t max = largestRank);
  /// Adds a top of the shape that all bottoms have, but for \p freeAxis.
  /// Refuses the first one that does not fit.
  bool unifyBottoms(std::optional<size_t> freeAxis = {});
  /// Sets `parameters` for a layer with one blob of \p weights, and perhaps a
  /// bias for each output. Refuses weights that are too many for a blob.
  void setWeights(Dim weights);

  const Layer &layer;
  const Settings &settings;
  ArrayRef<Shape> bottoms;
  size_t topCount;

  /// The last one stands for all further tops. Without any, they are unknown.
  SmallVector<Dims, 2> tops;
  /// Stands for `tops` that have the first bottom's shape, as most do.
  bool keepsShape = false;
  std::optional<int64_t> parameters;
  std::optional<Refusal> refusal;
};

/// A fork's schema may lack a setting, and then BVLC's default holds.
inline int64_t integerOr(ir::Value setting, int64_t otherwise) {
  return setting.field() ? setting.asInt() : otherwise;
}

/// A product of dimensions as a number of parameters.
inline std::optional<int64_t> ifKnown(Dim count) {
  return count == unknownDim ? std::nullopt : std::optional(count);
}

/// The dimensions of a `BlobShape`.
Dims readBlobShape(ir::Value shape);

/// Does for one layer type what its `LayerSetUp` and `Reshape` do in Caffe.
struct ShapeFunction {
  llvm::StringLiteral type;
  void (*run)(ShapeQuery &);
};

// The functions of each file.
ArrayRef<ShapeFunction> sourceShapeFunctions();
ArrayRef<ShapeFunction> windowShapeFunctions();
ArrayRef<ShapeFunction> neuronShapeFunctions();
ArrayRef<ShapeFunction> layoutShapeFunctions();
ArrayRef<ShapeFunction> lossShapeFunctions();

/// Null for a type whose tops depend on more than the file tells.
const ShapeFunction *findShapeFunction(StringRef type);
} // namespace cfgc::dialect::caffe
