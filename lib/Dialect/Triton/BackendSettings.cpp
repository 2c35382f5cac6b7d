//===- BackendSettings.cpp - The strings that backends parse --------------===//
#include "BackendSettings.h"

#include "cfgc/Basic/Strings.h"

namespace cfgc::dialect::triton {
std::optional<int64_t> parseLeadingInteger(StringRef text) {
  text = text.ltrim();
  bool isNegative = text.consume_front("-");
  if (!isNegative)
    text.consume_front("+");
  StringRef digits = text.take_while(llvm::isDigit);
  if (digits.empty())
    return std::nullopt;
  int64_t value = 0;
  if (!llvm::to_integer(digits, value, 10))
    value = INT64_MAX;
  return isNegative ? -value : value;
}

bool ValueForm::accepts(StringRef text) const {
  if ((words.empty() && number == None) || (mayBeEmpty && text.empty()) ||
      llvm::any_of(words, [&](StringRef word) {
        return ignoresCase ? text.equals_insensitive(word) : text == word;
      }))
    return true;
  if (number != Leading)
    return number == Digits && isDigits(text);
  std::optional<int64_t> value = parseLeadingInteger(text);
  return value && (!largest || (*value >= 0 && value <= largest));
}

std::string ValueForm::describe() const {
  std::vector<std::string> choices;
  if (largest)
    for (int64_t value = 0; value <= *largest; ++value)
      choices.push_back(formatText("'{}'", value));
  else if (number != None)
    choices.emplace_back(number == Digits ? "a number" : "an integer");
  for (StringRef word : words)
    choices.push_back(formatText("'{}'", word));
  return joinWords(choices);
}

const Setting *findSetting(ArrayRef<Setting> settings, StringRef key) {
  const Setting *found = std::ranges::find(settings, key, &Setting::key);
  return found == settings.end() ? nullptr : found;
}

/// How \p form spells what \p text means, or an empty string.
static StringRef translateValue(StringRef text, const ValueForm &form) {
  static constexpr std::pair<StringRef, StringRef> translations[] = {
      {"yes", "true"},          {"no", "false"},
      {"true", "yes"},          {"false", "no"},
      {"sequential", "0"},      {"parallel", "1"},
      {"ORT_SEQUENTIAL", "0"},  {"ORT_PARALLEL", "1"},
      {"EXHAUSTIVE", "0"},      {"HEURISTIC", "1"},
      {"kNextPowerOfTwo", "0"}, {"kSameAsRequested", "1"}};
  for (auto [other, own] : translations)
    if (text.equals_insensitive(other) && form.accepts(own))
      return own;
  return nearestName(text, form.words);
}

void checkSetting(const Setting &setting, ir::Value value, ir::Value entry,
                  const Rule &rule, Severity severity,
                  DiagnosticEngine &diags) {
  StringRef text = value.asString();
  if (isText(value.field()) && !setting.form.accepts(text) &&
      !hasPlaceholder(text))
    diags
        .report(locOr(value, entry), rule, severity,
                "the parameter '{}' must be {}, not '{}'", setting.key,
                setting.form.describe(), text)
        .suggestInPlaceOf(text, translateValue(text, setting.form));
}

Severity gpuSettingSeverity(const Config &config) {
  for (ir::Value group : config.all("instance_group"))
    if (group["kind"].enumName() == "KIND_GPU")
      return Severity::Error;
  return Severity::Warning;
}

static std::string foldName(StringRef name) {
  std::string folded = name.lower();
  llvm::erase_if(folded, [](char c) { return StringRef("_-.").contains(c); });
  return folded;
}

/// Whether at most \p edits turn \p left into \p right. An edit adds, removes
/// or replaces a character, or swaps two neighbours.
static bool isWithinEdits(StringRef left, StringRef right, unsigned edits) {
  size_t common = llvm::mismatch(left, right).first - left.begin();
  left = left.drop_front(common);
  right = right.drop_front(common);
  if (left.empty() || right.empty() || !edits)
    return std::max(left.size(), right.size()) <= edits;
  auto skip = [&](size_t ofLeft, size_t ofRight) {
    return isWithinEdits(left.substr(ofLeft), right.substr(ofRight), edits - 1);
  };
  bool isSwap = left.substr(1, 1) == right.take_front() &&
                right.substr(1, 1) == left.take_front();
  return skip(1, 0) || skip(0, 1) || skip(1, 1) || (isSwap && skip(2, 2));
}

StringRef findNearName(StringRef name, ArrayRef<StringRef> known) {
  constexpr size_t lettersPerEdit = 6;
  std::string folded = foldName(name);
  StringRef nearest;
  unsigned fewest = 3;
  for (StringRef candidate : known) {
    std::string other = foldName(candidate);
    for (unsigned edits = 0;
         edits < fewest && edits <= candidate.size() / lettersPerEdit; ++edits)
      if (isWithinEdits(folded, other, edits)) {
        nearest = candidate;
        fewest = edits;
      }
  }
  return nearest;
}
} // namespace cfgc::dialect::triton
