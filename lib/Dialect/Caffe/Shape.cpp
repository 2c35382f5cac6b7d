//===- Shape.cpp - The shape of a blob, as far as it is known -------------===//
#include "Shape.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::dialect::caffe {
std::string formatShape(Shape shape) {
  auto formatDim = [](Dim dim) {
    return dim == unknownDim ? "?" : std::to_string(dim);
  };
  return shape.empty() ? "scalar"
                       : llvm::join(llvm::map_range(shape, formatDim), "x");
}

StringRef findFlaw(Shape shape) {
  if (shape.size() > largestRank)
    return "more than 32 axes";
  Dim leastCount = 1;
  for (Dim dim : shape) {
    if (dim < 0)
      return "a negative dimension";
    leastCount = multiply(leastCount, std::max<Dim>(dim, 1));
  }
  return leastCount > largestCount ? "more than 2^31 - 1 elements" : "";
}
} // namespace cfgc::dialect::caffe
