//===- Patterns.h - The patterns of `matches` -----------------------------===//
#pragma once

#include "cfgc/Regex/Engine.h"

namespace cfgc::cel {
struct PatternOrError {
  std::unique_ptr<regex::CompiledPattern> pattern;
  std::string error; ///< Why there is no pattern, if there is none.
};

PatternOrError compilePattern(StringRef text, Budget &budget);
} // namespace cfgc::cel
