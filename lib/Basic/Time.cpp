//===- Time.cpp - Timestamps and durations, and their text ----------------===//
#include "cfgc/Basic/Time.h"
#include "cfgc/Basic/Format.h"
#include "cfgc/Basic/Strings.h"

#include "llvm/Support/CheckedArithmetic.h"

#include <chrono>

using namespace cfgc;

std::optional<int64_t> Time::toNanos() const {
  return llvm::checkedMulAdd<int64_t>(seconds, nanosPerSecond, nanos);
}

/// Takes text that fits \p pattern, in which `0` stands for any digit, off the
/// front of \p text. Returns the value of each run of digits, or none.
static SmallVector<int, 6> takeNumbers(StringRef &text, StringRef pattern) {
  if (text.size() < pattern.size())
    return {};
  SmallVector<int, 6> numbers{0};
  for (auto [wanted, found] : llvm::zip_first(pattern, text)) {
    if (wanted == '0' ? !llvm::isDigit(found) : wanted != found)
      return {};
    if (wanted == '0')
      numbers.back() = 10 * numbers.back() + (found - '0');
    else
      numbers.push_back(0);
  }
  text = text.drop_front(pattern.size());
  return numbers;
}

/// Takes a point and one to nine digits, if there is a point.
static std::optional<int32_t> takeNanos(StringRef &text) {
  if (!text.consume_front("."))
    return 0;
  StringRef digits = takeWhile(text, llvm::isDigit);
  if (digits.empty() || digits.size() > 9)
    return std::nullopt;
  int32_t nanos = 0;
  for (size_t digit = 0; digit != 9; ++digit)
    nanos = 10 * nanos + (digit < digits.size() ? digits[digit] - '0' : 0);
  return nanos;
}

std::optional<int> cfgc::parseUtcOffset(StringRef text) {
  if (text == "Z")
    return 0;
  int sign = text.consume_front("+") ? 1 : text.consume_front("-") ? -1 : 0;
  SmallVector<int, 6> parts = takeNumbers(text, "00:00");
  if (!sign || parts.empty() || !text.empty() || parts[0] > 23 || parts[1] > 59)
    return std::nullopt;
  return sign * (3600 * parts[0] + 60 * parts[1]);
}

static constexpr int64_t secondsAt(std::chrono::sys_days day) {
  return std::chrono::sys_seconds(day).time_since_epoch().count();
}

std::optional<Time> cfgc::parseTimestamp(StringRef text) {
  SmallVector<int, 6> parts = takeNumbers(text, "0000-00-00T00:00:00");
  std::optional<int32_t> nanos = takeNanos(text);
  std::optional<int> offset = parseUtcOffset(text);
  if (parts.empty() || !nanos || !offset)
    return std::nullopt;
  auto date = std::chrono::year(parts[0]) / parts[1] / parts[2];
  if (!date.ok() || parts[3] > 23 || parts[4] > 59 || parts[5] > 59)
    return std::nullopt;
  int sinceMidnight = 3600 * parts[3] + 60 * parts[4] + parts[5];
  return Time{secondsAt(date) + sinceMidnight - *offset, *nanos};
}

std::optional<Time> cfgc::parseDuration(StringRef text) {
  int sign = text.consume_front("-") ? -1 : 1;
  StringRef digits = takeWhile(text, llvm::isDigit);
  std::optional<int32_t> nanos = takeNanos(text);
  if (digits.empty() || !nanos || text != "s")
    return std::nullopt;
  int64_t seconds = 0;
  if (digits.getAsInteger(10, seconds))
    seconds = INT64_MAX;
  return Time{sign * seconds, sign * *nanos};
}

StringRef cfgc::findTimestampError(Time time) {
  using std::chrono::year;
  if (time.seconds < secondsAt(year(1) / 1 / 1) ||
      time.seconds >= secondsAt(year(10000) / 1 / 1))
    return "it lies outside the years 1 to 9999";
  if (time.nanos < 0 || time.nanos >= Time::nanosPerSecond)
    return "'nanos' lies outside 0 to 999999999";
  return "";
}

StringRef cfgc::findDurationError(Time time) {
  auto [seconds, nanos] = time;
  if (seconds < -Time::longestDuration || seconds > Time::longestDuration)
    return "it is longer than 10,000 years";
  if (std::abs(int64_t{nanos}) >= Time::nanosPerSecond)
    return "'nanos' is a whole second or more";
  if ((seconds < 0 && nanos > 0) || (seconds > 0 && nanos < 0))
    return "'seconds' and 'nanos' have different signs";
  return "";
}

/// Formats the fraction of a second with 0, 3, 6 or 9 decimals.
static std::string formatFraction(int32_t nanos) {
  std::string fraction = formatText(".{:09}", nanos);
  while (fraction.ends_with("000"))
    fraction.resize(fraction.size() - 3);
  return nanos ? fraction : "";
}

std::string cfgc::formatTimestamp(Time time) {
  using namespace std::chrono;
  sys_seconds instant{seconds(time.seconds)};
  year_month_day date(floor<days>(instant));
  hh_mm_ss clock(instant - floor<days>(instant));
  return formatText("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", int(date.year()),
                    unsigned(date.month()), unsigned(date.day()),
                    clock.hours().count(), clock.minutes().count(),
                    clock.seconds().count(), formatFraction(time.nanos));
}

std::string cfgc::formatDuration(Time time) {
  auto [seconds, nanos] = time;
  return formatText("{}{}{}s", seconds < 0 || nanos < 0 ? "-" : "",
                    std::abs(seconds), formatFraction(std::abs(nanos)));
}
