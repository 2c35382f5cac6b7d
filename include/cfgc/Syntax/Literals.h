//===- Literals.h - The values of protobuf's literals ---------------------===//
#pragma once

#include "cfgc/Syntax/NumberLiterals.h"
#include "cfgc/Syntax/ParseContext.h"

#include <optional>

// Text format and .proto files share these.
namespace cfgc::syntax {
/// Joins the bytes of adjacent string tokens, which are pieces of \p buffer
/// with their quotes, in the arena. Reports a bad escape and returns nothing.
std::optional<StringRef> decodeStrings(ArrayRef<StringRef> tokens,
                                       const SourceBuffer &buffer,
                                       ParseContext context);
} // namespace cfgc::syntax
