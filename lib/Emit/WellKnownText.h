//===- WellKnownText.h - The well-known types that JSON spells as strings -===//
#pragma once

#include "cfgc/IR/Message.h"

namespace cfgc::emit {
struct WellKnownText {
  std::string text;
  StringRef fault; ///< Why there is no text, or empty.
};

/// Spells a Timestamp, Duration or FieldMask.
WellKnownText spellWellKnown(ir::Message message);
} // namespace cfgc::emit
