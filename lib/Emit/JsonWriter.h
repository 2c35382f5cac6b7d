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
    isFirst = true;
  }
  void close(char bracket) {
    --depth;
    if (!std::exchange(isFirst, false) && !isCompact)
      breakLine();
    out << bracket;
  }
  void beginElement() {
    char *next = out.reserve(1);
    *next = ',';
    out.commit(next + !std::exchange(isFirst, false));
    if (!isCompact)
      breakLine();
  }

  /// \p isPlain promises that the text needs no escapes and has readPadding.
  void key(StringRef text, bool isPlain = false) {
    beginElement();
    string(text, isPlain);
    char *next = out.reserve(2);
    std::memcpy(next, ": ", 2);
    out.commit(next + 2 - isCompact);
  }
  void string(StringRef text, bool isPlain = false) {
    if (!isPlain || text.size() > 2 * copied)
      return escape(text);
    // Copies of a fixed size are quicker than exact ones.
    char *next = out.reserve(2 * copied + 2);
    *next++ = '"';
    std::memcpy(next, text.data(), copied);
    if (text.size() > copied)
      std::memcpy(next + copied, text.data() + copied, copied);
    next[text.size()] = '"';
    out.commit(next + text.size() + 1);
  }

  void base64(StringRef bytes);
  void word(StringRef text) { out << text; }

  /// Writes \p value with one of the functions of Numbers.h.
  template <typename T>
  void number(char *(*write)(T, char *), std::type_identity_t<T> value) {
    out.commit(write(value, out.reserve(numberRoom)));
  }

private:
  static constexpr size_t copied = 32;

  void breakLine() {
    out << '\n';
    out.indent(2 * depth);
  }
  void escape(StringRef text);

  OutputBuffer out;
  bool isCompact;
  bool isFirst = true;
  unsigned depth = 0;
};
} // namespace cfgc::emit
