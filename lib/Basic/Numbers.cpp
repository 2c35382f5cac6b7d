//===- Numbers.cpp - Numbers as canonical JSON spells them ----------------===//
#include "cfgc/Basic/Numbers.h"

#include "llvm/Support/Endian.h"

#include <bit>
#include <cstring>
#include <fmt/format.h>

using namespace cfgc;

static constexpr uint64_t zeroDigits = 0x3030303030303030;
static constexpr uint64_t eightDigitLimit = 100'000'000;

/// The eight decimal digits of \p value, one in each byte, the first lowest.
static uint64_t spreadDigits(uint32_t value) {
  uint64_t fours = value / 10000 | uint64_t{value % 10000} << 32;
  uint64_t high = fours * 10486 >> 20 & 0x0000007F0000007F;
  uint64_t twos = (fours - 100 * high) << 16 | high;
  uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
  return (twos - 10 * tens) << 8 | tens;
}

char *cfgc::writeUnsigned(uint64_t value, char *out) {
  using llvm::support::endian::write64le;
  if (value >= eightDigitLimit) {
    out = writeUnsigned(value / eightDigitLimit, out);
    write64le(out, spreadDigits(value % eightDigitLimit) | zeroDigits);
    return out + 8;
  }
  uint64_t digits = spreadDigits(value);
  unsigned leadingZeros = std::countr_zero(digits | uint64_t{1} << 56) / 8;
  write64le(out, (digits | zeroDigits) >> 8 * leadingZeros);
  return out + 8 - leadingZeros;
}

char *cfgc::writeSigned(int64_t value, char *out) {
  *out = '-';
  return writeUnsigned(value < 0 ? -uint64_t(value) : value, out + (value < 0));
}

/// Lays out \p significand times ten to the \p exponent, as ECMAScript does.
static char *writeDecimal(bool isNegative, uint64_t significand, int exponent,
                          char *out) {
  *out = '-';
  out += isNegative;
  // Copies of a fixed size are quicker than exact ones.
  constexpr size_t most = 24;
  char digits[2 * most];
  int count = writeUnsigned(significand, digits) - digits;
  int point = count + exponent;

  if (point <= 0 && point > -6) {
    std::memcpy(out, "0.000000", 8);
    std::memcpy(out + 2 - point, digits, most);
    return out + 2 - point + count;
  }
  bool isScientific = point <= 0 || point > 21;
  int whole = isScientific ? 1 : point;
  std::memcpy(out, digits, most);
  if (whole >= count) {
    std::memset(out + count, '0', most);
    out += whole;
  } else {
    out[whole] = '.';
    std::memcpy(out + whole + 1, digits + whole, most);
    out += count + 1;
  }
  if (!isScientific)
    return out;
  *out++ = 'e';
  *out++ = point > 0 ? '+' : '-';
  return writeUnsigned(std::abs(point - 1), out);
}

char *cfgc::writeDouble(double value, char *out) {
  auto [significand, exponent] = fmt::detail::dragonbox::to_decimal(value);
  return writeDecimal(std::signbit(value), significand, exponent, out);
}

char *cfgc::writeFloat(float value, char *out) {
  // 7.038531e-26 lies so close to halfway between two floats that, rounded to
  // a double first, it gives the upper one. No other shortest spelling does.
  uint32_t magnitude = std::bit_cast<uint32_t>(std::abs(value));
  if (magnitude == 0x15AE43FD) [[unlikely]]
    return writeDecimal(value < 0, 70385307, -33, out);
  if (magnitude == 0x15AE43FE) [[unlikely]]
    return writeDecimal(value < 0, 7038531, -32, out);
  auto [significand, exponent] = fmt::detail::dragonbox::to_decimal(value);
  return writeDecimal(std::signbit(value), significand, exponent, out);
}
