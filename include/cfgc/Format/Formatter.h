//===- Formatter.h - Giving text format its standard layout ---------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

namespace cfgc::format {

/// The text of \p buffer in the layout that docs/formatting.md describes. It is
/// the buffer's own text if nothing changes, and otherwise lives in the
/// context's sources. A new text has been read back, and found to have the same
/// message and the same comments.
///
/// Returns nothing after reporting an error. A `${NAME}` placeholder is not an
/// error here, so the engine is left with that rule suppressed. \p buffer must
/// not be mapped.
std::optional<StringRef> reformat(SourceBuffer &buffer, syntax::ParseContext);

} // namespace cfgc::format
