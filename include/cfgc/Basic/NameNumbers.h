//===- NameNumbers.h - Telling which of many names are equal --------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/Support/xxhash.h"

#include <vector>

namespace cfgc {
/// Gives equal names one number, counting up in the order in which they first
/// come. Taking all names at once lets their cache misses overlap, which those
/// of a map would not.
class NameNumbers {
public:
  void reserve(size_t count) { names.reserve(count); }

  /// \p name must last until finish(). Returns how many came before it.
  uint32_t add(StringRef name) {
    names.push_back({name.data(), uint32_t(name.size()),
                     uint32_t(llvm::xxh3_64bits(name))});
    return names.size() - 1;
  }
  StringRef operator[](size_t index) const {
    return {names[index].data, names[index].size};
  }

  /// The number of each name that was added.
  std::vector<uint32_t> finish() const;

private:
  struct Name {
    const char *data;
    uint32_t size, hash;
  };
  std::vector<Name> names;
};
} // namespace cfgc
