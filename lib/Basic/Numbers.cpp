//===- Numbers.cpp - Numbers as canonical JSON spells them ----------------===//
#include "cfgc/Basic/Numbers.h"

#include <cstring>
#include <fmt/format.h>
#include <utility>

using namespace cfgc;

char *detail::writeLongUnsigned(uint64_t value, char *out) {
  out = writeUnsigned(value / powersOfTen[8], out);
  llvm::support::endian::write64le(out, spreadDigits(value % powersOfTen[8]) |
                                            zeroDigits);
  return out + 8;
}

static int countDigits(uint64_t value) {
  // 1233 / 4096 is just below log10(2).
  int fewest = std::bit_width(value | 1) * 1233 >> 12;
  return fewest + ((value | 1) >= powersOfTen[fewest]);
}

/// Lays out \p significand times ten to the \p exponent, as ECMAScript does.
LLVM_ATTRIBUTE_ALWAYS_INLINE static char *
writeDecimal(bool isNegative, uint64_t significand, int exponent, char *out) {
  *out = '-';
  out += isNegative;
  int count = countDigits(significand);
  int point = count + exponent;
  if (point <= 0 && point > -6) {
    std::memcpy(out, "0.000000", 8);
    return writeUnsigned(significand, out + 2 - point);
  }

  bool isScientific = point <= 0 || point > 21;
  int whole = isScientific ? 1 : point;
  if (whole >= count) {
    std::memset(writeUnsigned(significand, out), '0', 24);
    out += whole;
  } else {
    char *end = writeUnsigned(significand, out + 1);
    // The point sinks in from the front.
    for (int i = 0; i != whole; ++i)
      out[i] = std::exchange(out[i + 1], '.');
    out = end;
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
