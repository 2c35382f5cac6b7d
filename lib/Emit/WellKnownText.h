//===- WellKnownText.h - The well-known types that are JSON strings -------===//
#pragma once

#include "cfgc/IR/Message.h"

namespace cfgc::emit {
struct WellKnownText {
  std::string text;
  StringRef error; ///< Why there is no text, if there is none.
};

/// Formats a Timestamp, Duration or FieldMask.
WellKnownText formatWellKnown(ir::Message message);
} // namespace cfgc::emit
