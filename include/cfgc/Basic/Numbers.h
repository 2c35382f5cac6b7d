//===- Numbers.h - Numbers as canonical JSON writes them ------------------===//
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

extern const std::array<uint32_t, 1000> digitTriples;

/// The last eight digits of \p value, which has at most nine: one digit per
/// byte, with the last in the lowest. With std::to_chars in place of these
/// three table lookups, a long list of integers takes 54% longer.
inline uint64_t spreadDigits(uint32_t value) {
  uint32_t thousands = value / 1000, millions = value / 1'000'000;
  return uint64_t{digitTriples[millions]} << 48 |
         uint64_t{digitTriples[thousands - 1000 * millions]} << 24 |
         digitTriples[value - 1000 * thousands];
}

char *writeLongUnsigned(uint64_t value, char *out);
} // namespace detail

/// The size of the buffer that each function below needs. They all return the
/// end of the text.
inline constexpr size_t numberRoom = 64;

inline char *writeUnsigned(uint64_t value, char *out) {
  if (value >= powersOfTen[8])
    return detail::writeLongUnsigned(value, out);
  uint64_t digits = llvm::byteswap(detail::spreadDigits(value));
  unsigned zeroBits = std::countr_zero(digits | uint64_t{1} << 56) & 56;
  llvm::support::endian::write64le(out,
                                   (digits | detail::zeroDigits) >> zeroBits);
  return out + 8 - zeroBits / 8;
}

inline char *writeSigned(int64_t value, char *out) {
  if (value < 0) [[unlikely]]
    *out++ = '-';
  return writeUnsigned(value < 0 ? -uint64_t(value) : value, out);
}

/// Writes the shortest digits that read back as the finite \p value, laid out
/// as RFC 8785 does. A float reads back the way protobuf reads it, through a
/// double.
char *writeFloat(float value, char *out);
char *writeDouble(double value, char *out);
} // namespace cfgc
