//===- Backport.h - Getting today's answers from an old RE2 ---------------===//
// The last RE2 that links statically is that of June 2020, with Unicode 13.
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <string>

namespace cfgc::regex {
/// \p pattern, valid or not, without the syntax that RE2 has gained since.
std::string lowerNewSyntax(StringRef pattern);

/// \p pattern with a capture at the end of each branch but the last. This keeps
/// RE2 from merging the branches into a class, by which `a|[aA]` lost its `A`.
std::string separateBranches(StringRef pattern);

/// A class whose end the two rewrites may misjudge, or else an empty text.
StringRef findAmbiguousClass(StringRef pattern);

/// Whether \p pattern has a Unicode class, or may ignore the case of a letter
/// beyond ASCII.
bool mayNeedUnicodeData(StringRef pattern);

/// Whether later versions of Unicode have given a character of \p id another
/// category, script or case.
bool hasChangedInUnicode(StringRef id);
} // namespace cfgc::regex
