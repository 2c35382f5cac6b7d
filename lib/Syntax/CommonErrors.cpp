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
  reportRecurring(token.text(), "expected ':', found {}", describeToken(token))
      .fix(replaceBySeparator(token, ": "));
}

/// The ASCII that \p character stands for, which for an invisible one is empty.
static std::optional<std::string> asciiFor(char32_t character) {
  if (character >= 0xFF01 && character <= 0xFF5E)
    return std::string(1, char(character - 0xFF01 + '!'));
  if (character >= 0x2000 && character <= 0x200A)
    return " ";
  if (character >= 0x200B && character <= 0x200F)
    return "";
  switch (character) {
  case '\v':
  case '\f':
  case 0xA0:
  case 0x202F:
  case 0x3000:
    return " ";
  case 0x1A:
  case 0x2060:
  case 0xFEFF:
    return "";
  case 0x2013:
  case 0x2014:
  case 0x2212:
    return "-";
  default:
    return std::nullopt;
  }
}

bool syntax::standsForWhitespace(Token token) {
  StringRef text = token.text();
  std::optional<std::string> ascii = asciiFor(takeCodePoint(text).value_or(0));
  return ascii == " " || ascii == "";
}

StringRef ErrorReporter::reportStrayCharacter(Token token) const {
  StringRef rest = textFrom(buffer.text(), token.begin);
  std::optional<std::string> ascii = asciiFor(takeCodePoint(rest).value_or(0));
  StringRef character(token.begin, rest.begin() - token.begin);
  std::string replacement = ascii.value_or("");
  while (rest.consume_front(character))
    replacement += ascii.value_or("");

  StringRef run = spanning(character, rest.take_front(0));
  DiagnosticBuilder diagnostic = reportRecurring(
      run, "{} cannot stand outside a string or comment", describeToken(token));
  // A visible character may as well be part of a text that lacks its quotes.
  if (standsForWhitespace(token))
    diagnostic.fix(replacement);
  else if (ascii)
    diagnostic.suggestFix(replacement);
  return run;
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
  if (isClosed)
    diagnostic.fix(edits);
  else
    diagnostic.suggestFix(edits.front());
}
