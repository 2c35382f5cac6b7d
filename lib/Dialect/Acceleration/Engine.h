//===- Engine.h - Validating and running one pattern with RE2 -------------===//
#pragma once

#include "Budget.h"

#include "cfgc/Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>

namespace re2 {
class RE2;
} // namespace re2

namespace cfgc::dialect::acceleration {
struct RegexError {
  std::string cause;
  StringRef fragment; ///< A piece of the pattern.
  StringRef advice;   ///< May be empty.
  /// False if today's RE2 may accept the pattern, and cfgc cannot tell.
  bool isCertain = true;
};

/// Why RE2, with the options that TFLite gives it, refuses \p pattern. The
/// answer means nothing once \p budget is spent, here and below.
std::optional<RegexError> findRegexError(StringRef pattern, Budget &budget);

/// The same, but a pattern may compile to any size.
std::optional<RegexError> findSyntaxError(StringRef pattern, Budget &budget);

/// A valid pattern that is ready to be matched.
class CompiledPattern {
public:
  CompiledPattern(StringRef pattern, Budget &budget);
  ~CompiledPattern();

  bool matchesWhole(StringRef text);

private:
  Budget &budget;
  std::unique_ptr<re2::RE2> regex;
  size_t workPerByte = 0;
};
} // namespace cfgc::dialect::acceleration
