//===- Errors.cpp - Rules that TFLite cannot read as they were meant ------===//
#include "Acceleration.h"
#include "Engine.h"

#include "cfgc/Basic/Limits.h"

using namespace cfgc;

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

/// Whether an invalid pattern would be valid if it ran on to a later comma or
/// to the end of the line.
static bool isValidPastComma(const Entry &entry) {
  // Only its place tells the empty value of `a,` from that of `a`.
  StringRef pattern = entry.pattern.text, value = entry.value.text;
  if (value.empty() &&
      entry.value.loc.offset != entry.pattern.loc.offset + pattern.size() + 1)
    return false;

  auto isValidUpTo = [&](size_t end) {
    StringRef rest = value.take_front(end);
    return pattern.size() + rest.size() < limits::patternBytes &&
           !findRegexError((pattern + "," + rest).str());
  };
  // To try every comma of a long line would take quadratic time.
  size_t comma = value.find(',');
  for (int tries = 32; tries && comma != StringRef::npos; --tries) {
    if (isValidUpTo(comma))
      return true;
    comma = value.find(',', comma + 1);
  }
  return isValidUpTo(value.size()) ||
         (comma != StringRef::npos && isValidUpTo(value.rfind(',')));
}

static void reportCut(const Entry &entry, DiagnosticEngine &diags) {
  const Text &pattern = entry.pattern;
  diags
      .report(pattern.rangeOf(pattern.text, diags.sources()),
              rule::SplitPattern,
              "the first comma ends the pattern, so TFLite reads the pattern "
              "'{}' and the value '{}'",
              pattern.text, entry.value.text)
      .note(pattern.rangeOf(pattern.text.take_back(0), diags.sources()), "{}",
            commaAdvice);
}

static void reportInvalid(const Entry &entry, const RegexError &error,
                          DiagnosticEngine &diags) {
  SourceRange range = entry.pattern.rangeOf(error.culprit, diags.sources());
  DiagnosticBuilder diagnostic =
      diags.report(range, rule::BadRegex, "RE2 refuses the pattern: {} in '{}'",
                   error.cause, error.culprit);
  if (entry.pattern.text.starts_with("//"))
    diagnostic.note(entry.pattern.loc, "a comment starts with '#', not '//'");
  else if (!error.advice.empty())
    diagnostic.note(range, "{}", error.advice);
}

PatternState checkPattern(const Entry &entry, const sema::Context &context) {
  DiagnosticEngine &diags = context.diags;
  if (entry.pattern.text.size() > limits::patternBytes) {
    diags.report(
        entry.pattern.loc, rule::Limit,
        "the pattern is longer than {} KiB; split it into several rules",
        limits::patternBytes >> 10);
    return PatternState::Unusable;
  }
  std::optional<RegexError> error = findRegexError(entry.pattern.text);
  if (!context.isLinting)
    return error ? PatternState::Unusable : PatternState::Sound;

  if (reportSeparator(entry, diags))
    return PatternState::Unusable;
  if (cutsCount(entry) || (error && isValidPastComma(entry)))
    reportCut(entry, diags);
  else if (error)
    reportInvalid(entry, *error, diags);
  else
    return PatternState::Sound;
  return error ? PatternState::Unusable : PatternState::Cut;
}

/// Why \p line, which spells \p entry, reads back differently; else empty.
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
    return "drop the blank at the start of the pattern";
  return "";
}

std::vector<emit::TextConstant> headerConstants(const Unit &unit) {
  DiagnosticEngine &diags = unit.context.diags;
  std::string text;
  for (const Entry &entry : entriesOf(unit.root)) {
    size_t start = text.size();
    text += entry.denies ? "-" : "";
    text += entry.pattern.text;
    // An empty line would be no rule.
    if (!entry.value.text.empty() || text.size() == start)
      (text += ',') += entry.value.text;

    StringRef misreading = findMisreading(entry, StringRef(text).substr(start));
    if (!reportSeparator(entry, diags) && !misreading.empty())
      diags.report(entry.pattern.loc, rule::SplitPattern,
                   "no line can hold this rule: a reader would {}", misreading);
    text += '\n';
  }
  return {{"_text", std::move(text)}};
}
} // namespace cfgc::dialect::acceleration
