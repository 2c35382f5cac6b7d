//===- NumberLiterals.cpp - The values of integers and floats -------------===//
#include "cfgc/Syntax/NumberLiterals.h"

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

double syntax::detail::decodeAnyFloat(StringRef spelling) {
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
