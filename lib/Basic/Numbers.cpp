//===- Numbers.cpp - Numbers as canonical JSON spells them ----------------===//
#include "cfgc/Basic/Numbers.h"

#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <utility>

using namespace cfgc;

constexpr std::array<uint32_t, 1000> detail::digitTriples = [] {
  std::array<uint32_t, 1000> triples{};
  for (uint32_t value = 0; value != triples.size(); ++value)
    triples[value] = value / 100 << 16 | value / 10 % 10 << 8 | value % 10;
  return triples;
}();

/// Writes the last eight digits of \p value, and returns how many zeros it ends
/// in.
static unsigned writeEightDigits(uint32_t value, char *out) {
  uint64_t digits = detail::spreadDigits(value);
  llvm::support::endian::write64be(out, digits | detail::zeroDigits);
  return unsigned(std::countr_zero(digits)) / 8;
}

char *detail::writeLongUnsigned(uint64_t value, char *out) {
  out = writeUnsigned(value / powersOfTen[8], out);
  writeEightDigits(value % powersOfTen[8], out);
  return out + 8;
}

/// Rounded down; for up to 64.
static unsigned timesLog10Of2(unsigned bits) { return bits * 1233 >> 12; }

static int countDigits(uint64_t value) {
  int fewest = timesLog10Of2(std::bit_width(value | 1));
  return fewest + ((value | 1) >= powersOfTen[fewest]);
}

/// Lays out \p significand times ten to the \p exponent, as ECMAScript does.
static char *writeDecimal(uint64_t significand, int exponent, char *out) {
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

template <typename Real>
LLVM_ATTRIBUTE_NOINLINE static char *writeByDragonbox(Real size, char *out) {
  auto [significand, exponent] = fmt::detail::dragonbox::to_decimal(size);
  return writeDecimal(significand, exponent, out);
}

/// Writes a whole number and eight decimals, without their final zeros.
LLVM_ATTRIBUTE_ALWAYS_INLINE static char *
writeFixed(uint32_t whole, uint32_t decimals, char *out) {
  if (whole < 10)
    *out++ = char('0' + whole);
  else
    out = writeUnsigned(whole, out);
  if (!decimals)
    return out;
  *out = '.';
  return out + 9 - writeEightDigits(decimals, out + 1);
}

static char *writeSign(bool isNegative, char *out) {
  *out = '-';
  return out + isNegative;
}

char *cfgc::writeDouble(double value, char *out) {
  out = writeSign(std::signbit(value), out);
  double size = std::abs(value);
  // No two numbers of 15 digits are the same double, so one that reads back is
  // the shortest.
  if (size >= 1e-6 && size < 1e7)
    if (auto digits = int64_t(size * 1e8 + 0.5); double(digits) / 1e8 == size)
      return writeFixed(digits / powersOfTen[8], digits % powersOfTen[8], out);
  return writeByDragonbox(size, out);
}

/// The shortest digits of \p significand over two to the \p shift, as an
/// integer with \p decimals places. Those are just enough to tell neighbouring
/// floats apart, and few enough that 64 bits hold every product exactly.
static uint32_t findShortestDigits(uint64_t significand, unsigned shift,
                                   unsigned decimals) {
  // In these units the float is `exact`, and its neighbours are 2 * reach away.
  unsigned unit = shift - decimals + 1;
  uint64_t reach = powersOfTen[decimals] >> decimals;
  uint64_t exact = 2 * significand * reach;
  // At most one multiple of ten is in reach. If none is, round half to even.
  uint32_t tens = uint32_t((exact + reach) >> unit) / 10 * 10;
  uint64_t half = (uint64_t{1} << (unit - 1)) - 1 + (exact >> unit & 1);
  auto nearest = uint32_t((exact + half) >> unit);
  // All ones if `tens` is in reach, which is too random for a branch.
  auto isInReach =
      uint32_t(int64_t(exact - reach - (uint64_t{tens} << unit)) >> 63);
  return nearest + ((tens - nearest) & isInReach);
}

LLVM_ATTRIBUTE_NOINLINE static char *writeExtremeFloat(float size, char *out) {
  // 7.038531e-26 lies so close to halfway between two floats that, rounded to
  // a double first, it gives the upper one. No other shortest spelling does.
  if (std::bit_cast<uint32_t>(size) == 0x15AE43FD)
    return writeDecimal(70385307, -33, out);
  if (std::bit_cast<uint32_t>(size) == 0x15AE43FE)
    return writeDecimal(7038531, -32, out);
  return writeByDragonbox(size, out);
}

char *cfgc::writeFloat(float value, char *out) {
  out = writeSign(std::signbit(value), out);
  float size = std::abs(value);
  auto bits = std::bit_cast<uint32_t>(size);
  unsigned shift = 150 - (bits >> 23);
  // From 2^-19 to 2^23, a float is spelled without an exponent.
  if (shift < 1 || shift > 42) [[unlikely]]
    return bits ? writeExtremeFloat(size, out) : writeFixed(0, 0, out);

  unsigned decimals = timesLog10Of2(shift) + 1;
  uint32_t digits =
      findShortestDigits((bits & 0x7FFFFF) | 0x800000, shift, decimals);
  if (size >= 1) {
    auto whole = uint32_t(size);
    return writeFixed(whole,
                      (digits - whole * powersOfTen[decimals]) *
                          powersOfTen[8 - decimals],
                      out);
  }
  // There are at least eight decimals, and a ninth digit can only be a 1.
  char *end = out + 2 + decimals;
  std::memcpy(out, "00000000", 8);
  end[-9] = char('0' + (digits >= powersOfTen[8]));
  out[1] = '.';
  return end - writeEightDigits(digits, end - 8);
}
