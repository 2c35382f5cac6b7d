//===- Numbers.cpp - Numbers as canonical JSON writes them ----------------===//
// A float or double is written with the fewest digits that read back as the
// same value. std::to_chars finds those for any number. Two fast paths serve
// the magnitudes that configs are full of:
//
// - A double is first tried with eight decimals, which nearly all numbers that
//   a person typed fit in.
// - A float between 2^-19 and 2^23 takes the decision of Giulietti's Schubfach
//   algorithm. In that range all products fit in 64 bits, so the algorithm
//   needs neither its table of powers nor its rounding argument.
//
// Take 0.1f, which is 13421773 / 2^27. Floats of that exponent lie 7.5e-9
// apart, so nine decimals tell them apart. In units of 1e-9 the float is
// 100000001.49, and all that is within 3.73 of it rounds to it. That interval
// is less than ten units wide, so it holds at most one multiple of ten. If it
// holds one, as here, that is the shortest: 100000000, or "0.1". Otherwise the
// nearest integer is.
//
// `test-numbers --all-floats` compares every float with std::to_chars.
#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/LLVM.h"

#include <charconv>
#include <cmath>
#include <cstring>

using namespace cfgc;

constexpr std::array<uint32_t, 1000> detail::digitTriples = [] {
  std::array<uint32_t, 1000> triples{};
  for (uint32_t value = 0; value != triples.size(); ++value)
    triples[value] = value / 100 << 16 | value / 10 % 10 << 8 | value % 10;
  return triples;
}();

/// Writes the last eight digits of \p value, and returns the number of trailing
/// zeros among them.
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

/// The general case: the digits of std::to_chars in the layout of ECMAScript.
template <typename Real> static char *writeShortest(Real magnitude, char *out) {
  char *limit = out + numberRoom - 1; // The sign may have taken one byte.
  constexpr Real firstInexactInteger = 2 / std::numeric_limits<Real>::epsilon();
  if (magnitude == 0 ||
      (magnitude >= Real(1e-6) && magnitude < firstInexactInteger))
    return std::to_chars(out, limit, magnitude, std::chars_format::fixed).ptr;

  char *end =
      std::to_chars(out, limit, magnitude, std::chars_format::scientific).ptr;
  if (magnitude > 1 && magnitude < Real(1e21)) {
    // "1.25e+17" becomes "125" and zeros, not the exact digits of `fixed`.
    char *integerEnd = out + 1 + 10 * (end[-2] - '0') + (end[-1] - '0');
    std::fill(std::remove(out, end - 4, '.'), integerEnd, '0');
    return integerEnd;
  }
  // "1e-07" becomes "1e-7".
  return end[-3] == '-' && end[-2] == '0' ? std::shift_left(end - 2, end, 1)
                                          : end;
}

/// Writes an integer and eight decimals, without their trailing zeros.
static char *writeFixed(uint32_t integer, uint32_t decimals, char *out) {
  if (integer < 10)
    *out++ = char('0' + integer);
  else
    out = writeUnsigned(integer, out);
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
  double magnitude = std::abs(value);
  // No two numbers of 15 digits are the same double, so one that reads back is
  // the shortest. Without this, a file with many doubles takes 20% longer.
  if (magnitude >= 1e-6 && magnitude < 1e7)
    if (auto digits = int64_t(magnitude * 1e8 + 0.5);
        double(digits) / 1e8 == magnitude)
      return writeFixed(digits / powersOfTen[8], digits % powersOfTen[8], out);
  return writeShortest(magnitude, out);
}

/// The shortest digits of \p significand / 2^shift, as an integer whose last
/// \p decimals digits follow the decimal point. With std::to_chars in its
/// place, a file of floats takes 75% longer.
static uint32_t findShortestDigits(uint64_t significand, unsigned shift,
                                   unsigned decimals) {
  // These are fixed-point numbers with `point` fractional bits. All that lies
  // within `radius` of `exact` rounds to this float.
  unsigned point = shift - decimals + 1;
  uint64_t radius = powersOfTen[decimals] >> decimals;
  uint64_t exact = 2 * significand * radius;
  // The last multiple of ten that is not above the interval.
  uint32_t tens = uint32_t((exact + radius) >> point) / 10 * 10;
  // The nearest integer, where a tie goes to the even one.
  uint64_t half = (uint64_t{1} << (point - 1)) - 1 + (exact >> point & 1);
  auto nearest = uint32_t((exact + half) >> point);
  // All ones if `tens` lies in the interval. A branch would be unpredictable.
  auto isInside =
      uint32_t(int64_t(exact - radius - (uint64_t{tens} << point)) >> 63);
  return nearest + ((tens - nearest) & isInside);
}

static char *writeExtremeFloat(float magnitude, char *out) {
  // 7.038531e-26 lies so close to halfway between two floats that, rounded to
  // a double first, it gives the upper one. No other shortest spelling does.
  if (std::bit_cast<uint32_t>(magnitude) == 0x15AE43FD)
    return llvm::copy(StringRef("7.0385307e-26"), out);
  if (std::bit_cast<uint32_t>(magnitude) == 0x15AE43FE)
    return llvm::copy(StringRef("7.038531e-26"), out);
  return writeShortest(magnitude, out);
}

char *cfgc::writeFloat(float value, char *out) {
  out = writeSign(std::signbit(value), out);
  float magnitude = std::abs(value);
  // The float is `significand` / 2^shift.
  auto bits = std::bit_cast<uint32_t>(magnitude);
  uint32_t significand = (bits & 0x7FFFFF) | 0x800000;
  unsigned shift = 150 - (bits >> 23);
  if (shift < 1 || shift > 42) [[unlikely]]
    return bits ? writeExtremeFloat(magnitude, out) : writeFixed(0, 0, out);

  // 1233 / 2^12 is just below the decimal logarithm of 2.
  unsigned decimals = (shift * 1233 >> 12) + 1;
  uint32_t digits = findShortestDigits(significand, shift, decimals);
  if (magnitude >= 1) {
    auto integer = uint32_t(magnitude);
    uint32_t fraction = digits - integer * powersOfTen[decimals];
    return writeFixed(integer, fraction * powersOfTen[8 - decimals], out);
  }
  // There are at least eight decimals, and a ninth digit can only be a 1.
  char *end = out + 2 + decimals;
  std::memcpy(out, "00000000", 8);
  end[-9] = char('0' + (digits >= powersOfTen[8]));
  out[1] = '.';
  return end - writeEightDigits(digits, end - 8);
}
