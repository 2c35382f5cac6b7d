//===- Unicode.cpp - UTF-8 text, and the order of JSON keys ---------------===//
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace cfgc;

/// A bit for each of the first \p size bytes at \p text, at most 16, that makes
/// it invalid UTF-8. It reads 17 bytes. \p owed has a bit for each byte that
/// must continue a character that began earlier, and is updated for the next
/// 16.
LLVM_ATTRIBUTE_ALWAYS_INLINE static unsigned
findUtf8Errors(const char *text, size_t size, unsigned &owed) {
  unsigned isText = (1U << std::min<size_t>(size, 16)) - 1;
  owed |= (matchBytes<ByteRange{0xC0, 0xFF}>(text) & isText) << 1 |
          (matchBytes<ByteRange{0xE0, 0xFF}>(text) & isText) << 2 |
          (matchBytes<ByteRange{0xF0, 0xFF}>(text) & isText) << 3;
  unsigned errors =
      (owed & 0xFFFF) ^ (matchBytes<ByteRange{0x80, 0xBF}>(text) & isText);
  owed >>= 16;
  // These are overlong forms, surrogates and values beyond U+10FFFF.
  unsigned isBelow90 = matchBytes<ByteRange{0x80, 0x8F}>(text + 1);
  unsigned isBelowA0 = matchBytes<ByteRange{0x80, 0x9F}>(text + 1);
  unsigned isNoCharacter =
      matchBytes<ByteRange{0xC0, 0xC1}, ByteRange{0xF5, 0xFF}>(text) |
      (matchBytes<ByteRange{0xE0, 0xE0}>(text) & isBelowA0) |
      (matchBytes<ByteRange{0xED, 0xED}>(text) & ~isBelowA0) |
      (matchBytes<ByteRange{0xF0, 0xF0}>(text) & isBelow90) |
      (matchBytes<ByteRange{0xF4, 0xF4}>(text) & ~isBelow90);
  return errors | (isNoCharacter & isText);
}

/// With llvm::isLegalUTF8String, a non-Latin file takes three times as long.
bool cfgc::isPaddedUtf8(StringRef text) {
  unsigned errors = 0, owed = 0;
  for (size_t at = 0; at < text.size(); at += 16)
    errors |= findUtf8Errors(text.data() + at, text.size() - at, owed);
  return !errors && !owed;
}

/// The last characters serve as the padding of those before them, and are
/// themselves checked in a copy.
bool cfgc::isUtf8(StringRef text) {
  text = text.drop_front(
      findByte<ByteRange{0x80, 0xFF}>(text.begin(), text.end()) - text.begin());
  if (text.empty())
    return true;
  size_t cut = text.size() - std::min<size_t>(text.size(), 17);
  for (int step = 0; step != 3 && cut && isContinuationByte(text[cut]); ++step)
    --cut;
  char last[2 * readPadding] = {};
  llvm::copy(text.substr(cut), last);
  return isPaddedUtf8(text.take_front(cut)) &&
         isPaddedUtf8({last, text.size() - cut});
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
