//===- SortUnique.h - A vector as a sorted set ----------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc {
template <typename Vector> void sortUnique(Vector &values) {
  if (values.size() < 2)
    return;
  std::sort(values.begin(), values.end());
  values.erase(llvm::unique(values), values.end());
}
} // namespace cfgc
