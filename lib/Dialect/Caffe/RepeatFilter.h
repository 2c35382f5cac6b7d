//===- RepeatFilter.h - Ruling out most names as repeats ------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/xxhash.h"

#include <bit>

namespace cfgc::dialect::caffe {
/// Its two bit tables stay in the cache, where a map of all names would not.
class RepeatFilter {
public:
  explicit RepeatFilter(size_t names)
      : isUsed(std::bit_ceil(32 * names)), isShared(isUsed.size()) {
    buckets.reserve(names);
  }

  void add(StringRef name) {
    uint32_t bucket = llvm::xxh3_64bits(name) & (isUsed.size() - 1);
    (isUsed[bucket] ? isShared : isUsed).set(bucket);
    buckets.push_back(bucket);
  }

  /// False if the name that was added as number \p index is unique.
  bool mayRepeat(size_t index) const { return isShared[buckets[index]]; }

private:
  llvm::BitVector isUsed, isShared;
  std::vector<uint32_t> buckets;
};
} // namespace cfgc::dialect::caffe
