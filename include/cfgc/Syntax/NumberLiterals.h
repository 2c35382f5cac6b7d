//===- NumberLiterals.h - The values of integers and floats ---------------===//
#pragma once

// The spellings have no sign, are ones that a lexer accepted, and are followed
// by readPadding bytes. Short decimal ones are decoded inline, without a
// loop. With std::from_chars instead, a list of integers takes twice as long
// to compile, and a list of floats 40% longer.
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/LLVM.h"
#include "cfgc/Basic/Numbers.h"

#include <cmath>
#include <optional>

namespace cfgc::syntax {
namespace detail {
/// The value of up to eight decimal digits, by SWAR (SIMD within a register):
/// each multiplication combines neighbouring groups, of one, two and four
/// digits.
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

/// Clinger's fast path: up to 15 digits in all are exact as a double, as is the
/// power of ten, so one division rounds correctly.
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
  return detail::decodeAnyInteger(spelling);
}

/// A float or a decimal integer. Overflow gives infinity, and underflow zero.
LLVM_ATTRIBUTE_ALWAYS_INLINE double decodeFloat(StringRef spelling) {
  size_t size = spelling.size();
  if (size > 15) [[unlikely]]
    return detail::decodeAnyFloat(spelling);
  const char *text = spelling.data();
  unsigned nonDigits =
      ~matchBytes<ByteRange{'0', '9'}>(text) & ((1U << size) - 1);
  if (!nonDigits)
    return double(int64_t(detail::readDigits(text, size)));
  // Predicting that the point comes second lets the digits be read before it
  // is found, which saves 8% on a list of weights.
  if (nonDigits == 2 && text[1] == '.') [[likely]]
    return detail::addDecimals(*text - '0', text + 2, size - 2);
  size_t point = std::countr_zero(nonDigits);
  if ((nonDigits & (nonDigits - 1)) || text[point] != '.')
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
