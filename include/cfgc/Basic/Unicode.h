//===- Unicode.h - UTF-8 text, and the order of JSON keys -----------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <optional>

namespace cfgc {
inline constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

/// The offset of the first byte that is not valid UTF-8, or StringRef::npos.
size_t findInvalidUtf8(StringRef text);
bool isUtf8(StringRef text);
/// The same, for a text that is followed by readPadding bytes.
bool isPaddedUtf8(StringRef text);

/// Takes one character off the front of \p text, which is not empty. Where it
/// starts with invalid UTF-8, takes one byte and returns nullopt.
std::optional<char32_t> takeCodePoint(StringRef &text);

/// Writes up to four bytes and returns their end. A surrogate is encoded like
/// any other code point, which gives invalid UTF-8.
char *writeCodePoint(char32_t codePoint, char *out);

inline bool isContinuationByte(char byte) { return (byte & 0xC0) == 0x80; }

inline size_t countCodePoints(StringRef text) {
  return text.size() - llvm::count_if(text, isContinuationByte);
}

/// Whether \p codePoint lies beyond ASCII and looks like a space or like
/// nothing, as a no-break space and a byte order mark do.
bool isInvisible(char32_t codePoint);

/// The first invisible character of \p text, or the empty piece at its end.
StringRef findInvisible(StringRef text);

/// \p text without ASCII whitespace and invisible characters at either end.
StringRef trimWhitespace(StringRef text);

/// \p text with everything that a terminal would act on or hide written as
/// `<U+001B>` or, for invalid UTF-8, `<FF>`.
std::string makePrintable(StringRef text);

/// How many terminal columns the result of makePrintable takes.
unsigned displayWidth(StringRef printable);

/// Maps a UTF-8 byte so that bytewise order is that of UTF-16 code units, in
/// which U+E000 to U+FFFF come after the surrogate pairs.
inline uint8_t utf16Rank(char byte) {
  auto value = uint8_t(byte);
  return (value & 0xFE) == 0xEE ? value + 0x10 : value;
}

/// The order of keys in canonical JSON (RFC 8785).
bool isCanonicallyBefore(StringRef left, StringRef right);
} // namespace cfgc
