//===- Text.cpp - Converting between offsets and the protocol's positions -===//
#include "Text.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::lsp;

void Text::indexUpTo(size_t offset) const {
  while (indexed < std::min(offset, text.size())) {
    char byte = text[indexed];
    if (uint8_t(byte) < 0x80 || units == Units::Utf8) {
      ++indexed;
      if (byte == '\n' || (byte == '\r' && text[indexed] != '\n'))
        lineStarts.push_back(indexed);
      continue;
    }
    StringRef rest = str().substr(indexed);
    size_t unitCount = takeCodePoint(rest).value_or(0) > 0xFFFF ? 2 : 1;
    size_t end = text.size() - rest.size();
    size_t before = surpluses.empty() ? 0 : surpluses.back().total;
    surpluses.push_back({end, before + (end - indexed) - unitCount});
    indexed = end;
  }
}

size_t Text::unitsBefore(size_t offset) const {
  indexUpTo(offset);
  auto after = std::ranges::upper_bound(surpluses, offset, {}, &Surplus::end);
  return offset - (after == surpluses.begin() ? 0 : after[-1].total);
}

protocol::Position Text::positionOf(size_t offset) const {
  offset = std::min(offset, text.size());
  size_t column = unitsBefore(offset);
  size_t line = llvm::upper_bound(lineStarts, offset) - lineStarts.begin() - 1;
  return {int(line), int(column - unitsBefore(lineStarts[line]))};
}

size_t Text::offsetOf(protocol::Position position) const {
  size_t line = std::max(position.line, 0);
  size_t column = std::max(position.character, 0);
  constexpr size_t step = 256;
  while (lineStarts.size() <= line && indexed < text.size())
    indexUpTo(indexed + step);
  if (lineStarts.size() <= line)
    return text.size();

  // A position within a character stands for the start of that.
  StringRef rest = str().substr(lineStarts[line]);
  while (!rest.empty() && rest[0] != '\n' && rest[0] != '\r') {
    StringRef after = rest;
    bool isPair = takeCodePoint(after).value_or(0) > 0xFFFF;
    size_t width =
        units == Units::Utf8 ? rest.size() - after.size() : 1 + isPair;
    if (width > column)
      break;
    column -= width;
    rest = after;
  }
  return text.size() - rest.size();
}

editor::TextRange Text::offsetsOf(protocol::Range range) const {
  size_t start = offsetOf(range.start), end = offsetOf(range.end);
  return {std::min(start, end), std::max(start, end)};
}

void Text::replace(editor::TextRange range, StringRef replacement) {
  text.replace(range.begin, range.end - range.begin, replacement);
  // The edit may complete a CRLF before it, so that line is indexed again.
  while (lineStarts.size() > 1 && lineStarts.back() >= range.begin)
    lineStarts.pop_back();
  indexed = lineStarts.back();
  while (!surpluses.empty() && surpluses.back().end > indexed)
    surpluses.pop_back();
}
