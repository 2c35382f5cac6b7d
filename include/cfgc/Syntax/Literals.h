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

/// The edits that turn all of \p text into the bytes of \p tokens, which are
/// adjacent strings in it without a bad escape.
std::vector<Edit> decodeAsEdits(ArrayRef<StringRef> tokens, StringRef text);

} // namespace cfgc::syntax
