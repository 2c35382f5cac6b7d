//===- Patterns.cpp - The patterns of `matches` ---------------------------===//
#include "Patterns.h"
#include "cfgc/Basic/Format.h"

using namespace cfgc;
using namespace cfgc::cel;

PatternOrError cel::compilePattern(StringRef text, Budget &budget) {
  if (std::optional<regex::RegexError> error =
          regex::findRegexError(text, budget))
    return {.error = formatText(
                "{}: {} in '{}'{}{}",
                error->isCertain ? "RE2 refuses the pattern"
                                 : "versions of RE2 may differ on the pattern",
                error->cause, error->fragment,
                error->advice.empty() ? "" : "; ", error->advice)};
  auto pattern = std::make_unique<regex::CompiledPattern>(text, budget);
  if (budget.isSpent())
    return {.error = "the pattern takes RE2 too long to compile"};
  return {std::move(pattern)};
}
