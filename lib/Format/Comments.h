//===- Comments.h - Finding comments, and those that tools read -----------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::format {

/// Calls back with each comment of \p text. Unlike the lexer, it finds those
/// within a type URL too, and passes over a line without a `#` at once.
void forEachComment(StringRef text, function_ref<void(StringRef)> onComment);

inline constexpr llvm::StringLiteral directiveMarker = "txtpbfmt:";

/// The `off` of `# txtpbfmt: off`. It is empty for an ordinary comment.
StringRef directiveOf(StringRef comment);

/// Whether \p comment, such as `# cfgc: ignore`, is about the line it is on.
bool isTiedToItsLine(StringRef comment);

} // namespace cfgc::format
