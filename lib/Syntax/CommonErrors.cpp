//===- CommonErrors.cpp - Mistakes that every language has ----------------===//
#include "cfgc/Syntax/CommonErrors.h"
#include "Lines.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::syntax;

bool syntax::isCurlyQuote(StringRef text) {
  return llvm::is_contained({"\u2018", "\u2019", "\u201C", "\u201D", "\u201E"},
                            text);
}

std::string syntax::doubleBackslashes(StringRef text) {
  std::string doubled;
  for (size_t at = 0; at != text.size(); ++at) {
    doubled += text[at];
    if (text[at] != '\\')
      continue;
    bool isMeant =
        at + 1 != text.size() && StringRef("\\\"").contains(text[at + 1]);
    doubled += isMeant ? text[++at] : '\\';
  }
  return doubled;
}

/// \p separator, without its space if whitespace follows \p token anyway.
static StringRef spacedFor(Token token, StringRef separator) {
  return llvm::isSpace(*token.end()) ? separator.rtrim() : separator;
}

Replacement ErrorReporter::separateAfter(Token token,
                                         StringRef separator) const {
  return insertAfter(token.text(), spacedFor(token, separator));
}

Replacement ErrorReporter::replaceBySeparator(Token token,
                                              StringRef separator) const {
  StringRef before = textBefore(buffer.text(), token.begin);
  StringRef spaces = trailingSpaces(before);
  before = before.drop_back(spaces.size());
  bool startsLine = before.empty() || isLineBreak(before.back());
  return replace(startsLine ? token.text() : spanning(spaces, token.text()),
                 spacedFor(token, separator));
}

void ErrorReporter::reportWrongColon(Token token) const {
  // The rest of `==` or `=>` is an error of its own, and brings the space.
  bool isDoubled = *token.end() == '=' || *token.end() == '>';
  reportRecurring(token.text(), "expected ':', found {}", describeToken(token))
      .fix(replaceBySeparator(token, isDoubled ? ":" : ": "));
}

bool syntax::standsForWhitespace(Token token) {
  std::optional<std::string> ascii = findConfusable(token.text()).ascii;
  return ascii == " " || ascii == "";
}

const char *ErrorReporter::reportStrayCharacter(Token token) {
  if (token.begin < strayEnd)
    return strayEnd;
  StringRef rest = textFrom(buffer.text(), token.begin);
  std::optional<std::string> ascii = findConfusable(rest).ascii;
  takeCodePoint(rest);
  StringRef character(token.begin, rest.begin() - token.begin);
  std::string replacement = ascii.value_or("");
  while (rest.consume_front(character))
    replacement += ascii.value_or("");

  StringRef run = spanning(character, rest.take_front(0));
  DiagnosticBuilder diagnostic = reportRecurring(
      run, "{} cannot stand outside a string or comment", describeToken(token));
  // A visible character may as well be part of a text that lacks its quotes.
  if (ascii)
    diagnostic.addFix(replace(run, replacement), standsForWhitespace(token));
  return strayEnd = run.end();
}

DiagnosticBuilder ErrorReporter::reportLoneCr(Token token, StringRef message) {
  if (std::exchange(sawLoneCr, true))
    return {};
  return diags.report(buffer.rangeOf(token.text()), rule::CarriageReturn, "{}",
                      message);
}

void ErrorReporter::reportCurlyString(StringRef string) const {
  StringRef opening = string.take_front(curlyQuoteSize);
  StringRef rest = string.drop_front(curlyQuoteSize);
  StringRef straight = opening < "\u201C" ? "'" : "\"";
  SmallVector<Replacement, 2> edits{replace(opening, straight)};
  if (isCurlyQuote(rest.take_back(curlyQuoteSize)))
    edits.push_back(replace(rest.take_back(curlyQuoteSize), straight));

  DiagnosticBuilder diagnostic = reportRecurring(
      opening, "a curly quote does not start a string; use straight ones");
  // The last quote may be an apostrophe, as in ‘it’s’.
  bool isClosed = (edits.size() == 2 || rest.ends_with(straight)) &&
                  !isWordByte(*string.end());
  diagnostic.addFix(ArrayRef(edits).take_front(isClosed ? 2 : 1), isClosed);
}
