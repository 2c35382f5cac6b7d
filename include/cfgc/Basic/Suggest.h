//===- Suggest.h - Finding the name that was meant ------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc {
/// Keeps the candidate that a misspelt name most likely stands for. Letter
/// case and underscores are forgiven first, then typos, then a missing or
/// extra leading or trailing word.
class NameMatcher {
public:
  explicit NameMatcher(StringRef written);

  void consider(StringRef candidate);

  /// Empty if no candidate is close.
  StringRef best() const { return bestCandidate; }

private:
  StringRef written;
  std::string folded;
  StringRef bestCandidate;
  unsigned bestCost = ~0U;
};

/// The nearest of a range of strings, or an empty string.
template <typename Range>
StringRef nearestName(StringRef written, const Range &candidates) {
  NameMatcher matcher(written);
  for (const auto &candidate : candidates)
    matcher.consider(candidate);
  return matcher.best();
}
} // namespace cfgc
