//===- JsonWriter.h - JSON's punctuation, strings and layout --------------===//
#pragma once

#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/OutputBuffer.h"

namespace cfgc::emit {
/// Writes the tokens of JSON as RFC 8785 spells them. Each element of an array
/// starts with beginElement(), and each member of an object with a key.
class JsonWriter {
public:
  JsonWriter(raw_ostream &os, bool isCompact) : out(os), isCompact(isCompact) {}

  void open(char bracket) {
    out << bracket;
    ++depth;
    hasElement = false;
  }
  void close(char bracket) {
    --depth;
    if (std::exchange(hasElement, true) && !isCompact)
      out.commit(breakLine(out.reserve(1 + 2 * depth + copied)));
    out << bracket;
  }
  void beginElement() { out.commit(separate(0)); }

  /// \p isPlain promises that the text needs no escapes and has readPadding.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void key(StringRef text, bool isPlain = false) {
    char *next = separate(shortStringRoom + 2);
    if (isPlain && text.size() <= longestShortString) [[likely]] {
      next = writeShortString(text, next);
    } else {
      out.commit(next);
      escape(text);
      next = out.reserve(2);
    }
    std::memcpy(next, ": ", 2);
    out.commit(next + 2 - isCompact);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void string(StringRef text,
                                           bool isPlain = false) {
    if (!isPlain)
      escape(text);
    else if (text.size() <= longestShortString)
      out.commit(writeShortString(text, out.reserve(shortStringRoom)));
    else
      out << '"' << text << '"';
  }

  LLVM_ATTRIBUTE_NOINLINE void base64(StringRef bytes);
  void word(StringRef text) { out << text; }

  /// Lets \p write put a number, in quotes or not, or a short word in place.
  template <typename Write>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void inPlace(Write write) {
    out.commit(write(out.reserve(numberRoom + 2)));
  }
  /// As inPlace, for the next element of an array.
  template <typename Write> void elementInPlace(Write write) {
    out.commit(write(separate(numberRoom + 2)));
  }

private:
  static constexpr size_t copied = 32;
  static constexpr size_t longestShortString = 2 * copied;
  static constexpr size_t shortStringRoom = longestShortString + 2;

  /// Copies of a fixed size are quicker than exact ones.
  static char *writeShortString(StringRef text, char *next) {
    *next++ = '"';
    std::memcpy(next, text.data(), copied);
    if (text.size() > copied)
      std::memcpy(next + copied, text.data() + copied, copied);
    next[text.size()] = '"';
    return next + text.size() + 1;
  }

  /// Starts an element or member, and returns \p room bytes for it.
  LLVM_ATTRIBUTE_ALWAYS_INLINE char *separate(size_t room) {
    char *next = out.reserve(2 + 2 * depth + copied + room);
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
  LLVM_ATTRIBUTE_NOINLINE void escape(StringRef text);

  OutputBuffer out;
  bool isCompact;
  bool hasElement = false; ///< Of the innermost open bracket.
  unsigned depth = 0;
};
} // namespace cfgc::emit
