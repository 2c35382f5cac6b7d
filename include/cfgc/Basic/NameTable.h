//===- NameTable.h - Looking names up in a few cycles ---------------------===//
#pragma once

#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/LLVM.h"

#include "llvm/Support/Endian.h"

#include <bit>
#include <vector>

namespace cfgc {
/// A hash table with linear probing from names, which it does not own, to
/// pointers. Every field of an input is looked up, so a name of up to 16 bytes
/// is hashed and compared as two words. With a DenseMap, large files take 13%
/// longer.
template <typename T> class NameTable {
public:
  /// Returns false, and changes nothing, if \p name is there already.
  bool insert(StringRef name, T *value) {
    if (find(name))
      return false;
    reserve(++count);
    store({keyOf(name), value});
    return true;
  }

  void reserve(size_t names) {
    if (3 * names <= buckets.size())
      return;
    std::vector<Entry> old(std::bit_ceil(3 * names));
    buckets.swap(old);
    mask = buckets.size() - 1;
    shift = 64 - std::countr_zero(buckets.size());
    for (const Entry &entry : old)
      if (entry.value)
        store(entry);
  }

  T *find(StringRef name) const { return find(keyOf(name)); }

  /// As find, for a name that is followed by readPadding bytes.
  T *findPadded(StringRef name) const {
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

  /// \p name has at most 16 bytes, and 16 bytes can be read at its start.
  static Key keyOfPadded(StringRef name) {
    const char *kept = maskOfFirst(name.size());
    return {load(name.data()) & load(kept),
            load(name.data() + 8) & load(kept + 8), name};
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

  size_t bucketOf(const Key &key) const {
    constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
    uint64_t hash = (key.head + std::rotl(key.tail, 29)) * mixer;
    for (size_t end = key.name.size(); end > 16; end -= 8)
      hash = (std::rotl(hash, 29) + load(key.name.data() + end - 8)) * mixer;
    return hash >> shift;
  }

  T *find(const Key &key) const {
    if (!count)
      return nullptr;
    for (size_t bucket = bucketOf(key);; bucket = (bucket + 1) & mask) {
      const auto &[other, value] = buckets[bucket];
      if (other.head == key.head && other.tail == key.tail &&
          other.name.size() == key.name.size() &&
          (key.name.size() <= 16 || other.name == key.name))
        return value;
      if (!value)
        return nullptr;
    }
  }

  /// Inlined into the parser, this would make it about 10% slower on floats.
  LLVM_ATTRIBUTE_NOINLINE T *findLong(StringRef name) const {
    return find(name);
  }

  void store(const Entry &entry) {
    size_t bucket = bucketOf(entry.key);
    while (buckets[bucket].value)
      bucket = (bucket + 1) & mask;
    buckets[bucket] = entry;
  }

  std::vector<Entry> buckets;
  uint32_t count = 0;
  uint32_t shift = 0;
  size_t mask = 0;
};
} // namespace cfgc
