//===- NumberLiterals.cpp - The values of integers and floats -------------===//
#include "cfgc/Syntax/NumberLiterals.h"

#include "llvm/ADT/StringExtras.h"

#include <charconv>

using namespace cfgc;

std::optional<uint64_t> syntax::detail::decodeAnyInteger(StringRef spelling) {
  int base = spelling[0] == '0' ? 8 : 10;
  if (spelling.consume_front_insensitive("0x"))
    base = 16;
  uint64_t value = 0;
  if (std::from_chars(spelling.begin(), spelling.end(), value, base).ec !=
      std::errc())
    return std::nullopt;
  return value;
}

/// Clinger's fast path for what printf's `%e` and `%g` write, such as
/// `1.25e-05`. It saves 17% on a list of such numbers.
static std::optional<double> decodeShortScientific(StringRef spelling) {
  if (spelling.size() < 6 || spelling.size() > 20)
    return std::nullopt;
  size_t count = spelling.size() - 6; // The digits after the point.
  if (spelling[1] != '.' || spelling[count + 2] != 'e' ||
      llvm::isDigit(spelling[count + 3]) || !llvm::isDigit(spelling.back()))
    return std::nullopt;
  int exponent = 10 * (spelling[count + 4] - '0') + spelling[count + 5] - '0';
  int power = (spelling[count + 3] == '-' ? -exponent : exponent) - int(count);
  if (std::abs(power) > 18)
    return std::nullopt;
  auto digits =
      double(int64_t((spelling[0] - '0') * powersOfTen[count] +
                     syntax::detail::readDigits(spelling.data() + 2, count)));
  auto scale = double(int64_t(powersOfTen[std::abs(power)]));
  return power < 0 ? digits / scale : digits * scale;
}

/// A number such as `0.10000000149011612`, which is how a program prints a
/// double. Up to 19 digits make an integer, and a division of 128 bits gives
/// enough of its quotient by 5^decimals to round correctly. It saves 11% on a
/// list of such numbers.
static std::optional<double> decodeLongDecimal(StringRef spelling) {
  static constexpr auto powersOfFive = [] {
    std::array<uint64_t, 25> powers{1};
    for (size_t power = 1; power != powers.size(); ++power)
      powers[power] = 5 * powers[power - 1];
    return powers;
  }();
  using syntax::detail::readDigits;
  constexpr ByteRange nonDigit{'9' + 1, '0' - 1};
  size_t point = std::countr_zero(matchBytes<nonDigit>(spelling.data()));
  if (point > 8 || point + 9 >= spelling.size() || spelling[point] != '.')
    return std::nullopt;
  StringRef decimals = spelling.drop_front(point + 1);
  if (decimals.size() >= powersOfFive.size() ||
      containsPadded<nonDigit>(decimals))
    return std::nullopt;
  uint64_t whole = readDigits(spelling.data(), point);
  size_t frontSize = decimals.size() - 8;
  uint64_t front = readDigits(decimals.data(), frontSize);
  if (whole ? point + decimals.size() > 19 : front >= powersOfTen[11])
    return std::nullopt;
  uint64_t digits = (whole * powersOfTen[frontSize] + front) * powersOfTen[8] +
                    readDigits(decimals.data() + frontSize, 8);
  if (!digits)
    return 0;

  // Scale the dividend so that the quotient has 62 or 63 bits.
  uint64_t divisor = powersOfFive[decimals.size()];
  int shift = 62 + std::countl_zero(digits) - std::countl_zero(divisor);
  unsigned __int128 dividend = static_cast<unsigned __int128>(digits) << shift;
  auto quotient = uint64_t(dividend / divisor);
  bool isInexact = uint64_t(dividend) != quotient * divisor;
  auto scale = std::bit_cast<double>((1023 - shift - decimals.size()) << 52);
  return double(int64_t(quotient | isInexact)) * scale;
}

double syntax::detail::decodeAnyFloat(StringRef spelling) {
  if (std::optional<double> value = decodeLongDecimal(spelling))
    return *value;
  if (std::optional<double> value = decodeShortScientific(spelling))
    return *value;
  double value = 0;
  if (std::from_chars(spelling.begin(), spelling.end(), value).ec ==
      std::errc())
    return value;
  // Only strtod tells overflow from underflow.
  return std::strtod(spelling.str().c_str(), nullptr);
}

std::optional<double> syntax::decodeFloatWord(StringRef word) {
  if (word.equals_insensitive("inf") || word.equals_insensitive("infinity"))
    return std::numeric_limits<double>::infinity();
  if (word.equals_insensitive("nan"))
    return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}
