//===- Literals.h - The values of protobuf's literals ---------------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

#include <optional>

// Text format and .proto files share these. The spellings have no sign, are
// ones that a lexer accepted, and are followed by readPadding bytes.
namespace cfgc::syntax {
/// A decimal, octal or hexadecimal integer; nothing if it needs over 64 bits.
std::optional<uint64_t> decodeInteger(StringRef spelling);

/// A float or a decimal integer. Too large is infinity, too small is zero.
double decodeFloat(StringRef spelling);

/// `inf`, `infinity` or `nan`, in any letter case.
std::optional<double> decodeFloatWord(StringRef word);

/// Rounds as protobuf does when it stores a double in a `float` field.
float narrowToFloat(double value);

/// Joins the bytes of adjacent string tokens, which are pieces of \p buffer
/// with their quotes, in the arena. Reports a bad escape and gives nothing.
std::optional<StringRef> decodeStrings(ArrayRef<StringRef> tokens,
                                       const SourceBuffer &buffer,
                                       ParseContext context);
} // namespace cfgc::syntax
