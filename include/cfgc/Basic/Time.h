//===- Time.h - Timestamps and durations, and their text ------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <compare>
#include <optional>

namespace cfgc {
/// A `google.protobuf.Timestamp` or `Duration`.
struct Time {
  static constexpr int64_t nanosPerSecond = 1'000'000'000;
  static constexpr int64_t longestDuration = 315'576'000'000; ///< In seconds.

  /// These convert a duration. One of over 292 years has too many nanoseconds.
  static Time fromNanos(int64_t count) {
    return {count / nanosPerSecond, int32_t(count % nanosPerSecond)};
  }
  std::optional<int64_t> toNanos() const;

  auto operator<=>(const Time &) const = default;

  int64_t seconds = 0;
  int32_t nanos = 0;
};

/// Why \p time is not a valid value of the type. It is empty if it is one.
StringRef findTimestampError(Time time);
StringRef findDurationError(Time time);

/// A valid value as ProtoJSON writes it: `2024-01-31T08:00:00Z` or `1.500s`.
std::string formatTimestamp(Time time);
std::string formatDuration(Time time);

/// These read ProtoJSON's forms. The result may be out of range.
std::optional<Time> parseTimestamp(StringRef text);
std::optional<Time> parseDuration(StringRef text);

/// The seconds by which `Z` or `+02:00` is ahead of UTC.
std::optional<int> parseUtcOffset(StringRef text);
} // namespace cfgc
