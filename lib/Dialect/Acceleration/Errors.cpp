//===- Errors.cpp - Rules that TFLite cannot read as they were meant ------===//
#include "Acceleration.h"
#include "Fixer.h"
#include "cfgc/Regex/Engine.h"

#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/Twine.h"

using namespace cfgc;
using namespace cfgc::regex;

namespace cfgc::dialect::acceleration {
static constexpr llvm::StringLiteral commaAdvice =
    "write '\\x2c' to match a comma, and a count without one, as in "
    "'\\d{2}\\d?' for '\\d{2,3}'";

/// A rule from another language, or from `--set`, may hold what ends a pattern
/// or a line. Reports the first such character and returns whether it did.
static bool reportSeparator(const Entry &entry, DiagnosticEngine &diags) {
  if (entry.pattern.text.contains(',')) {
    diags
        .report(entry.pattern.loc, rule::SplitPattern,
                "TFLite would end the pattern '{}' at its comma",
                entry.pattern.text)
        .note(entry.pattern.loc, "{}", commaAdvice);
    return true;
  }
  for (const Text &text : {entry.pattern, entry.value})
    if (text.text.contains('\n')) {
      diags.report(text.loc, rule::SplitPattern,
                   "TFLite would end the rule at its line feed");
      return true;
    }
  return false;
}

/// Whether the comma is that of `{1,2}` or `{1,}`.
static bool cutsCount(const Entry &entry) {
  constexpr StringRef digits = "0123456789";
  StringRef beforeDigits = entry.pattern.text.rtrim(digits);
  return beforeDigits.ends_with("{") && beforeDigits != entry.pattern.text &&
         entry.value.text.ltrim(digits).starts_with("}");
}

/// The size at which an invalid pattern would be valid, if it ran on to a later
/// comma or to the end of the line.
std::optional<size_t> PatternChecker::findValidEnd(const Entry &entry) {
  // Only its location tells the empty value of `a,` from that of `a`.
  StringRef pattern = entry.pattern.text, value = entry.value.text;
  if (value.empty() &&
      entry.value.loc.offset != entry.pattern.loc.offset + pattern.size() + 1)
    return std::nullopt;

  // To try every comma of a long line would take quadratic time.
  constexpr size_t maxCommas = 32;
  SmallVector<size_t> ends;
  size_t comma = value.find(',');
  for (; ends.size() != maxCommas && comma != StringRef::npos;
       comma = value.find(',', comma + 1))
    ends.push_back(comma);
  ends.push_back(value.size());
  if (comma != StringRef::npos)
    ends.push_back(value.rfind(','));

  for (size_t end : ends)
    if (size_t size = pattern.size() + 1 + end;
        size <= limits::patternBytes &&
        !findSyntaxError((pattern + "," + value.take_front(end)).str(), budget))
      return size;
  return std::nullopt;
}

static Fixer reportCut(const Entry &entry, DiagnosticEngine &diags) {
  const Text &pattern = entry.pattern;
  return {diags
              .report(pattern.rangeOf(pattern.text, diags.sources()),
                      rule::SplitPattern,
                      "the first comma ends the pattern, so TFLite reads the "
                      "pattern '{}' and the value '{}'",
                      pattern.text, entry.value.text)
              .note(pattern.rangeOf(pattern.text.take_back(0), diags.sources()),
                    "{}", commaAdvice),
          entry, diags.sources()};
}

static void reportInvalid(const Entry &entry, const RegexError &error,
                          DiagnosticEngine &diags) {
  SourceRange range = entry.pattern.rangeOf(error.fragment, diags.sources());
  DiagnosticBuilder diagnostic =
      diags.report(range, rule::BadRegex, "RE2 refuses the pattern: {} in '{}'",
                   error.cause, error.fragment);
  Fixer fixer(diagnostic, entry, diags.sources());
  if (!entry.denies && entry.pattern.text.starts_with("//")) {
    diagnostic.note(entry.pattern.loc, "a comment starts with '#', not '//'");
    fixer.markAsComment();
  } else if (!error.advice.empty()) {
    diagnostic.note(range, "{}{}", error.advice,
                    error.isLookaround
                        ? "; to make an exception, put a rule for it first"
                        : "");
    if (entry.pattern.text.starts_with("*"))
      fixer.convertGlob();
  }
}

/// Reports it if \p pattern is past a limit, given the \p error that it has.
static bool reportLimit(const Text &pattern,
                        const std::optional<RegexError> &error,
                        const Budget &budget, DiagnosticEngine &diags) {
  if (budget.isSpent())
    diags.report(pattern.rangeOf(pattern.text, diags.sources()), rule::Limit,
                 "the patterns up to this one take RE2 too long to compile; "
                 "use smaller counts, or classes such as '[a-z]' for '\\pL'");
  else if (error && !error->isCertain)
    diags.report(pattern.rangeOf(error->fragment, diags.sources()), rule::Limit,
                 "cannot tell how TFLite's RE2 reads the pattern, since {}; {}",
                 error->cause, error->advice);
  else
    return false;
  return true;
}

PatternState PatternChecker::check(const Entry &entry) {
  StringRef pattern = entry.pattern.text;
  if (pattern.size() > limits::patternBytes) {
    diags.report(
        entry.pattern.loc, rule::Limit,
        "the pattern is longer than {} KiB; split it into several rules",
        limits::patternBytes >> 10);
    return PatternState::Unusable;
  }
  if (budget.isSpent()) // It has been reported.
    return PatternState::Unusable;
  budget.earn(pattern.size());
  std::optional<RegexError> error = findRegexError(pattern, budget);
  std::optional<size_t> validEnd =
      error && isLinting ? findValidEnd(entry) : std::nullopt;
  if (reportLimit(entry.pattern, error, budget, diags))
    return PatternState::Unusable;
  if (!isLinting)
    return error ? PatternState::Unusable : PatternState::Valid;

  if (!reportSeparator(entry, diags)) {
    if (cutsCount(entry))
      reportCut(entry, diags).expandCount();
    else if (validEnd)
      reportCut(entry, diags).escapeCommas(*validEnd);
    else if (error)
      reportInvalid(entry, *error, diags);
    else
      return PatternState::Valid;
  }
  return error ? PatternState::Unusable : PatternState::Cut;
}

/// Why \p line, which is the text of \p entry, reads back differently. It is
/// empty if the line reads back.
static StringRef findMisreading(const Entry &entry, StringRef line) {
  if (line.contains('\0'))
    return "stop reading at the rule's NUL byte";
  if (line.ends_with("\r"))
    return "take the rule's final CR for part of a line end";
  if (line.starts_with("#"))
    return "take the rule for a comment";
  if (line.starts_with("-") && !entry.denies)
    return "take the pattern's '-' for the mark of a deny rule";
  if (indentation.contains(line.front()))
    return "drop the whitespace at the start of the pattern";
  return "";
}

std::vector<emit::TextConstant> headerConstants(const Unit &unit) {
  DiagnosticEngine &diags = unit.context.diags;
  std::string text;
  bool readsBack = true;
  for (const Entry &entry : entriesOf(unit.root)) {
    size_t start = text.size();
    text += entry.denies ? "-" : "";
    text += entry.pattern.text;
    // An empty line would be no rule.
    if (!entry.value.text.empty() || text.size() == start) {
      text += ',';
      text += entry.value.text;
    }

    StringRef misreading = findMisreading(entry, StringRef(text).substr(start));
    bool hasSeparator = reportSeparator(entry, diags);
    if (!hasSeparator && !misreading.empty())
      diags.report(entry.pattern.loc, rule::SplitPattern,
                   "no line can hold this rule: a reader would {}", misreading);
    readsBack &= !hasSeparator && misreading.empty();
    text += '\n';
  }
  // The error may have been lowered, but the text would still be wrong.
  if (!readsBack)
    return {};
  return {{"_text", std::move(text)}};
}
} // namespace cfgc::dialect::acceleration
