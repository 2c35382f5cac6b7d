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

/// The eight decimal digits of \p value, one in each byte, the last lowest.
/// Each step divides all parts at once, and moves the quotients up.
inline uint64_t spreadDigits(uint32_t value) {
  uint64_t fours = value + ((uint64_t{1} << 32) - 10000) * (value / 10000);
  uint64_t twos =
      fours + ((1 << 16) - 100) * (fours * 10486 >> 20 & 0x0000007F0000007F);
  return twos + ((1 << 8) - 10) * (twos * 103 >> 10 & 0x000F000F000F000F);
}

char *writeLongUnsigned(uint64_t value, char *out);
} // namespace detail

/// The room that each function below needs. They return the end of the text.
inline constexpr size_t numberRoom = 64;

inline char *writeUnsigned(uint64_t value, char *out) {
  if (value >= powersOfTen[8])
    return detail::writeLongUnsigned(value, out);
  uint64_t digits = llvm::byteswap(detail::spreadDigits(value));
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
} // namespace cfgc
