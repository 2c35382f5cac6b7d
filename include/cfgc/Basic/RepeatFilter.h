//===- RepeatFilter.h - Ruling out most names as repeats ------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/xxhash.h"

#include <bit>

namespace cfgc {
/// Its two bit tables stay in the cache, where a map of all names would not.
class RepeatFilter {
public:
  explicit RepeatFilter(size_t names)
      : isUsed(std::bit_ceil(std::min(32 * names, mostBuckets))),
        isShared(isUsed.size()) {
    buckets.reserve(names);
  }

  void add(StringRef name) {
    buckets.push_back(llvm::xxh3_64bits(name) & (isUsed.size() - 1));
  }

  /// Follows the last add(). In a loop of their own, the cache misses overlap.
  void finish() {
    for (uint32_t bucket : buckets) {
      if (isUsed[bucket])
        isShared.set(bucket);
      isUsed.set(bucket);
    }
  }

  /// False if the name that was added as number \p index is unique.
  bool mayRepeat(size_t index) const { return isShared[buckets[index]]; }

private:
  static constexpr size_t mostBuckets = size_t{1} << 30;

  llvm::BitVector isUsed, isShared;
  std::vector<uint32_t> buckets;
};
} // namespace cfgc
