//===- NumberLiterals.cpp - The values of integers and floats -------------===//
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Syntax/Literals.h"

#include "llvm/Support/Endian.h"

#include <charconv>
#include <cmath>

using namespace cfgc;

/// The value of up to eight decimal digits, without a branch.
static uint64_t readEightDigits(const char *digits, size_t count) {
  uint64_t word = llvm::support::endian::read64le(digits);
  // Two shifts, because one of 64 bits is undefined.
  word = word << (32 - 4 * count) << (32 - 4 * count);
  word = (word & 0x0F0F0F0F0F0F0F0F) * (10 << 8 | 1) >> 8;
  word = (word & 0x00FF00FF00FF00FF) * (100 << 16 | 1) >> 16;
  return (word & 0x0000FFFF0000FFFF) * (uint64_t{10000} << 32 | 1) >> 32;
}

/// The value of up to sixteen decimal digits.
static uint64_t readDigits(const char *digits, size_t count) {
  if (count <= 8)
    return readEightDigits(digits, count);
  return readEightDigits(digits, count - 8) * 100'000'000 +
         readEightDigits(digits + count - 8, 8);
}

std::optional<uint64_t> syntax::decodeInteger(StringRef spelling) {
  if (spelling.size() <= 16 && (spelling[0] != '0' || spelling.size() == 1))
    return readDigits(spelling.data(), spelling.size());
  int base = spelling[0] == '0' ? 8 : 10;
  if (spelling.consume_front_insensitive("0x"))
    base = 16;
  uint64_t value = 0;
  if (std::from_chars(spelling.begin(), spelling.end(), value, base).ec !=
      std::errc())
    return std::nullopt;
  return value;
}

/// Up to 15 digits around a point. They and the power of ten are exact as
/// doubles, so one division rounds rightly.
static std::optional<double> decodePlainDecimal(StringRef spelling) {
  static constexpr uint64_t powers[] = {1,
                                        10,
                                        100,
                                        1000,
                                        10000,
                                        100000,
                                        1000000,
                                        10000000,
                                        100000000,
                                        1000000000,
                                        10000000000,
                                        100000000000,
                                        1000000000000,
                                        10000000000000,
                                        100000000000000,
                                        1000000000000000};
  size_t size = spelling.size();
  if (size > 16)
    return std::nullopt;
  const char *text = spelling.data();
  unsigned others = ~matchBytes<ByteRange{'0', '9'}>(text) & ((1U << size) - 1);
  size_t point = std::countr_zero(others);
  if (!std::has_single_bit(others) || text[point] != '.')
    return std::nullopt;
  size_t decimals = size - point - 1;
  uint64_t digits = readDigits(text, point) * powers[decimals] +
                    readDigits(text + point + 1, decimals);
  return double(int64_t(digits)) / double(int64_t(powers[decimals]));
}

double syntax::decodeFloat(StringRef spelling) {
  if (std::optional<double> plain = decodePlainDecimal(spelling))
    return *plain;
  double value = 0;
  if (std::from_chars(spelling.begin(), spelling.end(), value).ec ==
      std::errc())
    return value;
  // Only strtod tells too large from too small.
  return std::strtod(spelling.str().c_str(), nullptr);
}

std::optional<double> syntax::decodeFloatWord(StringRef word) {
  if (word.equals_insensitive("inf") || word.equals_insensitive("infinity"))
    return std::numeric_limits<double>::infinity();
  if (word.equals_insensitive("nan"))
    return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

float syntax::narrowToFloat(double value) {
  // Halfway from the largest float to infinity, protobuf rounds down.
  if (std::abs(value) == 0x1.ffffffp127) [[unlikely]]
    return float(std::copysign(0x1.fffffep127, value));
  return float(value);
}
