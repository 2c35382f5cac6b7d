//===- Engine.h - Validating and running one pattern with RE2 -------------===//
#pragma once

#include "cfgc/Basic/Budget.h"
#include "cfgc/Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>

namespace re2 {
class RE2;
} // namespace re2

namespace cfgc::regex {
struct RegexError {
  std::string cause;
  StringRef fragment; ///< A piece of the pattern.
  StringRef advice;   ///< May be empty.
  /// False if today's RE2 may accept the pattern, and cfgc cannot tell.
  bool isCertain = true;
  bool isLookaround = false; ///< Or another of Perl's groups.
};

/// Why RE2, with its default options, refuses \p pattern. The
/// answer means nothing once \p budget is spent, here and below.
std::optional<RegexError> findRegexError(StringRef pattern, Budget &budget);

/// The same, but a pattern may compile to any size.
std::optional<RegexError> findSyntaxError(StringRef pattern, Budget &budget);

/// A valid pattern that is ready to be matched.
class CompiledPattern {
public:
  CompiledPattern(StringRef pattern, Budget &budget);
  ~CompiledPattern();

  bool matchesWhole(StringRef text, Budget &budget) const;

  /// Whether a part of \p text matches. Threads may share a pattern for this.
  bool occursIn(StringRef text) const;
  /// The work of one search in \p text, if RE2 has to do without its DFA.
  size_t workOfSearch(StringRef text) const;

private:
  std::unique_ptr<re2::RE2> regex;
  size_t workPerByte = 0;
};
} // namespace cfgc::regex
