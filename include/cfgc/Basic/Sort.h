//===- Sort.h - Sorting sets and short lists ------------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc {
/// Sorts \p values and removes the duplicates.
template <typename Vector> void sortUnique(Vector &values) {
  if (values.size() < 2)
    return;
  std::sort(values.begin(), values.end());
  values.erase(llvm::unique(values), values.end());
}

/// Up to this many elements, an insertion sort is the quickest.
inline constexpr size_t longestInsertionSort = 32;

/// One step of an insertion sort: inserts \p value into the sorted range from
/// \p first to \p last, which grows by one. With std::sort, which calls memmove
/// for this, text output takes 8% longer.
template <typename T, typename Less>
void insertSorted(T *first, T *last, T value, Less isLess) {
  for (; last != first && isLess(value, last[-1]); --last)
    *last = last[-1];
  *last = value;
}

/// The values that \p produce passes to its argument, sorted. There are nearly
/// always few.
template <typename T, typename Less, typename Produce>
SmallVector<T, 16> collectSorted(Less isLess, Produce produce) {
  SmallVector<T, 16> sorted;
  produce([&](T value) {
    T *last = &sorted.emplace_back();
    insertSorted(sorted.size() > longestInsertionSort ? last : sorted.begin(),
                 last, value, isLess);
  });
  if (sorted.size() > longestInsertionSort)
    std::sort(sorted.begin(), sorted.end(), isLess);
  return sorted;
}
} // namespace cfgc
