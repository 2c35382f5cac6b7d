//===- Suggest.h - Finding the name that was meant ------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/DenseMap.h"

namespace cfgc {
/// Keeps the candidate that a misspelt name most likely stands for. Letter
/// case and underscores are forgiven first, then a typo, then another number or
/// a missing or extra word at either end, then more typos.
class NameMatcher {
public:
  explicit NameMatcher(StringRef written);

  /// Returns whether \p candidate is the best so far.
  bool consider(StringRef candidate);

  /// Empty if no candidate is close.
  StringRef best() const { return bestCandidate; }

  /// Whether the name is best() mistyped or cut short. A name with another
  /// number or word may well be meant, as `conv2` is beside `conv1`.
  bool isTypo() const { return bestIsTypo; }

private:
  StringRef written;
  std::string folded;
  StringRef bestCandidate;
  unsigned bestCost = ~0U;
  bool bestIsTypo = false;
};

/// The nearest of a range of strings, or an empty string.
template <typename Range>
StringRef nearestName(StringRef written, const Range &candidates) {
  NameMatcher matcher(written);
  for (const auto &candidate : candidates)
    matcher.consider(candidate);
  return matcher.best();
}

/// Tells which of two spellings is the typo, where a file itself gives both.
/// The right one tends to have runs of letters that other names have too.
class Vocabulary {
public:
  /// Starts with some words that are common in the names of a model's data.
  Vocabulary();

  /// Call this for each mention of a name, the two in question included.
  void add(StringRef name);

  /// Whether \p name is more familiar than \p other. It is false for a tie.
  bool prefers(StringRef name, StringRef other) const;

private:
  struct Usage {
    unsigned mentions = 0;
    bool isCommon = false;
  };

  std::pair<double, unsigned> familiarity(StringRef name,
                                          StringRef other) const;

  llvm::DenseMap<uint32_t, Usage> usages; ///< By trigram.
};
} // namespace cfgc
