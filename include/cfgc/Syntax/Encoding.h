//===- Encoding.h - The checks before a text file is parsed ---------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

namespace cfgc::syntax {
/// The text of \p buffer behind any byte order mark, which draws a warning if
/// \p warnsOfMark. Gives nothing, after one error, for a file that is UTF-16 or
/// UTF-32, or is a web page or Git LFS pointer saved in place of the real one.
std::optional<StringRef> checkEncoding(const SourceBuffer &buffer,
                                       DiagnosticEngine &diags,
                                       bool warnsOfMark = true);
} // namespace cfgc::syntax
