//===- Literals.h - The values of CEL's literals --------------------------===//
#pragma once

#include "cfgc/CEL/Value.h"
#include "cfgc/Syntax/ParseContext.h"

// Each takes a token of `buffer`. It reports a mistake and returns nullopt.
namespace cfgc::cel {
/// An int, or with a `u` a uint.
std::optional<Value> decodeInteger(StringRef token, bool isNegative,
                                   const SourceBuffer &buffer,
                                   DiagnosticEngine &diags);

std::optional<Value> decodeDouble(StringRef token, const SourceBuffer &buffer,
                                  DiagnosticEngine &diags);

/// A string, or with a `b` bytes.
std::optional<Value> decodeString(StringRef token, const SourceBuffer &buffer,
                                  syntax::ParseContext context);
} // namespace cfgc::cel
