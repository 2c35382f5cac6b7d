//===- Unicode.cpp - UTF-8 text, and the order of JSON keys ---------------===//
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Format.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace cfgc;

/// The length of the valid multi-byte character at \p text, or 0. LLVM's
/// check is a call and two table look-ups a character, too slow for whole
/// files of non-Latin text.
static unsigned measureSequence(const char *text, const char *end) {
  auto has = [&](ptrdiff_t index, ByteRange range = {0x80, 0xBF}) {
    return index < end - text && range.contains(text[index]);
  };
  auto lead = uint8_t(*text);
  if (lead < 0xE0)
    return lead >= 0xC2 && has(1) ? 2 : 0;
  // The second byte rules out overlong forms, surrogates and too large values.
  ByteRange second{uint8_t(lead == 0xE0   ? 0xA0
                           : lead == 0xF0 ? 0x90
                                          : 0x80),
                   uint8_t(lead == 0xED   ? 0x9F
                           : lead == 0xF4 ? 0x8F
                                          : 0xBF)};
  if (!has(1, second) || !has(2))
    return 0;
  if (lead < 0xF0)
    return 3;
  return lead <= 0xF4 && has(3) ? 4 : 0;
}

size_t cfgc::findInvalidUtf8(StringRef text) {
  const char *next = text.begin();
  while ((next = findByte<ByteRange{0x80, 0xFF}>(next, text.end())) !=
         text.end()) {
    do {
      unsigned length = measureSequence(next, text.end());
      if (!length)
        return next - text.begin();
      next += length;
    } while (next != text.end() && uint8_t(*next) >= 0x80);
  }
  return StringRef::npos;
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

std::string cfgc::makePrintable(StringRef text) {
  namespace unicode = llvm::sys::unicode;
  std::string printable;
  while (true) {
    const char *plainEnd =
        findByte<ByteRange{0x7F, 0x1F}>(text.begin(), text.end());
    printable.append(text.begin(), plainEnd);
    text = text.drop_front(plainEnd - text.begin());
    if (text.empty())
      return printable;
    std::optional<char32_t> codePoint = takeCodePoint(text);
    if (!codePoint)
      printable += formatText("<{:02X}>", uint8_t(*plainEnd));
    else if (!unicode::isPrintable(int(*codePoint)) ||
             unicode::isFormatting(int(*codePoint)))
      printable += formatText("<U+{:04X}>", uint32_t(*codePoint));
    else
      printable.append(plainEnd, text.begin());
  }
}

unsigned cfgc::displayWidth(StringRef printable) {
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
