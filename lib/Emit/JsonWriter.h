//===- JsonWriter.h - JSON's punctuation, strings and layout --------------===//
#pragma once

#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/OutputBuffer.h"

namespace cfgc::emit {
/// Writes the tokens of JSON as RFC 8785 spells them. Each element of an array
/// starts with beginElement(), and each member of an object with a key. Both
/// leave room for a short value, which then needs no check of its own.
class JsonWriter {
public:
  JsonWriter(raw_ostream &os, bool isCompact) : isCompact(isCompact), out(os) {}

  void open(char bracket) {
    ++depth;
    hasElement = false;
    out.commit(std::fill_n(out.rest(), 1, bracket));
  }
  void close(char bracket) {
    --depth;
    char *next = out.reserve(lineRoom() + 1);
    if (!isCompact && hasElement)
      next = breakLine(next);
    hasElement = true;
    *next = bracket;
    out.commit(next + 1);
  }
  void beginElement() { out.commit(separate()); }

  /// \p isPlain promises that the text needs no escapes and has readPadding.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void key(StringRef text, bool isPlain = false) {
    char *next = separate();
    if (isPlain && text.size() <= copied) [[likely]] {
      next = writeShortString(text, next);
    } else {
      out.commit(next);
      next = writeOtherKey(text, isPlain);
    }
    std::memcpy(next, ": ", 2);
    out.commit(next + 2 - isCompact);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void string(StringRef text,
                                           bool isPlain = false) {
    if (isPlain && text.size() <= longestShortString) [[likely]]
      out.commit(writeShortString(text, out.rest()));
    else
      writeOtherString(text, isPlain);
  }

  LLVM_ATTRIBUTE_NOINLINE void base64(StringRef bytes);
  void word(StringRef text) { out << text; }

  /// Lets \p write put a number, in quotes or not, or a short word in place.
  template <typename Write>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void inPlace(Write write) {
    out.commit(write(out.rest()));
  }

private:
  static constexpr size_t copied = 32;
  static constexpr size_t longestShortString = 2 * copied;
  static constexpr size_t shortTokenRoom =
      std::max(longestShortString, numberRoom) + 4;

  /// Copies of a fixed size are quicker than exact ones.
  static char *writeShortString(StringRef text, char *next) {
    *next++ = '"';
    std::memcpy(next, text.data(), copied);
    if (text.size() > copied)
      std::memcpy(next + copied, text.data() + copied, copied);
    next[text.size()] = '"';
    return next + text.size() + 1;
  }

  size_t lineRoom() const { return 1 + 2 * depth + copied; }

  /// Starts an element or member, with room for a short key and value.
  LLVM_ATTRIBUTE_ALWAYS_INLINE char *separate() {
    char *next = out.reserve(1 + lineRoom() + 2 * shortTokenRoom);
    *next = ',';
    next += std::exchange(hasElement, true);
    return isCompact ? next : breakLine(next);
  }
  char *breakLine(char *next) const {
    size_t width = 2 * depth;
    *next++ = '\n';
    std::memset(next, ' ', copied);
    if (width > copied)
      std::memset(next, ' ', width);
    return next + width;
  }
  LLVM_ATTRIBUTE_NOINLINE void writeOtherString(StringRef text, bool isPlain);
  /// Returns room for the colon and a short value.
  LLVM_ATTRIBUTE_NOINLINE char *writeOtherKey(StringRef text, bool isPlain);
  void escape(StringRef text);

  const bool isCompact;
  bool hasElement = false; ///< Of the innermost open bracket.
  unsigned depth = 0;
  OutputBuffer out;
};
} // namespace cfgc::emit
