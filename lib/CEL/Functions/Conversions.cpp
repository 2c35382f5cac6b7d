//===- Conversions.cpp - From one type to another -------------------------===//
#include "Functions/Functions.h"
#include "Json.h"
#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Basic/Unicode.h"

#include <charconv>
#include <cmath>

using namespace cfgc;
using namespace cfgc::cel;

static Value failToConvert(const Value &value, Kind kind, Heap &heap) {
  return heap.fail("cannot convert {} to {}", describe(value, heap),
                   nameOf(kind));
}

/// Reads all of a string as a decimal number, which may have a `+`.
template <typename T>
static std::optional<T> parseNumber(const Value &string, Heap &heap) {
  StringRef text = string.asText();
  heap.chargeScan(text);
  if (!text.starts_with("+-"))
    text.consume_front("+");
  T number{};
  auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  // A double that is too small to be held is zero.
  bool isTiny = error == std::errc::result_out_of_range &&
                std::strtod(text.str().c_str(), nullptr) == 0;
  if ((error != std::errc() && !isTiny) || end != text.end())
    return std::nullopt;
  return number;
}

static Value toInt(Arguments args, Heap &heap) {
  const Value &value = args[0];
  std::optional<int64_t> result;
  if (value.is(Kind::String))
    result = parseNumber<int64_t>(value, heap);
  else if (value.is(Kind::Timestamp))
    result = value.asTimestamp().seconds;
  else if (value.is(Kind::Double) && std::abs(value.asDouble()) < 0x1p63)
    result = int64_t(value.asDouble());
  else if (value.is(Kind::Int) || (value.is(Kind::UInt) && value.asInt() >= 0))
    result = value.asInt();
  return result ? Value::ofInt(*result) : failToConvert(value, Kind::Int, heap);
}

static Value toUInt(Arguments args, Heap &heap) {
  const Value &value = args[0];
  std::optional<uint64_t> result;
  if (value.is(Kind::String))
    result = parseNumber<uint64_t>(value, heap);
  else if (value.is(Kind::Double) && value.asDouble() >= 0 &&
           value.asDouble() < 0x1p64)
    result = uint64_t(value.asDouble());
  else if (value.is(Kind::UInt) || (value.is(Kind::Int) && value.asInt() >= 0))
    result = value.asUInt();
  return result ? Value::ofUInt(*result)
                : failToConvert(value, Kind::UInt, heap);
}

static Value toDouble(Arguments args, Heap &heap) {
  const Value &value = args[0];
  if (!value.is(Kind::String))
    return Value::ofDouble(value.is(Kind::Int) ? double(value.asInt())
                                               : double(value.asUInt()));
  std::optional<double> result = parseNumber<double>(value, heap);
  return result ? Value::ofDouble(*result)
                : failToConvert(value, Kind::Double, heap);
}

static Value toBool(Arguments args, Heap &heap) {
  StringRef text = args[0].asText();
  if (llvm::is_contained({"1", "t", "T", "true", "True", "TRUE"}, text))
    return Value::ofBool(true);
  if (llvm::is_contained({"0", "f", "F", "false", "False", "FALSE"}, text))
    return Value::ofBool(false);
  return failToConvert(args[0], Kind::Bool, heap);
}

Value cel::toString(const Value &value, Heap &heap) {
  auto save = [&](StringRef text) { return Value::ofString(heap.save(text)); };
  char digits[numberRoom];
  auto saveDigits = [&](char *end) {
    return save({digits, size_t(end - digits)});
  };
  switch (value.kind) {
  case Kind::Bool:
    return Value::ofString(value.asBool() ? "true" : "false");
  case Kind::Int:
    return saveDigits(writeSigned(value.asInt(), digits));
  case Kind::UInt:
    return saveDigits(writeUnsigned(value.asUInt(), digits));
  case Kind::Double:
    if (double real = value.asDouble(); !std::isfinite(real))
      return Value::ofString(std::isnan(real) ? "NaN"
                             : real < 0       ? "-Infinity"
                                              : "Infinity");
    return saveDigits(writeDouble(value.asDouble(), digits));
  case Kind::Bytes:
    heap.chargeScan(value.asText());
    return isUtf8(value.asText()) ? Value::ofString(value.asText())
                                  : heap.fail("the bytes are not valid UTF-8");
  case Kind::Duration:
    return save(formatDuration(Time::fromNanos(value.asInt())));
  case Kind::Timestamp:
    return save(formatTimestamp(value.asTimestamp()));
  default:
    return value;
  }
}

static Value toText(Arguments args, Heap &heap) {
  return toString(args[0], heap);
}

static Value toBytes(Arguments args, Heap &) {
  return Value::ofText(Kind::Bytes, args[0].asText());
}

Value cel::makeTimestamp(Time time, Heap &heap) {
  StringRef error = findTimestampError(time);
  return error.empty() ? Value::ofTimestamp(time)
                       : heap.fail("the result is no timestamp: {}", error);
}

static Value toTimestamp(Arguments args, Heap &heap) {
  if (args[0].is(Kind::Int))
    return makeTimestamp({args[0].asInt()}, heap);
  std::optional<Time> time = parseTimestamp(args[0].asText());
  return time ? makeTimestamp(*time, heap)
              : heap.fail("'{}' is not a date and time such as "
                          "'2024-01-31T08:00:00Z'",
                          args[0].asText());
}

/// Takes a part such as `1.5h` off \p text, and returns its nanoseconds.
static std::optional<__int128> takeDurationPart(StringRef &text) {
  static constexpr std::pair<StringRef, int64_t> units[] = {
      {"ns", 1},
      {"us", 1000},
      {"\u00B5s", 1000},
      {"\u03BCs", 1000},
      {"ms", 1'000'000},
      {"s", Time::nanosPerSecond},
      {"m", 60 * Time::nanosPerSecond},
      {"h", 3600 * Time::nanosPerSecond}};
  StringRef whole = takeWhile(text, llvm::isDigit), fraction;
  if (text.consume_front("."))
    fraction = takeWhile(text, llvm::isDigit).take_front(18);
  uint64_t count = 0, decimals = 0;
  if ((whole.empty() ? fraction.empty() : whole.getAsInteger(10, count)) ||
      (!fraction.empty() && fraction.getAsInteger(10, decimals)))
    return std::nullopt;
  for (auto [unit, nanos] : units)
    if (text.consume_front(unit))
      return __int128(count) * nanos +
             __int128(decimals) * nanos / powersOfTen[fraction.size()];
  return std::nullopt;
}

static Value toDuration(Arguments args, Heap &heap) {
  StringRef text = args[0].asText();
  heap.charge(text.size());
  int sign = !text.consume_front("+") && text.consume_front("-") ? -1 : 1;
  __int128 total = 0;
  if (text == "0")
    return Value::ofDuration(0);
  do {
    std::optional<__int128> part = takeDurationPart(text);
    if (!part)
      return heap.fail("'{}' is not a duration such as '1h30m' or '0.5s'",
                       args[0].asText());
    if (total += sign **part; total != int64_t(total))
      return heap.fail("a duration is at most 292 years long");
  } while (!text.empty());
  return Value::ofDuration(total);
}

static Value toType(Arguments args, Heap &) {
  return Value::ofText(Kind::Type, typeNameOf(args[0]));
}

static Value identity(Arguments args, Heap &) { return args[0]; }

ArrayRef<Overload> cel::conversionFunctions() {
  using enum Kind;
  constexpr Expr::Form call = Expr::Call;
  static constexpr Overload table[] = {
      {"bool", call, {Bool}, Bool, identity},
      {"bool", call, {String}, Bool, toBool},
      {"bytes", call, {Bytes}, Bytes, identity},
      {"bytes", call, {String}, Bytes, toBytes},
      {"double", call, {Double}, Double, identity},
      {"double", call, {Int}, Double, toDouble},
      {"double", call, {UInt}, Double, toDouble},
      {"double", call, {String}, Double, toDouble},
      {"duration", call, {Duration}, Duration, identity},
      {"duration", call, {String}, Duration, toDuration},
      {"dyn", call, {Dyn}, Dyn, identity},
      {"int", call, {Int}, Int, toInt},
      {"int", call, {UInt}, Int, toInt},
      {"int", call, {Double}, Int, toInt},
      {"int", call, {String}, Int, toInt},
      {"int", call, {Timestamp}, Int, toInt},
      {"string", call, {String}, String, identity},
      {"string", call, {Bool}, String, toText},
      {"string", call, {Int}, String, toText},
      {"string", call, {UInt}, String, toText},
      {"string", call, {Double}, String, toText},
      {"string", call, {Bytes}, String, toText},
      {"string", call, {Duration}, String, toText},
      {"string", call, {Timestamp}, String, toText},
      {"timestamp", call, {Timestamp}, Timestamp, identity},
      {"timestamp", call, {Int}, Timestamp, toTimestamp},
      {"timestamp", call, {String}, Timestamp, toTimestamp},
      {"type", call, {Dyn}, Kind::Type, toType},
      {"uint", call, {UInt}, UInt, identity},
      {"uint", call, {Int}, UInt, toUInt},
      {"uint", call, {Double}, UInt, toUInt},
      {"uint", call, {String}, UInt, toUInt}};
  return table;
}
