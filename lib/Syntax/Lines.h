//===- Lines.h - The text around a position, for writing a fix ------------===//
#pragma once

#include "cfgc/Syntax/Names.h"

namespace cfgc::syntax {
inline bool isLineBreak(char byte) { return byte == '\n' || byte == '\r'; }
inline bool isSpaceOrTab(char byte) { return byte == ' ' || byte == '\t'; }

/// The parts of \p text on either side of \p position.
inline StringRef textBefore(StringRef text, const char *position) {
  return text.take_front(position - text.begin());
}
inline StringRef textFrom(StringRef text, const char *position) {
  return text.drop_front(position - text.begin());
}

/// Both are without a line ending.
inline StringRef firstLine(StringRef text) {
  return text.take_until(isLineBreak);
}
inline StringRef lastLine(StringRef text) {
  return text.take_back(llvm::find_if(llvm::reverse(text), isLineBreak) -
                        text.rbegin());
}

/// The spaces and tabs that end \p text.
inline StringRef trailingSpaces(StringRef text) {
  return text.drop_front(text.rtrim(" \t").size());
}

/// The spaces and tabs that start the line of \p position.
inline StringRef indentationAt(StringRef text, const char *position) {
  return lastLine(textBefore(text, position)).take_while(isSpaceOrTab);
}

/// What to remove with \p piece of \p text so as to leave no gap: the spaces
/// before it or, if it is alone on its line, that whole line.
inline StringRef withItsLine(StringRef text, StringRef piece) {
  StringRef before = textBefore(text, piece.begin()).rtrim(" \t");
  StringRef after = textFrom(text, piece.end());
  if (before.empty() || isLineBreak(before.back())) {
    after = after.ltrim(" \t");
    if (!after.empty() && !after.consume_front("\r\n") &&
        !after.consume_front("\n"))
      return {piece.begin(), size_t(after.begin() - piece.begin())};
  }
  return {before.end(), size_t(after.begin() - before.end())};
}

/// The line ending that a line inserted at \p position should have.
inline StringRef lineEndingAt(StringRef text, const char *position) {
  constexpr size_t reach = 4096;
  size_t offset = position - text.begin();
  StringRef nearby =
      text.slice(offset - std::min(offset, reach), offset + reach);
  if (nearby.contains("\r\n"))
    return "\r\n";
  return nearby.contains('\r') && !nearby.contains('\n') ? "\r" : "\n";
}
} // namespace cfgc::syntax
