//===- JsonWellKnown.cpp - The messages that JSON writes as a string ------===//
#include "cfgc/Basic/Strings.h"
#include "cfgc/Sema/JsonScalars.h"

#include "llvm/ADT/StringExtras.h"

#include <chrono>

using namespace cfgc;
using namespace cfgc::sema;
using schema::MessageType;
using syntax::Node;
using syntax::NodeKind;

namespace {
struct Time {
  int64_t seconds;
  int32_t nanos;
};
} // namespace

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

/// The seconds by which `Z` or `+02:00` is ahead of UTC.
static std::optional<int> parseOffset(StringRef text) {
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

static std::optional<Time> parseTimestamp(StringRef text) {
  SmallVector<int, 6> parts = takeNumbers(text, "0000-00-00T00:00:00");
  std::optional<int32_t> nanos = takeNanos(text);
  std::optional<int> offset = parseOffset(text);
  if (parts.empty() || !nanos || !offset)
    return std::nullopt;
  auto date = std::chrono::year(parts[0]) / parts[1] / parts[2];
  if (!date.ok() || parts[3] > 23 || parts[4] > 59 || parts[5] > 59)
    return std::nullopt;
  int sinceMidnight = 3600 * parts[3] + 60 * parts[4] + parts[5];
  return Time{secondsAt(date) + sinceMidnight - *offset, *nanos};
}

static std::optional<Time> parseDuration(StringRef text) {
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

static StringRef stringOf(const Node &node) {
  return node.kind == NodeKind::String ? node.text() : "";
}

void JsonScalarBinder::addTime(int64_t seconds, int32_t nanos, const Node &node,
                               const MessageType &type) {
  builder.addNumber(*type.find("nanos"), node.loc(), int64_t(nanos));
  builder.addNumber(*type.find("seconds"), node.loc(), seconds);
}

void JsonScalarBinder::bindTimestamp(const Node &node,
                                     const MessageType &type) {
  using std::chrono::year;
  std::optional<Time> time = parseTimestamp(stringOf(node));
  if (!time)
    reportJsonMismatch(node, "a Timestamp",
                       "a date and time such as \"2024-01-31T08:00:00Z\"",
                       diags);
  else if (time->seconds < secondsAt(year(1) / 1 / 1) ||
           time->seconds >= secondsAt(year(10000) / 1 / 1))
    diags.report(node.valueRange, rule::OutOfRange,
                 "a Timestamp lies in the years 1 to 9999, in UTC");
  else
    addTime(time->seconds, time->nanos, node, type);
}

void JsonScalarBinder::bindDuration(const Node &node, const MessageType &type) {
  constexpr int64_t longest = 315'576'000'000;
  std::optional<Time> time = parseDuration(stringOf(node));
  if (!time)
    reportJsonMismatch(node, "a Duration", "seconds such as \"1.5s\"", diags);
  else if (std::abs(time->seconds) > longest)
    diags.report(node.valueRange, rule::OutOfRange,
                 "a Duration is at most {} seconds long", longest);
  else
    addTime(time->seconds, time->nanos, node, type);
}

void JsonScalarBinder::bindFieldMask(const Node &node,
                                     const MessageType &type) {
  if (node.kind != NodeKind::String || node.text().contains('_')) {
    reportJsonMismatch(node, "a FieldMask",
                       "paths in lowerCamelCase such as \"maxSize,part.name\"",
                       diags);
    return;
  }
  if (node.text().empty())
    return;
  for (StringRef path : llvm::split(node.text(), ',')) {
    std::string names;
    for (char letter : path) {
      if (llvm::isUpper(letter))
        names += '_';
      names += llvm::toLower(letter);
    }
    builder.addString(type.fields[0], node.loc(), arena.save(names));
  }
}
