//===- Suggest.cpp - Finding the name that was meant ----------------------===//
#include "cfgc/Basic/Suggest.h"
#include "cfgc/Basic/Sort.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace cfgc;

/// Nobody types a longer name.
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

/// Whether a word of \p name starts or ends at \p index, in snake or camel
/// case.
static bool isWordBreak(StringRef name, size_t index) {
  if (index == 0 || index == name.size())
    return true;
  char before = name[index - 1], after = name[index];
  return StringRef("_.").contains(before) || StringRef("_.").contains(after) ||
         (llvm::isLower(before) && llvm::isUpper(after));
}

static bool startsWithWords(StringRef whole, StringRef part) {
  return part.size() >= 3 && whole.starts_with_insensitive(part) &&
         isWordBreak(whole, part.size());
}

/// Whether \p part is the first or last words of \p whole: FP32 of TYPE_FP32.
static bool isWordsOf(StringRef part, StringRef whole) {
  return startsWithWords(whole, part) ||
         (part.size() >= 3 && whole.ends_with_insensitive(part) &&
          isWordBreak(whole, whole.size() - part.size()));
}

/// The length of the longer name, without the words that both start or end
/// with. Those are not a sign of a typo: most fields of a layer end in
/// `_param`.
static size_t measureDifference(StringRef left, StringRef right) {
  size_t start = llvm::mismatch(left, right).first - left.begin();
  while (!isWordBreak(left, start) || !isWordBreak(right, start))
    --start;
  left = left.drop_front(start);
  right = right.drop_front(start);
  size_t end = llvm::mismatch(llvm::reverse(left), llvm::reverse(right)).first -
               left.rbegin();
  while (!isWordBreak(left, left.size() - end) ||
         !isWordBreak(right, right.size() - end))
    --end;
  return std::max(left.size(), right.size()) - end;
}

static bool differsInDigitsOnly(std::string left, std::string right) {
  llvm::erase_if(left, llvm::isDigit);
  llvm::erase_if(right, llvm::isDigit);
  return left == right;
}

NameMatcher::NameMatcher(StringRef written)
    : written(written), folded(fold(written)) {}

bool NameMatcher::consider(StringRef candidate) {
  if (candidate == written || written.size() > longestName)
    return false;
  std::string other = fold(candidate);
  // A name of three letters may have lost one.
  unsigned tolerance =
      std::max(folded.size(), std::min<size_t>(other.size(), 3)) / 3;
  bool isSwap = isTransposition(folded, other);
  unsigned typos = isSwap
                       ? 1
                       : StringRef(folded).edit_distance(
                             other, /*AllowReplacements=*/true, tolerance + 1);
  bool isNear =
      typos <= tolerance &&
      typos <= llvm::divideCeil(measureDifference(written, candidate), 3U);
  bool isRenumbered =
      isNear && typos && !isSwap && differsInDigitsOnly(folded, other);

  // Another digit or word ranks between one typo and two.
  bool hasOtherDigit = isRenumbered && folded.size() == other.size();
  unsigned cost = isNear ? 2 * typos + hasOtherDigit : ~0U;
  if (isWordsOf(written, candidate) || isWordsOf(candidate, written))
    cost = std::min(cost, 3U);
  // Of two that are equally near, `typ` is `type` cut short rather than `top`.
  bool winsTie = !bestCandidate.empty() &&
                 candidate.starts_with_insensitive(written) &&
                 !bestCandidate.starts_with_insensitive(written);
  if (cost > bestCost || (cost == bestCost && !winsTie))
    return false;
  bestCost = cost;
  bestCandidate = candidate;
  bestIsTypo = (isNear && !isRenumbered) || startsWithWords(candidate, written);
  return true;
}

/// Each distinct run of three characters. The ends of the name count as
/// underscores, so that a word is alike wherever it stands.
static SmallVector<uint32_t, 32> trigramsOf(StringRef name) {
  std::string padded = "_" + name.take_front(longestName).lower() + "_";
  SmallVector<uint32_t, 32> trigrams;
  for (size_t at = 0; at + 3 <= padded.size(); ++at)
    trigrams.push_back(uint8_t(padded[at]) << 16 |
                       uint8_t(padded[at + 1]) << 8 | uint8_t(padded[at + 2]));
  sortUnique(trigrams);
  return trigrams;
}

Vocabulary::Vocabulary() {
  constexpr StringRef commonWords =
      "attention audio batch box boxes class conv data decoded decoder "
      "detection embedding encoded encoder feature features hidden ids image "
      "images index info infos input inputs label labels length logits loss "
      "mask norm output outputs pool postprocessed prediction preprocessed "
      "probabilities result score scores shape tensor text token tokens";
  for (StringRef word : llvm::split(commonWords, ' '))
    for (uint32_t trigram : trigramsOf(word))
      usages[trigram].isCommon = true;
}

void Vocabulary::add(StringRef name) {
  for (uint32_t trigram : trigramsOf(name))
    ++usages[trigram].mentions;
}

/// How well the trigrams that set \p name apart from \p other are known from
/// elsewhere: on average, and then in all.
std::pair<double, unsigned> Vocabulary::familiarity(StringRef name,
                                                    StringRef other) const {
  SmallVector<uint32_t, 32> own;
  std::ranges::set_difference(trigramsOf(name), trigramsOf(other),
                              std::back_inserter(own));
  // A name that only lacks a doubled letter has nothing strange about it.
  if (own.empty())
    return {1, 0};
  unsigned sum = 0;
  for (uint32_t trigram : own) {
    Usage usage = usages.lookup(trigram);
    // A second mention may be a copy of the typo, so it counts for less.
    sum += 2 * (usage.mentions > 1) + 3 * usage.isCommon;
  }
  return {double(sum) / double(own.size()), sum};
}

bool Vocabulary::prefers(StringRef name, StringRef other) const {
  return familiarity(name, other) > familiarity(other, name);
}
