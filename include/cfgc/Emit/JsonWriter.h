//===- JsonWriter.h - JSON's punctuation, strings and layout --------------===//
#pragma once

#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/OutputBuffer.h"

namespace cfgc::emit {
/// Writes the tokens of JSON in the form of RFC 8785. Each element of an array
/// starts with beginElement(), and each member of an object with a key. Both
/// leave room for a short value, which then needs no check of its own.
class JsonWriter {
public:
  /// \p indent is one level of indentation: a run of spaces or tabs.
  JsonWriter(raw_ostream &os, bool isCompact, StringRef indent = "  ")
      : isCompact(isCompact), indentStep(indent.size()), out(os) {
    indentation.fill(indent.front());
  }

  /// Moves the lines that follow by some levels, as a bracket does by one.
  void shift(int levels) { indentWidth += levels * indentStep; }

  void open(char bracket) {
    shift(1);
    hasElement = false;
    out.commit(std::fill_n(out.rest(), 1, bracket));
  }
  void close(char bracket) {
    shift(-1);
    char *next = out.reserve(lineRoom() + 1);
    if (!isCompact && hasElement)
      next = breakLine(next);
    hasElement = true;
    *next = bracket;
    out.commit(next + 1);
  }
  /// Starts an element or member, with room for a short key and value.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void beginElement() {
    char *next = out.reserve(1 + lineRoom() + 2 * shortTokenRoom);
    *next = ',';
    next += std::exchange(hasElement, true);
    out.commit(isCompact ? next : breakLine(next));
  }

  /// \p isVerbatim promises that the text needs no escapes and has readPadding.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void key(StringRef text,
                                        bool isVerbatim = false) {
    beginElement();
    string(text, isVerbatim);
    char *next = out.rest();
    std::memcpy(next, ": ", 2);
    out.commit(next + 2 - isCompact);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void string(StringRef text,
                                           bool isVerbatim = false) {
    if (isVerbatim && text.size() <= longestShortString) [[likely]]
      out.commit(writeShortString(text, out.rest()));
    else
      writeOtherString(text, isVerbatim);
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

  size_t lineRoom() const { return 1 + indentWidth + copied; }

  char *breakLine(char *next) const {
    size_t width = indentWidth;
    *next++ = '\n';
    std::memcpy(next, indentation.data(), copied);
    if (width > copied)
      std::memset(next, indentation[0], width);
    return next + width;
  }
  LLVM_ATTRIBUTE_NOINLINE void writeOtherString(StringRef text,
                                                bool isVerbatim);

  const bool isCompact;
  bool hasElement = false; ///< In the innermost open bracket.
  const int indentStep;
  int indentWidth = 0;
  std::array<char, copied> indentation;
  OutputBuffer out;
};
} // namespace cfgc::emit
