//===- Suggest.cpp - Finding the name that was meant ----------------------===//
#include "cfgc/Basic/Suggest.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;

/// Longer text is no name that someone typed.
static constexpr size_t longestName = 256;

static std::string fold(StringRef name) {
  std::string folded;
  for (char c : name.take_front(longestName))
    if (c != '_' && c != '-')
      folded += llvm::toLower(c);
  return folded;
}

/// Whether the two differ by one swap of neighbours, the commonest typo.
static bool isTransposition(StringRef left, StringRef right) {
  if (left.size() != right.size())
    return false;
  size_t at = llvm::mismatch(left, right).first - left.begin();
  return at + 1 < left.size() && left[at] == right[at + 1] &&
         left[at + 1] == right[at] &&
         left.substr(at + 2) == right.substr(at + 2);
}

/// Whether \p part is the first or last words of \p whole: FP32 of TYPE_FP32.
static bool isWordsOf(StringRef part, StringRef whole) {
  if (part.size() < 3 || whole.size() <= part.size())
    return false;
  auto isBreak = [](char c) { return c == '_' || c == '.'; };
  return (whole.starts_with_insensitive(part) && isBreak(whole[part.size()])) ||
         (whole.ends_with_insensitive(part) &&
          isBreak(whole[whole.size() - part.size() - 1]));
}

NameMatcher::NameMatcher(StringRef written)
    : written(written), folded(fold(written)) {}

void NameMatcher::consider(StringRef candidate) {
  if (candidate == written || written.size() > longestName)
    return;
  std::string other = fold(candidate);
  unsigned tolerance = folded.size() / 3;
  unsigned typos = isTransposition(folded, other)
                       ? 1
                       : StringRef(folded).edit_distance(
                             other, /*AllowReplacements=*/true, tolerance + 1);
  // Missing words rank between one typo and two.
  unsigned cost = typos <= tolerance ? 2 * typos : ~0U;
  if (isWordsOf(written, candidate) || isWordsOf(candidate, written))
    cost = std::min(cost, 3U);
  if (cost < bestCost) {
    bestCost = cost;
    bestCandidate = candidate;
  }
}
