//===- Repeats.cpp - Finding the names that occur more than once ----------===//
#include "cfgc/Basic/Repeats.h"
#include "cfgc/Basic/Arena.h"

#include <bit>

using namespace cfgc;

/// A hash table with linear probing, whose 4-byte buckets stay in the cache.
/// With a DenseMap, `diff` of long named lists takes 14% longer.
SmallVector<uint32_t> cfgc::findFirstOccurrences(ArrayRef<HashedName> names) {
  if (names.size() < 2)
    return SmallVector<uint32_t>(names.size());
  constexpr uint32_t empty = UINT32_MAX;
  size_t mask = std::bit_ceil(2 * names.size()) - 1;
  Block storage((mask + 1) * sizeof(uint32_t));
  auto *buckets = reinterpret_cast<uint32_t *>(storage.data());
  std::fill_n(buckets, mask + 1, empty);

  SmallVector<uint32_t> firsts(names.size());
  for (auto [index, name] : llvm::enumerate(names)) {
    size_t at = name.hash() & mask;
    while (buckets[at] != empty && names[buckets[at]] != name)
      at = (at + 1) & mask;
    if (buckets[at] == empty)
      buckets[at] = index;
    firsts[index] = buckets[at];
  }
  return firsts;
}

SmallVector<uint32_t> cfgc::numberNames(ArrayRef<HashedName> names,
                                        function_ref<void(StringRef)> onNew) {
  SmallVector<uint32_t> numbers = findFirstOccurrences(names);
  uint32_t count = 0;
  for (auto [index, number] : llvm::enumerate(numbers)) {
    if (number == index)
      onNew(names[index].val());
    number = number == index ? count++ : numbers[number];
  }
  return numbers;
}
