//===- Dot.h - Text in Graphviz files -------------------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::emit {
/// \p text as a quoted DOT string, which shows it as it is.
std::string quoteForDot(StringRef text);
} // namespace cfgc::emit
