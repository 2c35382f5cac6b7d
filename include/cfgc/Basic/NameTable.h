//===- NameTable.h - Looking names up in a few cycles ---------------------===//
#pragma once

#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/LLVM.h"

#include "llvm/Support/Endian.h"

#include <bit>
#include <vector>

namespace cfgc {
/// Maps names, which it does not own, to pointers. Every field of an input is
/// looked up, so a name of up to 16 bytes is hashed and compared as two words.
template <typename T> class NameTable {
public:
  /// Returns false, and changes nothing, if \p name is there already.
  bool insert(StringRef name, T *value) {
    if (find(name))
      return false;
    reserve(++count);
    place({keyOf(name), value});
    return true;
  }

  void reserve(size_t names) {
    if (3 * names <= entries.size())
      return;
    std::vector<Entry> old(std::bit_ceil(3 * names));
    entries.swap(old);
    lastPlace = entries.size() - 1;
    shift = 64 - std::countr_zero(entries.size());
    for (const Entry &entry : old)
      if (entry.value)
        place(entry);
  }

  T *find(StringRef name) const { return find(keyOf(name)); }

  /// As find, for a name that is followed by readPadding bytes.
  LLVM_ATTRIBUTE_ALWAYS_INLINE T *findPadded(StringRef name) const {
    return name.size() <= 16 ? find(keyOfPadded(name)) : findLong(name);
  }

private:
  struct Key {
    uint64_t head, tail; ///< The first 16 bytes, and zeros after the end.
    StringRef name;
  };
  struct Entry {
    Key key;
    T *value;
  };

  static uint64_t load(const char *bytes) {
    return llvm::support::endian::read64le(bytes);
  }

  /// For a name of up to 16 bytes, with as many that can be read.
  static Key keyOfPadded(StringRef name) {
    const char *mask = maskOfFirst(name.size());
    return {load(name.data()) & load(mask),
            load(name.data() + 8) & load(mask + 8), name};
  }

  static Key keyOf(StringRef name) {
    if (name.size() > 8) {
      size_t size = std::min<size_t>(name.size(), 16);
      return {load(name.data()),
              load(name.data() + size - 8) >> 8 * (16 - size), name};
    }
    uint64_t head = 0;
    for (char byte : llvm::reverse(name))
      head = head << 8 | uint8_t(byte);
    return {head, 0, name};
  }

  size_t homeOf(const Key &key) const {
    constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
    uint64_t hash = (key.head + std::rotl(key.tail, 29)) * mixer;
    for (size_t end = key.name.size(); end > 16; end -= 8)
      hash = (std::rotl(hash, 29) + load(key.name.data() + end - 8)) * mixer;
    return hash >> shift;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE T *find(const Key &key) const {
    if (!count)
      return nullptr;
    for (size_t at = homeOf(key);; at = (at + 1) & lastPlace) {
      const auto &[other, value] = entries[at];
      if (other.head == key.head && other.tail == key.tail &&
          other.name.size() == key.name.size() &&
          (key.name.size() <= 16 || other.name == key.name))
        return value;
      if (!value)
        return nullptr;
    }
  }

  LLVM_ATTRIBUTE_NOINLINE T *findLong(StringRef name) const {
    return find(name);
  }

  void place(const Entry &entry) {
    size_t at = homeOf(entry.key);
    while (entries[at].value)
      at = (at + 1) & lastPlace;
    entries[at] = entry;
  }

  std::vector<Entry> entries;
  uint32_t count = 0;
  uint32_t shift = 0;
  size_t lastPlace = 0;
};
} // namespace cfgc
