//===- WindowSort.h - Sorting short pieces of keys ------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <array>

namespace cfgc::ir {
/// A piece of a key, and the number of its entry.
struct Window {
  static constexpr size_t size = 20;

  uint32_t index() const { return uint32_t(words[2]); }
  bool endsInZero() const { return uint8_t(words[2] >> 32) == 0; }
  bool hasSameBytesAs(const Window &other) const {
    return words[0] == other.words[0] && words[1] == other.words[1] &&
           words[2] >> 32 == other.words[2] >> 32;
  }
  bool operator<(const Window &other) const { return words < other.words; }

  /// The bytes of the key in big-endian order, with zeros after its end. The
  /// last four bytes hold the index.
  std::array<uint64_t, 3> words;
};

/// Sorts by the bytes of the keys, and then by index.
void sortWindows(MutableArrayRef<Window> windows);
} // namespace cfgc::ir
