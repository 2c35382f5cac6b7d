//===- UnifiedDiff.h - Comparing two texts line by line -------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::diff {
/// The hunks of a unified diff, without the two lines that name the files. It
/// takes linear time, because it ends after several hundred changed lines and
/// says so.
std::string formatHunks(StringRef oldText, StringRef newText);
} // namespace cfgc::diff
