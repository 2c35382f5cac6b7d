//===- Shape.h - The shape of a blob, as far as it is known ---------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/Support/MathExtras.h"

namespace cfgc::dialect::caffe {
using Dim = int64_t;
/// Nets write 0 for a size that is set later. It also makes any product with an
/// unknown factor unknown.
inline constexpr Dim unknownDim = 0;

/// Caffe counts the elements of a blob in an `int`.
inline constexpr Dim largestCount = INT32_MAX;
inline constexpr size_t largestRank = 32;

/// A shape of known rank.
using Shape = ArrayRef<Dim>;
using Dims = SmallVector<Dim, 4>;

/// The product, or INT64_MAX if that is too large.
inline Dim multiply(Dim left, Dim right) {
  Dim product = 0;
  return llvm::MulOverflow(left, right, product) ? INT64_MAX : product;
}

inline Dim countElements(Shape shape) {
  Dim count = 1;
  for (Dim dim : shape)
    count = multiply(count, dim);
  return count;
}

/// Whether both are known, and are not equal.
inline bool differ(Dim left, Dim right) {
  return left != right && left != unknownDim && right != unknownDim;
}

/// "1x3x?x?" or "scalar".
std::string formatShape(Shape shape);

/// What keeps a blob from having \p shape, as in "more than 32 axes". It is
/// empty if nothing does.
StringRef findFlaw(Shape shape);
} // namespace cfgc::dialect::caffe
