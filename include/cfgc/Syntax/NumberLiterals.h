//===- NumberLiterals.h - The values of integers and floats ---------------===//
#pragma once

// The spellings have no sign, are ones that a lexer accepted, and are followed
// by readPadding bytes. The usual ones are decoded inline, without a loop.
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/LLVM.h"
#include "cfgc/Basic/Numbers.h"

#include <cmath>
#include <optional>

namespace cfgc::syntax {
namespace detail {
/// The value of up to eight decimal digits, without a branch.
LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t readEightDigits(const char *digits,
                                                      size_t count) {
  uint64_t word = llvm::support::endian::read64le(digits);
  // Two shifts, because one of 64 bits is undefined.
  word = word << (32 - 4 * count) << (32 - 4 * count);
  word = (word & 0x0F0F0F0F0F0F0F0F) * (10 << 8 | 1) >> 8;
  word = (word & 0x00FF00FF00FF00FF) * (100 << 16 | 1) >> 16;
  return (word & 0x0000FFFF0000FFFF) * (uint64_t{10000} << 32 | 1) >> 32;
}

/// The value of up to sixteen decimal digits.
LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t readDigits(const char *digits,
                                                 size_t count) {
  if (count <= 8) [[likely]]
    return readEightDigits(digits, count);
  return readEightDigits(digits, count - 8) * 100'000'000 +
         readEightDigits(digits + count - 8, 8);
}

/// Up to 15 digits in all are exact as a double, as is the power of ten, so one
/// division rounds rightly.
LLVM_ATTRIBUTE_ALWAYS_INLINE double
addDecimals(uint64_t whole, const char *decimals, size_t count) {
  uint64_t digits = whole * powersOfTen[count] + readDigits(decimals, count);
  return double(int64_t(digits)) / double(int64_t(powersOfTen[count]));
}

std::optional<uint64_t> decodeAnyInteger(StringRef spelling);
double decodeAnyFloat(StringRef spelling);
} // namespace detail

/// A decimal, octal or hexadecimal integer; nothing if it needs over 64 bits.
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<uint64_t>
decodeInteger(StringRef spelling) {
  if (spelling.size() <= 16 && (spelling[0] != '0' || spelling.size() == 1))
      [[likely]]
    return detail::readDigits(spelling.data(), spelling.size());
  if (std::optional<uint64_t> value = detail::decodeAnyInteger(spelling))
    return *value;
  return std::nullopt;
}

/// A float or a decimal integer. Too large is infinity, too small is zero.
LLVM_ATTRIBUTE_ALWAYS_INLINE double decodeFloat(StringRef spelling) {
  size_t size = spelling.size();
  if (size > 15) [[unlikely]]
    return detail::decodeAnyFloat(spelling);
  const char *text = spelling.data();
  unsigned others = ~matchBytes<ByteRange{'0', '9'}>(text) & ((1U << size) - 1);
  if (!others)
    return double(int64_t(detail::readDigits(text, size)));
  // Guessing where the point is lets the digits be read while it is sought.
  if (others == 2 && text[1] == '.') [[likely]]
    return detail::addDecimals(*text - '0', text + 2, size - 2);
  size_t point = std::countr_zero(others);
  if ((others & (others - 1)) || text[point] != '.')
    return detail::decodeAnyFloat(spelling);
  return detail::addDecimals(detail::readDigits(text, point), text + point + 1,
                             size - point - 1);
}

/// `inf`, `infinity` or `nan`, in any letter case.
std::optional<double> decodeFloatWord(StringRef word);

/// Rounds as protobuf does when it stores a double in a `float` field.
inline float narrowToFloat(double value) {
  // Halfway from the largest float to infinity, protobuf rounds down.
  if (std::bit_cast<uint64_t>(value) << 1 ==
      std::bit_cast<uint64_t>(0x1.ffffffp127) << 1) [[unlikely]]
    return float(std::copysign(0x1.fffffep127, value));
  return float(value);
}
} // namespace cfgc::syntax
