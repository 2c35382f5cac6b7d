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

double syntax::detail::decodeAnyFloat(StringRef spelling) {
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
