//===- ShapeQuery.cpp - The tops of one layer, given its bottoms ----------===//
#include "ShapeQuery.h"

namespace cfgc::dialect::caffe {
std::optional<size_t> ShapeQuery::findAxis(ir::Value setting,
                                           int64_t otherwise) {
  int64_t axis = integerOr(setting, otherwise);
  auto rank = int64_t(bottoms[0].size());
  if (axis >= -rank && axis < rank)
    return axis < 0 ? axis + rank : axis;
  refuse("it has no axis {}, which '{}' names{}", axis,
         setting.field() ? setting.field()->name : "axis",
         setting ? "" : " by default");
  return std::nullopt;
}

bool ShapeQuery::requireRank(size_t min, size_t max) {
  size_t rank = bottoms[0].size();
  if (rank >= min && rank <= max)
    return true;
  size_t bound = rank < min ? min : max;
  StringRef limit = rank < min ? "at least " : "at most ";
  refuse("'{}' needs {}{} {}", layer.typeName, min == max ? "" : limit, bound,
         bound == 1 ? "axis" : "axes");
  return false;
}

bool ShapeQuery::unifyBottoms(std::optional<size_t> freeAxis) {
  Dims &unified = tops.emplace_back(bottoms[0]);
  for (size_t index = 1; index != bottoms.size(); ++index) {
    if (bottoms[index].size() != unified.size()) {
      refuseBeside(index, 0, "their numbers of axes differ");
      return false;
    }
    for (auto [axis, dim] : llvm::enumerate(bottoms[index])) {
      if (axis != freeAxis && differ(dim, unified[axis])) {
        size_t other = 0;
        while (bottoms[other][axis] == unknownDim)
          ++other;
        refuseBeside(index, other, "they have {} and {} on axis {}", dim,
                     unified[axis], axis);
        return false;
      }
      unified[axis] = std::max(unified[axis], dim);
    }
  }
  return true;
}

void ShapeQuery::setWeights(Dim weights) {
  if (weights > largestCount)
    refuse("it would need more than 2^31 - 1 weights");
  else if (weights != unknownDim)
    parameters =
        weights + integerOr(settings.biasTerm, 1) * settings.numOutput.asInt();
}

Dims readBlobShape(ir::Value shape) {
  Dims dims;
  // One too many is enough to refuse it.
  for (ir::Value dim : shape.all("dim"))
    if (dims.size() <= largestRank)
      dims.push_back(dim.asInt());
  return dims;
}

const ShapeFunction *findShapeFunction(StringRef type) {
  static const NameTable<const ShapeFunction> byType = [] {
    NameTable<const ShapeFunction> table;
    for (ArrayRef<ShapeFunction> functions :
         {sourceShapeFunctions(), windowShapeFunctions(),
          neuronShapeFunctions(), layoutShapeFunctions(), lossShapeFunctions()})
      for (const ShapeFunction &function : functions)
        table.insert(function.type, &function);
    return table;
  }();
  return byType.find(type);
}
} // namespace cfgc::dialect::caffe
