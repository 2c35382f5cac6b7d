//===- Code.h - A buffer of C++ text that can write literals --------------===//
#pragma once

#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/Numbers.h"
#include "cfgc/Schema/Schema.h"

namespace cfgc::emit::cpp {
/// Under -Wpedantic, Clang refuses a string literal of over 65536 bytes.
inline constexpr size_t longestLiteral = 65000;

/// Text that is put together before it is hashed and printed. It works as a
/// stack: a piece can be built on top of an unfinished one, then dropped. The
/// inlining marks here and in ValueWriter save 15% on a large header.
class Code {
public:
  size_t size() const { return next - block.data(); }
  /// Valid until the next write.
  StringRef text(size_t start = 0) const {
    return {block.data() + start, size() - start};
  }
  void truncate(size_t size) { next = block.data() + size; }
  /// Returns the old block, which still holds what was last truncated.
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

  /// A literal with exactly this value, of any numeric kind but an enum.
  Code &number(schema::Kind kind, schema::Bits bits);
  /// A string literal in ASCII, of at most longestLiteral bytes.
  Code &quoted(StringRef bytes);
  /// Writes `{"bytes", 5}`, unless they need escapes. They are followed by
  /// readPadding bytes. Without this, a header takes 6% to 10% longer.
  bool tryVerbatimView(StringRef bytes);
  /// The initializer of a `char` array that holds \p bytes and a NUL.
  Code &characters(StringRef bytes);
  /// Whole lines of `//` comments, which no \p text can break out of.
  Code &comment(StringRef text, StringRef indent);

private:
  char *reserve(size_t room) {
    if (room > size_t(end - next)) [[unlikely]]
      grow(room);
    return next;
  }
  LLVM_ATTRIBUTE_NOINLINE void grow(size_t room);

  Block block{4096};
  char *next = block.data();
  char *end = next + block.size();
};
} // namespace cfgc::emit::cpp
