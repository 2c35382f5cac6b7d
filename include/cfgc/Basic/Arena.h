//===- Arena.h - Memory that is freed all at once -------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <cstring>
#include <memory>
#include <vector>

namespace cfgc {
/// Source buffers and arena strings are followed by this many readable bytes,
/// so that loops may load and copy whole words past their end.
inline constexpr size_t readPadding = 32;

/// 32 bytes, of which the first \p count have all bits set and the rest none.
/// It clears what a load has taken from the padding.
inline const char *maskOfFirst(size_t count) {
  alignas(64) static constexpr uint64_t words[8] = {~0ULL, ~0ULL, ~0ULL, ~0ULL};
  return reinterpret_cast<const char *>(words) + 32 - count;
}

/// An uninitialised block, which costs no memory until it is touched. A large
/// one lies on huge pages, without which large files take 30% to 60% longer.
class Block {
public:
  Block() = default;
  explicit Block(size_t size);

  char *data() const { return bytes.get(); }
  size_t size() const { return bytes.get_deleter().size; }

private:
  struct Release {
    size_t size;
    void operator()(char *bytes) const;
  };
  std::unique_ptr<char, Release> bytes{nullptr, Release{0}};
};

/// A bump allocator for trivially destructible objects.
class Arena {
public:
  /// Makes room for \p size bytes, which stay unclaimed until commit().
  char *reserve(size_t size) {
    if (size > size_t(end - next)) [[unlikely]]
      grow(size);
    return next;
  }
  void commit(char *used) { next = used; }

  template <typename T> T *allocate(size_t count = 1) {
    char *first = reserve(count * sizeof(T) + alignof(T) - 1);
    first += -reinterpret_cast<uintptr_t>(first) & (alignof(T) - 1);
    commit(first + count * sizeof(T));
    return reinterpret_cast<T *>(first);
  }

  template <typename T> T *create(const T &value) {
    return new (allocate<T>()) T(value);
  }

  StringRef save(StringRef text) {
    char *copy = allocate<char>(text.size() + 1);
    llvm::copy(text, copy);
    return {copy, text.size()};
  }

  /// As save, for a text that is followed by readPadding bytes. The copy of a
  /// fixed size saves 3% on large files.
  StringRef savePadded(StringRef text) {
    if (text.size() > readPadding)
      return save(text);
    char *copy = reserve(readPadding);
    std::memcpy(copy, text.data(), readPadding);
    commit(copy + text.size());
    return {copy, text.size()};
  }

  /// Keeps \p block alive as long as the arena.
  void adopt(Block block) { blocks.push_back(std::move(block)); }

  struct Mark {
    char *next, *end;
    size_t allocated, blockCount;
  };
  Mark mark() const { return {next, end, allocated, blocks.size()}; }
  /// Frees everything that was allocated after \p mark.
  void rewind(Mark mark) {
    blocks.resize(mark.blockCount);
    std::tie(next, end, allocated) =
        std::tie(mark.next, mark.end, mark.allocated);
  }

private:
  LLVM_ATTRIBUTE_NOINLINE void grow(size_t size);

  char *next = nullptr;
  char *end = nullptr;
  size_t allocated = 0;
  std::vector<Block> blocks;
};
} // namespace cfgc
