//===- Times.cpp - The parts of timestamps and durations ------------------===//
#include "Functions/Functions.h"

#include <chrono>

using namespace cfgc;
using namespace cfgc::cel;
namespace chrono = std::chrono;

namespace {
enum class Part : uint8_t {
  FullYear,
  Month,      ///< From 0.
  Date,       ///< From 1.
  DayOfMonth, ///< From 0.
  DayOfWeek,  ///< From 0 for Sunday.
  DayOfYear,  ///< From 0.
  Hours,
  Minutes,
  Seconds,
  Milliseconds
};
} // namespace

static int64_t extract(Part part, Time time) {
  chrono::sys_seconds instant{chrono::seconds(time.seconds)};
  chrono::sys_days day = chrono::floor<chrono::days>(instant);
  chrono::year_month_day date(day);
  chrono::hh_mm_ss clock(instant - day);
  switch (part) {
  case Part::FullYear:
    return int(date.year());
  case Part::Month:
    return unsigned(date.month()) - 1;
  case Part::Date:
    return unsigned(date.day());
  case Part::DayOfMonth:
    return unsigned(date.day()) - 1;
  case Part::DayOfWeek:
    return chrono::weekday(day).c_encoding();
  case Part::DayOfYear:
    return (day - chrono::sys_days(date.year() / 1 / 1)).count();
  case Part::Hours:
    return clock.hours().count();
  case Part::Minutes:
    return clock.minutes().count();
  case Part::Seconds:
    return clock.seconds().count();
  case Part::Milliseconds:
    return time.nanos / 1'000'000;
  }
  llvm_unreachable("every part has a case");
}

static Value partOfTimestamp(Part part, Arguments args, Heap &heap) {
  Time time = args[0].asTimestamp();
  if (StringRef zone = args.size() == 2 ? args[1].asText() : "UTC";
      zone != "UTC") {
    bool hasSign = zone.starts_with("+") || zone.starts_with("-");
    std::optional<int> offset =
        parseUtcOffset((hasSign ? "" : "+") + zone.take_front(7).str());
    if (!offset)
      return heap.fail("cfgc does not support the time zone '{}'; give 'UTC' "
                       "or an offset such as '+02:00'",
                       zone);
    time.seconds += *offset;
  }
  return Value::ofInt(extract(part, time));
}

template <Part Which> static Value ofTimestamp(Arguments args, Heap &heap) {
  return partOfTimestamp(Which, args, heap);
}

/// The whole length of a duration, in a unit of so many seconds.
template <int64_t Unit> static Value ofDuration(Arguments args, Heap &) {
  return Value::ofInt(args[0].asInt() / Time::nanosPerSecond / Unit);
}

/// Unlike the others, this is only what goes beyond whole seconds.
static Value millisecondsOfDuration(Arguments args, Heap &) {
  return Value::ofInt(Time::fromNanos(args[0].asInt()).nanos / 1'000'000);
}

// A timestamp's getters may be given a time zone.
#define TIMESTAMP_GETTER(part)                                                 \
  {"get" #part, Expr::Method, {Timestamp}, Int, ofTimestamp<Part::part>}, {    \
    "get" #part, Expr::Method, {Timestamp, String}, Int,                       \
        ofTimestamp<Part::part>                                                \
  }

ArrayRef<Overload> cel::timeFunctions() {
  using enum Kind;
  constexpr Expr::Form method = Expr::Method;
  static constexpr Overload table[] = {
      TIMESTAMP_GETTER(FullYear),
      TIMESTAMP_GETTER(Month),
      TIMESTAMP_GETTER(Date),
      TIMESTAMP_GETTER(DayOfMonth),
      TIMESTAMP_GETTER(DayOfWeek),
      TIMESTAMP_GETTER(DayOfYear),
      TIMESTAMP_GETTER(Hours),
      {"getHours", method, {Duration}, Int, ofDuration<3600>},
      TIMESTAMP_GETTER(Minutes),
      {"getMinutes", method, {Duration}, Int, ofDuration<60>},
      TIMESTAMP_GETTER(Seconds),
      {"getSeconds", method, {Duration}, Int, ofDuration<1>},
      TIMESTAMP_GETTER(Milliseconds),
      {"getMilliseconds", method, {Duration}, Int, millisecondsOfDuration}};
  return table;
}
