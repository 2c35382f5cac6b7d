//===- Expectation.h - The `expected-` comments of an input ---------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc::testing {
/// One `expected-SEVERITY[@LOCATION] [COUNT] {{TEXT}}`.
struct Expectation {
  SourceRange directive;
  Severity severity;
  StringRef file;         ///< Empty, with line 0, for anywhere.
  bool isPathEnd = false; ///< Whether `file` is only how the path ends.
  unsigned line = 0;
  unsigned count = 1;
  StringRef text;
};

/// Finds the directives in the comments of \p buffers, and reports the
/// malformed ones under the rule `verify`.
std::vector<Expectation>
findExpectations(ArrayRef<const SourceBuffer *> buffers,
                 DiagnosticEngine &diags);
} // namespace cfgc::testing
