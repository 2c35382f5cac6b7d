//===- Code.h - A buffer of C++ text that can spell literals --------------===//
#pragma once

#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/Numbers.h"
#include "cfgc/Schema/Schema.h"

namespace cfgc::emit::cpp {
/// Under -Wpedantic, Clang refuses a string literal of over 65536 bytes.
inline constexpr size_t longestLiteral = 65000;

/// Text that is put together before it is hashed and printed. It works as a
/// stack: a piece can be built on top of an unfinished one, then dropped.
class Code {
public:
  size_t size() const { return next - block.data(); }
  /// Valid until the next write.
  StringRef text(size_t start = 0) const {
    return {block.data() + start, size() - start};
  }
  void truncate(size_t size) { next = block.data() + size; }
  /// Gives the old block, which still holds what was last truncated.
  Block moveToNewBlock(size_t capacity = 0);

  LLVM_ATTRIBUTE_ALWAYS_INLINE Code &operator<<(char byte) {
    char *out = reserve(1);
    *out = byte;
    next = out + 1;
    return *this;
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE Code &operator<<(StringRef text) {
    char *out = reserve(text.size());
    if (!text.empty())
      std::memcpy(out, text.data(), text.size());
    next = out + text.size();
    return *this;
  }
  Code &decimal(int64_t value) {
    if (value >= 0 && value < 10)
      return *this << char('0' + value);
    next = writeSigned(value, reserve(numberRoom));
    return *this;
  }
  /// For a text that is followed by readPadding bytes.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Code &padded(StringRef text) {
    if (text.size() > readPadding)
      return *this << text;
    char *out = reserve(readPadding);
    std::memcpy(out, text.data(), readPadding);
    next = out + text.size();
    return *this;
  }

  /// A literal with exactly this value, of any numeric kind but an enum.
  Code &number(schema::Kind kind, schema::Bits bits);
  /// A string literal in ASCII, of at most longestLiteral bytes.
  Code &quoted(StringRef bytes);
  /// Writes `{"bytes", 5}`, unless they need escapes. They are followed by
  /// readPadding others.
  bool tryPlainView(StringRef bytes);
  /// The initializer of a `char` array that holds \p bytes and a NUL.
  Code &characters(StringRef bytes);

private:
  char *reserve(size_t room) {
    if (room > size_t(end - next)) [[unlikely]]
      grow(room);
    return next;
  }
  LLVM_ATTRIBUTE_NOINLINE void grow(size_t room);
  template <typename Float> Code &floating(Float value);

  Block block{4096};
  char *next = block.data();
  char *end = next + block.size();
};
} // namespace cfgc::emit::cpp
