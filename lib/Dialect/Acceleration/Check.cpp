//===- Check.cpp - Finding the rules of a list that do nothing ------------===//
#include "Acceleration.h"
#include "Fixer.h"
#include "Shadowing.h"

#include "cfgc/Basic/Repeats.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/SyntaxError.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;

namespace cfgc::dialect::acceleration {
namespace {
/// Gives each entry at most one diagnostic. Every check returns whether it
/// applies, even when its warning is turned off.
class Checker {
public:
  explicit Checker(const sema::Context &context)
      : context(context), diags(context.diags) {}

  void checkUniqueness(ir::Values rules);
  void checkAll(ir::Message config);

private:
  SourceRange rangeOf(const Text &text) const {
    return text.rangeOf(text.text, diags.sources());
  }
  Fixer fixerOf(DiagnosticBuilder diagnostic, const Entry &entry) const {
    return {diagnostic, entry, diags.sources()};
  }

  bool checkComment(const Entry &entry);
  bool checkWhitespace(const Entry &entry);
  bool checkDash(const Entry &entry);
  bool checkDuplicate(const Entry &entry, const Entry &first);
  void reportShadowed(const Entry &entry, ArrayRef<uint32_t> shadowing);
  void reportUnsearched(const Entry &entry, ShadowFinder::Verdict verdict);
  void checkValue(const Entry &entry, bool expectsNumber);

  const sema::Context &context;
  DiagnosticEngine &diags;
  std::vector<Entry> entries;
};
} // namespace

static bool mostValuesAreNumbers(ArrayRef<Entry> entries) {
  ptrdiff_t lead = 0;
  for (const Entry &entry : entries)
    if (!entry.value.text.empty())
      lead += isDigits(entry.value.text) ? 1 : -1;
  return lead > 0;
}

static bool decideAlike(const Entry &left, const Entry &right) {
  return left.denies == right.denies &&
         (left.denies || left.value.text == right.value.text);
}

static std::string describeDecision(const Entry &entry) {
  if (entry.denies)
    return "denied";
  return entry.value.text.empty()
             ? "allowed"
             : formatText("allowed with the value '{}'", entry.value.text);
}

bool Checker::checkComment(const Entry &entry) {
  const Text &pattern = entry.pattern;
  if (!entry.denies && pattern.text.starts_with("//")) {
    DiagnosticBuilder diagnostic = diags.report(
        pattern.rangeOf(pattern.text.take_front(2), diags.sources()),
        rule::FalseComment,
        "TFLite reads this line as a rule; a comment starts with '#'");
    fixerOf(diagnostic, entry).markAsComment();
    return true;
  }
  for (const Text *text : {&pattern, &entry.value}) {
    size_t space = std::min(text->text.find(" #"), text->text.find("\t#"));
    if (space == StringRef::npos)
      continue;
    bool isInPattern = text == &pattern;
    DiagnosticBuilder diagnostic = diags.report(
        text->rangeOf(text->text.substr(space + 1), diags.sources()),
        rule::FalseComment,
        "TFLite reads this as part of the {}; a comment needs a line of its "
        "own",
        isInPattern ? "pattern" : "value");
    fixerOf(diagnostic, entry)
        .moveCommentUp(space + 1 + (isInPattern ? 0 : pattern.text.size() + 1));
    return true;
  }
  return false;
}

bool Checker::checkWhitespace(const Entry &entry) {
  StringRef pattern = entry.pattern.text;
  if (pattern.empty()) {
    diags.report(entry.pattern.loc, rule::EmptyPattern,
                 "the pattern is empty, so it matches no test id");
    return true;
  }
  // A lone CR has a warning of its own.
  constexpr StringRef whitespace = " \t\v\f";
  StringRef found = pattern.drop_back(pattern.ltrim(whitespace).size());
  if (found.empty())
    found = pattern.substr(pattern.rtrim(whitespace).size());
  if (found.empty())
    found = findInvisible(pattern);
  if (found.empty())
    return false;
  bool isFirst = found.begin() == pattern.begin();
  bool isLast = found.end() == pattern.end();
  DiagnosticBuilder diagnostic = diags.report(
      entry.pattern.rangeOf(found, diags.sources()), rule::Whitespace,
      "the pattern {} {}, {}",
      isFirst  ? "starts with"
      : isLast ? "ends with"
               : "holds",
      llvm::isASCII(found) ? "whitespace" : syntax::describeCharacter(found),
      isFirst || isLast ? "so it matches no test id" : "which no test id has");
  fixerOf(diagnostic, entry).removeWhitespace();
  return true;
}

bool Checker::checkDash(const Entry &entry) {
  StringRef dash = leadingDashOf(entry.pattern.text);
  if (dash.empty() || entry.denies)
    return false;
  DiagnosticBuilder diagnostic =
      diags.report(entry.pattern.rangeOf(dash, diags.sources()), rule::Dash,
                   "the line starts with {}, so it denies nothing",
                   syntax::describeCharacter(dash));
  fixerOf(diagnostic, entry).replaceDash();
  return true;
}

bool Checker::checkDuplicate(const Entry &entry, const Entry &first) {
  if (&first == &entry)
    return false;
  bool isAlike = decideAlike(entry, first);
  if (DiagnosticBuilder diagnostic = diags.report(
          rangeOf(entry.pattern), rule::Duplicate,
          "the rule never decides: an earlier one has the same pattern{}",
          isAlike ? "" : ", and another result or value")) {
    diagnostic.note(rangeOf(first.pattern), "its ids are {} here",
                    describeDecision(first));
    fixerOf(diagnostic, entry).removeLine(/*isSafe=*/isAlike);
  }
  return true;
}

void Checker::reportShadowed(const Entry &entry, ArrayRef<uint32_t> shadowing) {
  SourceRange range = rangeOf(entry.pattern);
  if (shadowing.empty()) {
    diags.report(range, rule::Shadowed,
                 "the rule never decides: no test id can match its pattern");
    return;
  }
  // Those that decide otherwise come first: they are why the order matters.
  auto shown = llvm::to_vector(shadowing);
  auto differs = [&](uint32_t index) {
    return !decideAlike(entry, entries[index]);
  };
  std::stable_partition(shown.begin(), shown.end(), differs);
  shown.truncate(std::min<size_t>(shown.size(), 3));

  bool isAlone = shadowing.size() == 1;
  DiagnosticBuilder diagnostic =
      diags.report(range, rule::Shadowed,
                   "the rule never decides: {} every id that it matches{}",
                   isAlone ? "an earlier one takes" : "earlier ones take",
                   !differs(shown[0]) ? ""
                   : isAlone          ? ", with another result or value"
                                      : ", some with another result or value");
  if (!differs(shown[0]))
    fixerOf(diagnostic, entry).removeLine(/*isSafe=*/false);
  llvm::sort(shown);
  for (uint32_t index : shown)
    diagnostic.note(rangeOf(entries[index].pattern), "{} ids are {} here",
                    isAlone ? "its" : "some of its",
                    describeDecision(entries[index]));
}

void Checker::reportUnsearched(const Entry &entry,
                               ShadowFinder::Verdict verdict) {
  if (diags.isEnabled(rule::Shadowed) && entry.pattern.loc)
    diags.reportRecurring(
        rangeOf(entry.pattern), rule::Shadowed, Severity::Note, "{}",
        verdict == ShadowFinder::Verdict::TooHard
            ? "not checked whether earlier rules shadow this one, since the "
              "search passed its limit"
            : "not checked whether this rule shadows others or is shadowed, "
              "since the search does not know all of its syntax");
}

void Checker::checkValue(const Entry &entry, bool expectsNumber) {
  StringRef value = entry.value.text;
  if (value.empty())
    return;
  if (entry.denies) {
    DiagnosticBuilder diagnostic =
        diags.report(rangeOf(entry.value), rule::DenyValue,
                     "the value of a deny rule is never read");
    fixerOf(diagnostic, entry).removeValue();
  } else if (expectsNumber && !isDigits(value)) {
    DiagnosticBuilder diagnostic = diags.report(
        rangeOf(entry.value), rule::OddValue,
        "the value '{}' is not a number, though most in this file are", value);
    fixerOf(diagnostic, entry).trimValueToNumber();
  }
}

void Checker::checkUniqueness(ir::Values rules) {
  forEachRepeat(
      rules, [](ir::Value element) { return element["pattern"].asString(); },
      [&](ir::Value element, ir::Value first) {
        checkDuplicate(entryOf(element), entryOf(first));
      });
}

void Checker::checkAll(ir::Message config) {
  entries = entriesOf(config);
  SmallVector<uint32_t> firsts = findFirstOccurrences(
      entries, [](const Entry &entry) { return entry.pattern.text; });
  // Being shadowed also keeps a rule from the warnings about its value.
  bool seeksShadows = diags.isEnabled(rule::Shadowed) ||
                      diags.isEnabled(rule::DenyValue) ||
                      diags.isEnabled(rule::OddValue);
  bool expectsNumbers = mostValuesAreNumbers(entries);
  PatternChecker patterns(context);
  ShadowFinder shadows(context.parser);
  using Verdict = ShadowFinder::Verdict;
  for (auto [index, entry] : llvm::enumerate(entries)) {
    const Entry &first = entries[firsts[index]];
    PatternState state = patterns.check(entry);
    if (state == PatternState::Unusable)
      continue;
    bool isReported = state == PatternState::Cut || checkComment(entry) ||
                      checkWhitespace(entry) || checkDash(entry) ||
                      checkDuplicate(entry, first);
    ShadowingRules shadowing;
    Verdict verdict = seeksShadows && &first == &entry
                          ? shadows.add(entry.pattern.text, index, shadowing)
                          : Verdict::Decides;
    if (isReported)
      continue;
    if (verdict == Verdict::Shadowed) {
      reportShadowed(entry, shadowing);
      continue;
    }
    if (verdict != Verdict::Decides)
      reportUnsearched(entry, verdict);
    checkValue(entry, expectsNumbers);
  }
}

void check(const Unit &unit) {
  if (unit.context.isLinting)
    Checker(unit.context).checkAll(unit.root);
  else if (unit.context.diags.isEnabled(rule::Duplicate))
    Checker(unit.context).checkUniqueness(unit.root.all("rules"));
}
} // namespace cfgc::dialect::acceleration
