//===- Engine.h - Everything that cfgc asks of RE2 ------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace cfgc::dialect::acceleration {
struct RegexError {
  std::string cause;
  StringRef culprit; ///< A piece of the pattern.
  StringRef advice;  ///< May be empty.
};

/// Why RE2, with the options that TFLite gives it, refuses \p pattern.
std::optional<RegexError> findRegexError(StringRef pattern);

/// Which of \p codePoints the valid \p pattern matches, each as a whole text.
std::vector<bool> matchEach(StringRef pattern, ArrayRef<char32_t> codePoints);

inline constexpr uint32_t noMatch = UINT32_MAX;

/// For each id, the index of the first of the valid \p patterns that matches
/// all of it, or noMatch.
std::vector<uint32_t> findFirstMatches(ArrayRef<StringRef> patterns,
                                       ArrayRef<StringRef> ids);
} // namespace cfgc::dialect::acceleration
