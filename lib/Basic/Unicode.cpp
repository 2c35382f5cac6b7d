//===- Unicode.cpp - UTF-8 text, and the order of JSON keys ---------------===//
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace cfgc;

namespace {
/// The states of a shift-based DFA that validates UTF-8. The value of each is
/// its bit offset in a row of `transitions`.
enum Utf8State : uint8_t {
  Invalid = 0,
  Complete = 6,
  OneMore = 12,
  TwoMore = 18,
  ThreeMore = 24,
  // These rule out overlong forms, surrogates and too large values.
  AfterE0 = 30,
  AfterED = 36,
  AfterF0 = 42,
  AfterF4 = 48
};
} // namespace

/// For each byte, the next state of every state, so that a step is one shift.
static constexpr std::array<uint64_t, 256> transitions = [] {
  constexpr struct {
    Utf8State from;
    unsigned first, last;
    Utf8State to;
  } edges[] = {
      {Complete, 0x00, 0x7F, Complete}, {Complete, 0xC2, 0xDF, OneMore},
      {Complete, 0xE0, 0xE0, AfterE0},  {Complete, 0xE1, 0xEC, TwoMore},
      {Complete, 0xED, 0xED, AfterED},  {Complete, 0xEE, 0xEF, TwoMore},
      {Complete, 0xF0, 0xF0, AfterF0},  {Complete, 0xF1, 0xF3, ThreeMore},
      {Complete, 0xF4, 0xF4, AfterF4},  {OneMore, 0x80, 0xBF, Complete},
      {TwoMore, 0x80, 0xBF, OneMore},   {ThreeMore, 0x80, 0xBF, TwoMore},
      {AfterE0, 0xA0, 0xBF, OneMore},   {AfterED, 0x80, 0x9F, OneMore},
      {AfterF0, 0x90, 0xBF, TwoMore},   {AfterF4, 0x80, 0x8F, TwoMore}};
  std::array<uint64_t, 256> rows{};
  for (auto [from, first, last, to] : edges)
    for (unsigned byte = first; byte <= last; ++byte)
      rows[byte] |= uint64_t{to} << from;
  return rows;
}();

/// With llvm::isLegalUTF8String, a non-Latin file takes 2.8 times as long.
bool cfgc::isUtf8(StringRef text) {
  const char *next = findByte<ByteRange{0x80, 0xFF}>(text.begin(), text.end());
  uint64_t state = Complete;
#pragma GCC unroll 4
  for (; next != text.end(); ++next)
    state = transitions[uint8_t(*next)] >> (state & 63);
  return (state & 63) == Complete;
}

size_t cfgc::findInvalidUtf8(StringRef text) {
  const llvm::UTF8 *next = text.bytes_begin();
  if (isUtf8(text) || llvm::isLegalUTF8String(&next, text.bytes_end()))
    return StringRef::npos;
  return next - text.bytes_begin();
}

std::optional<char32_t> cfgc::takeCodePoint(StringRef &text) {
  const llvm::UTF8 *next = text.bytes_begin();
  llvm::UTF32 codePoint = 0;
  if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &codePoint,
                                llvm::strictConversion) != llvm::conversionOK) {
    text = text.drop_front();
    return std::nullopt;
  }
  text = text.drop_front(next - text.bytes_begin());
  return codePoint;
}

char *cfgc::writeCodePoint(char32_t codePoint, char *out) {
  llvm::UTF32 source = codePoint;
  const llvm::UTF32 *from = &source;
  auto *to = reinterpret_cast<llvm::UTF8 *>(out);
  llvm::ConvertUTF32toUTF8(&from, from + 1, &to, to + 4,
                           llvm::lenientConversion);
  return reinterpret_cast<char *>(to);
}

bool cfgc::isInvisible(char32_t codePoint) {
  static constexpr char32_t spaces[] = {0x85,   0xA0,   0x1680, 0x2028,
                                        0x2029, 0x202F, 0x205F, 0x3000};
  return llvm::is_contained(spaces, codePoint) ||
         (codePoint >= 0x2000 && codePoint <= 0x200A) ||
         (codePoint >= 0x80 &&
          llvm::sys::unicode::isFormatting(int(codePoint)));
}

StringRef cfgc::findInvisible(StringRef text) {
  while (!(text = text.drop_while([](char byte) {
            return llvm::isASCII(byte);
          })).empty())
    if (StringRef from = text; isInvisible(takeCodePoint(text).value_or(0)))
      return from.drop_back(text.size());
  return text;
}

StringRef cfgc::trimWhitespace(StringRef text) {
  const char *begin = nullptr, *end = text.end();
  for (StringRef rest = text; !rest.empty();) {
    const char *at = rest.begin();
    if (isInvisible(takeCodePoint(rest).value_or(0)) || llvm::isSpace(*at))
      continue;
    begin = begin ? begin : at;
    end = rest.begin();
  }
  return begin ? StringRef(begin, end - begin) : text.take_back(0);
}

std::string cfgc::makePrintable(StringRef text) {
  namespace unicode = llvm::sys::unicode;
  std::string printable;
  while (true) {
    const char *asciiEnd =
        findByte<ByteRange{0x7F, 0x1F}>(text.begin(), text.end());
    printable.append(text.begin(), asciiEnd);
    text = text.drop_front(asciiEnd - text.begin());
    if (text.empty())
      return printable;
    std::optional<char32_t> codePoint = takeCodePoint(text);
    if (!codePoint)
      printable += formatText("<{:02X}>", uint8_t(*asciiEnd));
    else if (!unicode::isPrintable(int(*codePoint)) ||
             unicode::isFormatting(int(*codePoint)))
      printable += formatText("<U+{:04X}>", uint32_t(*codePoint));
    else
      printable.append(asciiEnd, text.begin());
  }
}

unsigned cfgc::displayWidth(StringRef printable) {
  if (llvm::isASCII(printable))
    return printable.size();
  int width = llvm::sys::unicode::columnWidthUTF8(printable);
  return width < 0 ? printable.size() : width;
}

bool cfgc::isCanonicallyBefore(StringRef left, StringRef right) {
  auto [l, r] =
      std::mismatch(left.begin(), left.end(), right.begin(), right.end());
  if (r == right.end())
    return false;
  return l == left.end() || utf16Rank(*l) < utf16Rank(*r);
}
