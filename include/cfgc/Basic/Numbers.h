//===- Numbers.h - Numbers as canonical JSON spells them ------------------===//
#pragma once

#include "llvm/Support/Endian.h"

#include <array>
#include <bit>

namespace cfgc {
inline constexpr std::array<uint64_t, 20> powersOfTen = [] {
  std::array<uint64_t, 20> powers{1};
  for (size_t i = 1; i != powers.size(); ++i)
    powers[i] = 10 * powers[i - 1];
  return powers;
}();

namespace detail {
inline constexpr uint64_t zeroDigits = 0x3030303030303030;

/// The eight decimal digits of \p value, one in each byte, the first lowest.
inline uint64_t spreadDigits(uint32_t value) {
  uint64_t fours = value / 10000 | uint64_t{value % 10000} << 32;
  uint64_t high = fours * 10486 >> 20 & 0x0000007F0000007F;
  uint64_t twos = (fours - 100 * high) << 16 | high;
  uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
  return (twos - 10 * tens) << 8 | tens;
}

char *writeLongUnsigned(uint64_t value, char *out);
} // namespace detail

/// The room that each function below needs. They return the end of the text.
inline constexpr size_t numberRoom = 64;

inline char *writeUnsigned(uint64_t value, char *out) {
  if (value >= powersOfTen[8])
    return detail::writeLongUnsigned(value, out);
  uint64_t digits = detail::spreadDigits(value);
  unsigned leadingZeros = std::countr_zero(digits | uint64_t{1} << 56) / 8;
  llvm::support::endian::write64le(out, (digits | detail::zeroDigits) >>
                                            8 * leadingZeros);
  return out + 8 - leadingZeros;
}

inline char *writeSigned(int64_t value, char *out) {
  *out = '-';
  return writeUnsigned(value < 0 ? -uint64_t(value) : value, out + (value < 0));
}

/// The shortest digits that read back as the finite \p value, laid out as RFC
/// 8785 does. A float reads back the way protobuf reads it, through a double.
char *writeFloat(float value, char *out);
char *writeDouble(double value, char *out);

/// A `float` as it was typed, with at most six digits. A float tells all those
/// apart, so they are its shortest digits, and it can be printed without ever
/// being converted.
struct ShortDecimal {
  /// Whether `digits` over ten to the `decimals` is one, and is spelled without
  /// an exponent. \p decimals is below 16.
  static bool holds(uint64_t digits, size_t decimals) {
    return digits < powersOfTen[6] &&
           digits * powersOfTen[6] >= powersOfTen[decimals];
  }

  float value() const {
    auto size = float(double(digits) / double(int64_t(powersOfTen[decimals])));
    return std::bit_cast<float>(std::bit_cast<uint32_t>(size) |
                                uint32_t{isNegative} << 31);
  }

  uint32_t digits : 24;
  uint32_t decimals : 7;
  uint32_t isNegative : 1;
};

/// As writeFloat of its value.
inline char *writeShortDecimal(ShortDecimal number, char *out) {
  using llvm::support::endian::write64le;
  *out = '-';
  out += number.isNegative;
  uint64_t digits = detail::spreadDigits(number.digits);
  int leadingZeros = std::countr_zero(digits) / 8;
  int count = 8 - leadingZeros - std::countl_zero(digits) / 8;
  int point = 8 - leadingZeros - int(number.decimals);
  uint64_t text = (digits | detail::zeroDigits) >> 8 * leadingZeros;
  if (point <= 0) {
    std::memcpy(out, "0.000000", 8);
    write64le(out + 2 - point, text);
    return out + 2 - point + count;
  }
  write64le(out, text);
  out[point] = '.';
  write64le(out + point + 1, text >> 8 * point);
  return out + (point < count ? count + 1 : point);
}
} // namespace cfgc
