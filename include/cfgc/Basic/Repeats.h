//===- Repeats.h - Finding the names that occur more than once ------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/CachedHashString.h"
#include "llvm/Support/xxhash.h"

namespace cfgc {
/// A name is hashed as it is collected, while its text is in the cache.
struct HashedName : llvm::CachedHashStringRef {
  HashedName(StringRef name)
      : CachedHashStringRef(name, llvm::xxh3_64bits(name)) {}

  bool operator==(const HashedName &other) const {
    return hash() == other.hash() && val() == other.val();
  }
};

struct NameList : SmallVector<HashedName, 8> {
  /// Returns the index of \p name.
  uint32_t add(StringRef name) { return &emplace_back(name) - begin(); }
};

/// For each of \p names, the index of the first name that equals it. For
/// `a b a c b` that is `0 1 0 3 1`.
SmallVector<uint32_t> findFirstOccurrences(ArrayRef<HashedName> names);

/// Numbers the distinct names in the order of their first occurrences, and
/// calls \p onNew with each. For `a b a c b` the result is `0 1 0 2 1`.
SmallVector<uint32_t> numberNames(ArrayRef<HashedName> names,
                                  function_ref<void(StringRef)> onNew);

/// As findFirstOccurrences, for the names that \p nameOf gives to \p items.
template <typename Range, typename NameOf>
SmallVector<uint32_t> findFirstOccurrences(const Range &items, NameOf nameOf) {
  NameList names;
  names.reserve(items.size());
  for (const auto &item : items)
    names.add(std::invoke(nameOf, item));
  return findFirstOccurrences(names);
}

/// Calls \p onRepeat with each of \p items that has the name of an earlier one,
/// and with the first item of that name.
template <typename Range, typename NameOf, typename OnRepeat>
void forEachRepeat(const Range &items, NameOf nameOf, OnRepeat onRepeat) {
  SmallVector<uint32_t> firsts = findFirstOccurrences(items, nameOf);
  for (auto [index, first] : llvm::enumerate(firsts))
    if (first != index)
      onRepeat(items[index], items[first]);
}
} // namespace cfgc
