//===- UnifiedDiff.h - Comparing two texts line by line -------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::diff {
/// The hunks of a unified diff, without the two lines that name the files.
/// After \p maxLines changed lines it ends, and says so.
std::string formatHunks(StringRef oldText, StringRef newText,
                        size_t maxLines = SIZE_MAX);
} // namespace cfgc::diff
