//===- JsonStrings.h - Decoding the strings of JSON -----------------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

namespace cfgc::syntax {
/// The bytes that \p body, a piece of \p buffer between two quotes, stands for.
/// Reports a bad escape, a control character or bad UTF-8, and gives nothing.
std::optional<StringRef> decodeJsonString(StringRef body,
                                          const SourceBuffer &buffer,
                                          ParseContext context);
} // namespace cfgc::syntax
