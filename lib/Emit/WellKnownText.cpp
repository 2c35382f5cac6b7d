//===- WellKnownText.cpp - Formatting times and field masks ---------------===//
#include "WellKnownText.h"
#include "cfgc/Basic/Format.h"

#include "llvm/ADT/StringExtras.h"

#include <chrono>

using namespace cfgc;
using emit::WellKnownText;

static constexpr int64_t nanosPerSecond = 1'000'000'000;

/// Formats the fraction of a second with 0, 3, 6 or 9 decimals.
static std::string formatFraction(int64_t nanos) {
  std::string fraction = formatText(".{:09}", nanos);
  while (fraction.ends_with("000"))
    fraction.resize(fraction.size() - 3);
  return nanos ? fraction : "";
}

static WellKnownText formatTimestamp(int64_t count, int64_t nanos) {
  if (count < -62'135'596'800 || count > 253'402'300'799)
    return {.error = "it lies outside the years 1 to 9999"};
  if (nanos < 0 || nanos >= nanosPerSecond)
    return {.error = "'nanos' lies outside 0 to 999999999"};
  using namespace std::chrono;
  sys_seconds time{seconds(count)};
  year_month_day date(floor<days>(time));
  hh_mm_ss clock(time - floor<days>(time));
  return {formatText("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", int(date.year()),
                     unsigned(date.month()), unsigned(date.day()),
                     clock.hours().count(), clock.minutes().count(),
                     clock.seconds().count(), formatFraction(nanos))};
}

static WellKnownText formatDuration(int64_t seconds, int64_t nanos) {
  constexpr int64_t longest = 315'576'000'000;
  if (seconds < -longest || seconds > longest)
    return {.error = "it is longer than 10,000 years"};
  if (std::abs(nanos) >= nanosPerSecond)
    return {.error = "'nanos' is a whole second or more"};
  if ((seconds < 0 && nanos > 0) || (seconds > 0 && nanos < 0))
    return {.error = "'seconds' and 'nanos' have different signs"};
  return {formatText("{}{}{}s", seconds < 0 || nanos < 0 ? "-" : "",
                     std::abs(seconds), formatFraction(std::abs(nanos)))};
}

static WellKnownText formatFieldMask(ir::Values paths) {
  WellKnownText mask;
  llvm::ListSeparator comma(",");
  for (ir::Value path : paths) {
    StringRef name = path.asString();
    for (auto [at, c] : llvm::enumerate(name))
      if (llvm::isUpper(c) || c == ',' ||
          (c == '_' && (at + 1 == name.size() || !llvm::isLower(name[at + 1]))))
        return {.error = "a path would not read back from lowerCamelCase"};
    mask.text += StringRef(comma);
    mask.text += schema::toLowerCamelCase(name);
  }
  return mask;
}

WellKnownText emit::formatWellKnown(ir::Message message) {
  schema::WellKnown kind = message.type().wellKnown;
  if (kind == schema::WellKnown::FieldMask)
    return formatFieldMask(message.all("paths"));
  auto format =
      kind == schema::WellKnown::Timestamp ? formatTimestamp : formatDuration;
  return format(message["seconds"].asInt(), message["nanos"].asInt());
}
