//===- JsonErrors.cpp - Naming the cause of a syntax error in JSON --------===//
#include "JsonErrors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Tok = JsonGrammar::Tok;

static constexpr size_t curlyQuoteSize = 3;

StringRef syntax::stripMisplacedQuotes(StringRef text) {
  return text.drop_front(llvm::isASCII(text.front()) ? 1 : curlyQuoteSize)
      .drop_back(llvm::isASCII(text.back()) ? 1 : curlyQuoteSize);
}

static std::string inQuotes(StringRef text) {
  return formatText("\"{}\"", text);
}

void JsonErrorReporter::reportSlip(Token token) const {
  StringRef text = token.text();
  switch (token.kind) {
  case Tok::Comment:
    reportAt(text, "JSON has no comments; remove this one");
    return;
  case Tok::OddSpace:
    reportAt(text, "{} is not a blank in JSON; use an ordinary space",
             describeToken(token));
    return;
  case Tok::Equals:
    reportAt(text, "expected ':' after the key, found '='").fix(":");
    return;
  case Tok::BareWord:
    reportAt(text, "the key '{}' needs double quotes", text)
        .fix(inQuotes(text));
    return;
  case Tok::MisquotedString:
    reportAt(text, "a JSON string takes straight double quotes, not {} quotes",
             text[0] == '\'' ? "single" : "curly")
        .fix(inQuotes(stripMisplacedQuotes(text)));
    return;
  case Tok::Placeholder:
    reportPlaceholder(text, buffer, diags);
    return;
  default:
    llvm_unreachable("not a slip");
  }
}

void JsonErrorReporter::reportMissingComma(Token value) const {
  reportAt({value.end(), 0}, "expected ',' after this value").fix(",");
}

void JsonErrorReporter::reportTrailingComma(Token comma, char closer) const {
  reportAt(comma.text(), "JSON allows no comma before '{}'; remove it", closer);
}

void JsonErrorReporter::reportCutOff(const SyntaxError &error,
                                     const char *opener) const {
  reportAt({error.previous.end(), 0},
           "the file ends in the middle of an {}; was it cut off?",
           *opener == '{' ? "object" : "array")
      .note(buffer.rangeOf({opener, 1}), "this '{}' is never closed", *opener);
}

/// A string that ends in a curly quote runs on to the next straight one.
bool JsonErrorReporter::reportCurlyQuoteIn(Token token) const {
  if (token.kind != Tok::String && token.kind != Tok::UnclosedString)
    return false;
  StringRef text = token.text();
  size_t at = std::min(text.find("\xE2\x80\x9D"), text.find("\xE2\x80\x9C"));
  if (at == StringRef::npos)
    return false;
  StringRef after = text.drop_front(at + curlyQuoteSize).ltrim();
  if (!after.empty() && !StringRef(":,]}").contains(after[0]))
    return false;
  reportAt(text.substr(at, curlyQuoteSize),
           "a curly quote does not close a string; use a straight one")
      .fix("\"");
  return true;
}

/// Whether the next quote in \p rest seems to close a string, not to open one.
static bool closesFurtherDown(StringRef rest) {
  rest = rest.take_front(4096).split('"').second.ltrim(' ');
  return !rest.empty() && StringRef(",]}\r\n").contains(rest[0]);
}

void JsonErrorReporter::reportUnclosedString(Token token) const {
  StringRef rest(token.end(), buffer.text().end() - token.end());
  if (rest.empty() && token.size > 1 && !token.text().contains('\\'))
    reportAt(token.text(), "the file ends before this string is closed");
  else if (rest.starts_with(StringRef("\0", 1)))
    reportAt(rest.take_front(),
             "a string cannot hold a raw NUL byte; write '\\u0000'");
  else if (token.text().rtrim(" ,]}").ends_with("\\\""))
    reportAt(token.text(), "the backslash keeps the last quote from closing "
                           "this string; double each backslash, or use '/' in "
                           "a path");
  else if (closesFurtherDown(rest))
    reportAt(token.text(),
             "a string cannot hold a raw line break; write '\\n'");
  else
    reportAt(token.text(), "this string lacks its closing quote");
}

void JsonErrorReporter::reportBadNumber(StringRef text) const {
  StringRef digits = text.ltrim('-');
  StringRef advice = "a string needs double quotes";
  if (text[0] == '+')
    advice = "drop the '+'";
  else if (digits.starts_with_insensitive("0x"))
    advice = "write it in decimal";
  else if (digits.count('.') == 1 && (digits[0] == '.' || digits.back() == '.'))
    advice = "the point needs a digit on each side";
  else if (digits[0] == '0' &&
           llvm::all_of(digits.split('.').first, llvm::isDigit) &&
           digits.size() > 1 && digits[1] != '.')
    advice = "drop the leading zero";
  reportAt(text, "'{}' is not a JSON number; {}", text, advice);
}

void JsonErrorReporter::reportBareWord(StringRef word) const {
  StringRef meant =
      llvm::StringSwitch<StringRef>(word)
          .CaseLower("true", "true")
          .CaseLower("false", "false")
          .CasesLower({"null", "none", "nil", "undefined"}, "null")
          .CasesLower({"nan", "-nan"}, "\"NaN\"")
          .CasesLower({"inf", "infinity"}, "\"Infinity\"")
          .CasesLower({"-inf", "-infinity"}, "\"-Infinity\"")
          .Default("");
  if (meant.empty())
    reportAt(word, "the string '{}' needs double quotes", word)
        .fix(inQuotes(word));
  else
    reportAt(word, "JSON has no '{}'; write {}", word, meant).fix(meant);
}

void JsonErrorReporter::reportAfterValue(Token found,
                                         const JsonPosition &position) const {
  Token value = position.last;
  if (!position.opener) {
    if (found.kind == Tok::Colon)
      reportAt(value.text(), "a key belongs in an object; put '{{' and '}}' "
                             "around the whole file");
    else
      reportAt(found.text(),
               "expected the end of the file after its one "
               "value, found {}",
               describeToken(found));
    return;
  }
  DiagnosticBuilder diagnostic =
      reportExpected(formatText("',' or '{}'", position.closer()),
                     {value, found}, buffer, diags);
  if (*value.begin == '"' && value.end() == found.begin &&
      found.kind == Tok::BareWord)
    diagnostic.note(buffer.rangeOf(value.text().take_back()),
                    "this quote ends the string; within one, write '\\\"'");
}

void JsonErrorReporter::reportInPlaceOfKey(const SyntaxError &error) const {
  Token comma = error.previous;
  if (comma.kind == Tok::Comma && llvm::isDigit(comma.begin[-1]) &&
      llvm::isDigit(*comma.end()))
    reportAt(comma.text(), "a number cannot hold a comma; the decimal mark is "
                           "a point");
  else
    reportExpected("a key in double quotes", {{}, error.found}, buffer, diags);
}

void JsonErrorReporter::reportBadValue(Token token) const {
  if (token.kind == Tok::BareWord)
    reportBareWord(token.text());
  else
    reportBadNumber(token.text());
}

void JsonErrorReporter::report(const SyntaxError &error,
                               const JsonPosition &position) const {
  Token key = position.key;
  if (reportCurlyQuoteIn(position.last) || reportCurlyQuoteIn(key) ||
      reportCurlyQuoteIn(error.found))
    return;
  if (position.isAfterValue() &&
      (key.size || error.found.kind != Tok::UnclosedString))
    reportAfterValue(key.size ? key : error.found, position);
  else if (position.lacksQuoteAfterKey())
    reportAt(key.text().drop_back().rtrim(),
             "this key lacks its closing quote");
  else if (key.size && error.found.kind == Tok::UnclosedString &&
           key.end() == error.found.begin)
    reportAt(key.text(), "this key lacks its opening quote");
  else if (key.size)
    reportExpected("':' after the key", error, buffer, diags);
  else if (error.found.kind == Tok::UnclosedString)
    reportUnclosedString(error.found);
  else if (error.expected.contains(Tok::BareWord))
    reportInPlaceOfKey(error);
  else if (badJsonValues.contains(error.found.kind))
    reportBadValue(error.found);
  else
    reportExpected("a value", error, buffer, diags);
}
