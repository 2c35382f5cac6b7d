//===- Arithmetic.cpp - The operators that compute a value ----------------===//
#include "Collections.h"
#include "Functions/Functions.h"

using namespace cfgc;
using namespace cfgc::cel;

/// Wide enough for any sum, difference or quotient of two integers, and for any
/// timestamp in nanoseconds.
using Wide = __int128;

/// An int, a uint, or the nanoseconds of a duration or a timestamp.
static Wide widen(const Value &value) {
  if (value.is(Kind::Timestamp))
    return Wide(value.asTimestamp().seconds) * Time::nanosPerSecond +
           value.asTimestamp().nanos;
  return value.is(Kind::UInt) ? Wide(value.asUInt()) : value.asInt();
}

static Value failToFit(Kind kind, Heap &heap) {
  return heap.fail("the result does not fit the type {}", nameOf(kind));
}

static Value narrow(Wide number, Kind kind, Heap &heap) {
  if (kind == Kind::Timestamp) {
    Wide nanos = number % Time::nanosPerSecond;
    nanos += nanos < 0 ? Time::nanosPerSecond : 0;
    return makeTimestamp(
        {int64_t((number - nanos) / Time::nanosPerSecond), int32_t(nanos)},
        heap);
  }
  if (kind == Kind::UInt ? number != uint64_t(number)
                         : number != int64_t(number))
    return failToFit(kind, heap);
  return kind == Kind::UInt  ? Value::ofUInt(number)
         : kind == Kind::Int ? Value::ofInt(number)
                             : Value::ofDuration(number);
}

template <Kind Result> static Value add(Arguments args, Heap &heap) {
  return narrow(widen(args[0]) + widen(args[1]), Result, heap);
}

template <Kind Result> static Value subtract(Arguments args, Heap &heap) {
  return narrow(widen(args[0]) - widen(args[1]), Result, heap);
}

static Value multiply(Arguments args, Heap &heap) {
  Wide product = 0;
  if (__builtin_mul_overflow(widen(args[0]), widen(args[1]), &product))
    return failToFit(args[0].kind, heap);
  return narrow(product, args[0].kind, heap);
}

template <typename Operation> static Value divide(Arguments args, Heap &heap) {
  if (args[1].asInt() == 0)
    return heap.fail("division by zero");
  return narrow(Operation()(widen(args[0]), widen(args[1])), args[0].kind,
                heap);
}

static Value negate(Arguments args, Heap &heap) {
  return args[0].is(Kind::Double) ? Value::ofDouble(-args[0].asDouble())
                                  : narrow(-widen(args[0]), Kind::Int, heap);
}

template <typename Operation> static Value onDoubles(Arguments args, Heap &) {
  return Value::ofDouble(Operation()(args[0].asDouble(), args[1].asDouble()));
}

static Value concatenateTexts(Arguments args, Heap &heap) {
  StringRef left = args[0].asText(), right = args[1].asText();
  char *text = heap.allocate<char>(left.size() + right.size());
  llvm::copy(right, llvm::copy(left, text));
  return Value::ofText(args[0].kind, {text, left.size() + right.size()});
}

static Value concatenateLists(Arguments args, Heap &heap) {
  SmallVector<Value> both;
  for (const Value &list : args)
    forEach(list, heap, [&](const Value &element) {
      both.push_back(element);
      return true;
    });
  return makeList(both, heap);
}

ArrayRef<Overload> cel::arithmeticOperators() {
  using enum Kind;
  constexpr Expr::Form infix = Expr::Operator, prefix = Expr::Operator;
  static constexpr Overload table[] = {
      {"+", infix, {Int, Int}, Int, add<Int>},
      {"+", infix, {UInt, UInt}, UInt, add<UInt>},
      {"+", infix, {Double, Double}, Double, onDoubles<std::plus<>>},
      {"+", infix, {String, String}, String, concatenateTexts},
      {"+", infix, {Bytes, Bytes}, Bytes, concatenateTexts},
      {"+", infix, {List, List}, List, concatenateLists},
      {"+", infix, {Duration, Duration}, Duration, add<Duration>},
      {"+", infix, {Timestamp, Duration}, Timestamp, add<Timestamp>},
      {"+", infix, {Duration, Timestamp}, Timestamp, add<Timestamp>},
      {"-", infix, {Int, Int}, Int, subtract<Int>},
      {"-", infix, {UInt, UInt}, UInt, subtract<UInt>},
      {"-", infix, {Double, Double}, Double, onDoubles<std::minus<>>},
      {"-", infix, {Duration, Duration}, Duration, subtract<Duration>},
      {"-", infix, {Timestamp, Duration}, Timestamp, subtract<Timestamp>},
      {"-", infix, {Timestamp, Timestamp}, Duration, subtract<Duration>},
      {"-", prefix, {Int}, Int, negate},
      {"-", prefix, {Double}, Double, negate},
      {"*", infix, {Int, Int}, Int, multiply},
      {"*", infix, {UInt, UInt}, UInt, multiply},
      {"*", infix, {Double, Double}, Double, onDoubles<std::multiplies<>>},
      {"/", infix, {Int, Int}, Int, divide<std::divides<>>},
      {"/", infix, {UInt, UInt}, UInt, divide<std::divides<>>},
      {"/", infix, {Double, Double}, Double, onDoubles<std::divides<>>},
      {"%", infix, {Int, Int}, Int, divide<std::modulus<>>},
      {"%", infix, {UInt, UInt}, UInt, divide<std::modulus<>>}};
  return table;
}
