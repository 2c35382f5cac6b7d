//===- ByteTests.cpp - Code that tests and skips bytes --------------------===//
#include "ByteTests.h"

using namespace cfgc::parsergen;

namespace {
/// Inclusive; wraps from 255 to 0 when `last` is below `first`.
struct Range {
  unsigned first, last;
};
} // namespace

static std::vector<Range> rangesOf(const ByteSet &bytes) {
  std::vector<Range> ranges;
  for (unsigned first = 0; first != 256; ++first) {
    if (!bytes[first] || bytes[(first + 255) % 256])
      continue;
    unsigned last = first;
    while (bytes[(last + 1) % 256])
      last = (last + 1) % 256;
    ranges.push_back({first, last});
  }
  return ranges;
}

static std::string toCode(Range range) {
  return "ByteRange{" + std::to_string(range.first) + ", " +
         std::to_string(range.last) + "}";
}

static std::string toCode(const std::vector<Range> &ranges) {
  std::string list;
  for (Range range : ranges)
    list += (list.empty() ? "" : ", ") + toCode(range);
  return list;
}

std::string ByteTests::test(const ByteSet &bytes, const std::string &byte) {
  if (std::vector<Range> ranges = rangesOf(bytes); ranges.size() == 1)
    return toCode(ranges[0]) + ".contains(" + byte + ")";
  size_t table =
      tables.try_emplace(bytes.to_string(), tables.size()).first->second;
  return "byteSet" + std::to_string(table) + "[uint8_t(" + byte + ")]";
}

/// Strings, comments, digits and names run long enough for vector loads to pay;
/// whitespace does not. Names and digits mostly end within one load, and
/// findNearByte saves them 1% of the instructions for a loop.
std::string ByteTests::skip(const ByteSet &bytes) {
  std::vector<Range> stops = rangesOf(~bytes);
  if (stops.size() > 1 && (bytes.count() < 60 || stops.size() > 6))
    return "    while (" + test(bytes) + ") ++p;\n";
  return (isLongRun(bytes) ? "    p = findByte<" : "    p = findNearByte<") +
         toCode(stops) + ">(p);\n";
}

std::string ByteTests::skipEscaped(const ByteSet &bytes,
                                   const ByteSet &escapes) {
  return "    p = findByteOrItsEscape<" + toCode(rangesOf(escapes)) + ", " +
         toCode(rangesOf(~(bytes | escapes))) + ">(p);\n";
}

void ByteTests::writeTables(std::ostream &os) const {
  for (const auto &[bits, table] : tables) {
    os << "  static constexpr bool byteSet" << table << "[256] = {";
    for (auto bit = bits.rbegin(); bit != bits.rend(); ++bit)
      os << *bit << ',';
    os << "};\n";
  }
}
