//===- SourceLines.cpp - Lines and columns, computed on demand ------------===//
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;

/// How much of a long line an excerpt keeps on either side of the range's
/// start, in bytes.
static constexpr size_t excerptReach = 100;

unsigned SourceBuffer::lineOf(size_t offset) const {
  if (lineStarts.empty()) {
    StringRef all = text();
    lineStarts.push_back(all.starts_with(byteOrderMark) ? byteOrderMark.size()
                                                        : 0);
    for (const char *byte = all.begin();
         (byte = findByte<ByteRange{'\n', '\n'}, ByteRange{'\r', '\r'}>(
              byte, all.end())) != all.end();
         ++byte)
      if (*byte == '\n' || (loneCrEndsLine && byte[1] != '\n'))
        lineStarts.push_back(byte + 1 - all.begin());
  }
  return std::upper_bound(lineStarts.begin() + 1, lineStarts.end(), offset) -
         lineStarts.begin();
}

static size_t countCodePoints(StringRef text) {
  return text.size() - llvm::count_if(text, isContinuationByte);
}

static constexpr size_t countedBlock = 512;

/// Counts by blocks, so that many diagnostics on one huge line stay linear.
size_t SourceBuffer::codePointsBefore(size_t offset) const {
  if (codePointsByBlock.empty())
    codePointsByBlock.push_back(0);
  size_t block = offset / countedBlock;
  for (size_t next = codePointsByBlock.size() - 1; next < block; ++next)
    codePointsByBlock.push_back(
        codePointsByBlock.back() +
        countCodePoints(text().substr(next * countedBlock, countedBlock)));
  return codePointsByBlock[block] +
         countCodePoints(text().slice(block * countedBlock, offset));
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

Place SourceBuffer::describe(size_t offset, size_t length) const {
  Place place{bufferName};
  if (isBinary)
    return place;
  StringRef all = text();
  place.line = lineOf(offset);
  size_t lineBegin = lineStarts[place.line - 1];
  size_t lineEnd =
      place.line < lineStarts.size() ? lineStarts[place.line] : all.size();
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

  place.column =
      1 + (begin == lineBegin
               ? countCodePoints(all.slice(lineBegin, offset))
               : codePointsBefore(offset) - codePointsBefore(lineBegin));
  place.endColumn = place.column + countCodePoints(marked);
  place.excerpt = begin == lineBegin ? "" : "...";
  place.markBegin = place.excerpt.size() + (offset - begin);
  place.markEnd = place.markBegin + marked.size();
  place.excerpt += all.slice(begin, end);
  if (end != lineEnd)
    place.excerpt += "...";
  return place;
}
