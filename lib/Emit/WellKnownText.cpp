//===- WellKnownText.cpp - Formatting times and field masks ---------------===//
#include "WellKnownText.h"
#include "cfgc/Basic/Time.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using emit::WellKnownText;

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
  Time time{message["seconds"].asInt(), int32_t(message["nanos"].asInt())};
  bool isTimestamp = kind == schema::WellKnown::Timestamp;
  StringRef error =
      isTimestamp ? findTimestampError(time) : findDurationError(time);
  if (!error.empty())
    return {"", error};
  return {isTimestamp ? formatTimestamp(time) : formatDuration(time)};
}
