//===- SourceLines.cpp - Lines and columns, computed on demand ------------===//
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;

/// How much of a long line an excerpt keeps on either side of the range's
/// start, in bytes.
static constexpr size_t excerptReach = 100;

static constexpr size_t countedBlock = 240; // A block's count fits a byte.

/// Sums `count(begin, end)` up to \p offset. It remembers the sums of whole
/// blocks, so that many diagnostics in one huge file or line stay linear.
template <typename Count>
static size_t countBefore(size_t offset, std::vector<uint32_t> &sums,
                          Count count) {
  if (sums.empty())
    sums.push_back(0);
  size_t block = offset / countedBlock;
  for (size_t next = sums.size() - 1; next < block; ++next)
    sums.push_back(sums.back() +
                   count(next * countedBlock, (next + 1) * countedBlock));
  return sums[block] + count(block * countedBlock, offset);
}

/// This has no branch, so that loops over it are vectorized.
static bool endsLine(const char *byte, bool loneCrEndsLine) {
  return uint8_t(byte[0] == '\n') |
         (uint8_t(byte[0] == '\r') & uint8_t(byte[1] != '\n') &
          uint8_t(loneCrEndsLine));
}

unsigned SourceBuffer::lineOf(size_t offset) const {
  assert(offset <= size);
  return 1 +
         countBefore(offset, lineEndsByBlock, [&](size_t begin, size_t end) {
           uint8_t count = 0;
           for (const char *byte = data + begin; byte != data + end; ++byte)
             count += endsLine(byte, loneCrEndsLine);
           return count;
         });
}

/// lineOf() has been called for \p offset, and has counted the blocks before
/// it.
size_t SourceBuffer::lineStartOf(size_t offset) const {
  size_t block = offset / countedBlock;
  auto goBackWithin = [&](size_t first) {
    while (offset != first * countedBlock &&
           !endsLine(data + offset - 1, loneCrEndsLine))
      --offset;
    return offset != first * countedBlock;
  };
  if (goBackWithin(block))
    return offset;
  // Skip the blocks in which no line ends.
  block = llvm::lower_bound(lineEndsByBlock, lineEndsByBlock[block]) -
          lineEndsByBlock.begin();
  offset = block * countedBlock;
  if (block != 0 && goBackWithin(block - 1))
    return offset;
  return text().starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
}

size_t SourceBuffer::codePointsBefore(size_t offset) const {
  return countBefore(offset, codePointsByBlock, [&](size_t begin, size_t end) {
    return countCodePoints(text().slice(begin, end));
  });
}

unsigned SourceBuffer::columnOf(size_t offset, size_t lineBegin) const {
  if (offset <= lineBegin + countedBlock)
    return 1 + countCodePoints(text().slice(lineBegin, offset));
  return 1 + codePointsBefore(offset) - codePointsBefore(lineBegin);
}

LineColumn SourceBuffer::lineColumnOf(size_t offset) const {
  unsigned line = lineOf(offset);
  return {line, columnOf(offset, lineStartOf(offset))};
}

/// The length of the word or quoted string at the start of \p text, or 0.
static size_t measureWord(StringRef text) {
  if (text.starts_with("\"") || text.starts_with("'")) {
    size_t end = 1;
    while (end < text.size() && text[end] != text[0])
      end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  return text
      .take_while([](char c) {
        return llvm::isAlnum(c) || StringRef("_.+-").contains(c) ||
               !llvm::isASCII(c);
      })
      .size();
}

/// Guesses how much to underline where only a start is known.
static size_t measureConstruct(StringRef text) {
  size_t name = measureWord(text);
  StringRef rest = text.drop_front(name);
  if (name && rest.consume_front(":"))
    if (size_t value = measureWord(rest = rest.ltrim(' ')))
      return rest.begin() + value - text.begin();
  return std::min(std::max(name, size_t{1}), text.size());
}

SourceRange SourceManager::findInField(SourceLoc field, StringRef text) const {
  if (!field || text.empty())
    return {};
  const SourceBuffer &buffer = bufferAt(field);
  StringRef rest = buffer.text().substr(field.offset - buffer.base);
  SourceRange found;
  for (int part = 0; part != 2; ++part) {
    StringRef word = rest.take_front(measureWord(rest));
    rest = rest.drop_front(word.size()).ltrim(" \t\r\n:");
    if (word.starts_with("\"") || word.starts_with("'"))
      word = word.drop_front().substr(0, word.size() - 2);
    if (word == text)
      found = found.begin ? SourceRange() : buffer.rangeOf(word);
  }
  return found;
}

PresumedLoc SourceBuffer::describe(size_t offset, size_t length) const {
  PresumedLoc location{bufferName};
  if (isBinary)
    return location;
  StringRef all = text();
  location.line = lineOf(offset);
  size_t lineBegin = lineStartOf(offset);
  // For a long line, it is enough to know that it goes on past the excerpt.
  size_t lineEnd = std::max(offset, lineBegin);
  size_t farthest = std::min(all.size(), lineEnd + 2 * excerptReach);
  while (lineEnd != farthest && !endsLine(data + lineEnd, loneCrEndsLine))
    ++lineEnd;
  lineEnd = lineBegin + all.slice(lineBegin, lineEnd).rtrim("\r\n").size();
  offset = std::clamp(offset, lineBegin, lineEnd);

  size_t begin = offset - std::min(offset - lineBegin, excerptReach);
  size_t end = std::min(lineEnd, offset + excerptReach);
  while (begin > lineBegin && begin < offset && isContinuationByte(all[begin]))
    ++begin;
  while (end < lineEnd && end > offset && isContinuationByte(all[end]))
    --end;
  StringRef marked = all.slice(offset, end);
  marked = marked.take_front(length ? length : measureConstruct(marked));

  location.offset = offset;
  location.size = length ? length : marked.size();
  location.column = columnOf(offset, lineBegin);
  location.endColumn = location.column + countCodePoints(marked);
  location.excerpt = begin == lineBegin ? "" : "...";
  location.markBegin = location.excerpt.size() + (offset - begin);
  location.markEnd = location.markBegin + marked.size();
  location.excerpt += all.slice(begin, end);
  if (end != lineEnd)
    location.excerpt += "...";
  return location;
}
