//===- Verify.h - Holding diagnostics to `expected-` comments -------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc::testing {
/// Pairs \p diagnostics with the directives in the comments of \p buffers,
/// which are unedited ones of \p sources. Returns an error of the rule `verify`
/// for each leftover, and every diagnostic of the rules `usage` and `io` as it
/// is.
std::vector<Diagnostic> verify(std::vector<Diagnostic> diagnostics,
                               ArrayRef<const SourceBuffer *> buffers,
                               SourceManager &sources);
} // namespace cfgc::testing
