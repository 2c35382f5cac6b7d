//===- JsonErrors.cpp - Naming the cause of a syntax error in JSON --------===//
#include "cfgc/Syntax/JsonErrors.h"
#include "Lines.h"
#include "cfgc/Basic/Suggest.h"
#include "cfgc/Syntax/Json.h"

#include "llvm/ADT/StringSwitch.h"

using namespace cfgc;
using namespace cfgc::syntax;
using llvm::Twine;

StringRef syntax::stripMisplacedQuotes(StringRef text) {
  return text.drop_front(llvm::isASCII(text.front()) ? 1 : curlyQuoteSize)
      .drop_back(llvm::isASCII(text.back()) ? 1 : curlyQuoteSize);
}

/// \p body, which stood between other quotes or none, in double quotes.
static std::string inDoubleQuotes(StringRef body) {
  std::string quoted = "\"";
  while (!body.empty()) {
    StringRef next = body.take_front(body[0] == '\\' ? 2 : 1);
    body = body.drop_front(next.size());
    quoted += next == "\\'"                  ? "'"
              : next == "\"" || next == "\\" ? "\\" + next.str()
              : next == "\t"                 ? "\\t"
                                             : next.str();
  }
  return quoted + '"';
}

/// Removing a comment loses its text, so that is only a suggestion.
void JsonErrorReporter::reportComment(StringRef comment) const {
  DiagnosticBuilder diagnostic =
      reportRecurring(comment, "JSON has no comments");
  if (!comment.starts_with("/*") || comment.drop_front(2).ends_with("*/"))
    diagnostic.suggestFix(remove(withItsLine(buffer.text(), comment)));
}

void JsonErrorReporter::reportToken(Token token) {
  StringRef text = token.text();
  switch (token.kind) {
  case Tok::Comment:
    return reportComment(text);
  case Tok::UnicodeSpace:
    reportStrayCharacter(token);
    return;
  case Tok::Equals:
    return reportWrongColon(token);
  case Tok::BareWord:
    reportRecurring(text, "a JSON key needs double quotes")
        .fix(inDoubleQuotes(text));
    return;
  case Tok::MisquotedString: {
    DiagnosticBuilder diagnostic = reportRecurring(
        text, "a JSON string takes straight double quotes, not {} quotes",
        text[0] == '\'' ? "single" : "curly");
    std::string quoted = inDoubleQuotes(stripMisplacedQuotes(text));
    // The fix is not safe if the last quote is an apostrophe, or if an escape
    // is wrong as well.
    diagnostic.addFix(
        replace(text, quoted),
        !isWordByte(*token.end()) &&
            isValidInJsonString(StringRef(quoted).drop_front().drop_back()));
    return;
  }
  case Tok::Placeholder:
    return reportPlaceholder(text, buffer, diags);
  default:
    llvm_unreachable("not a mistake");
  }
}

void JsonErrorReporter::reportMissingComma(Token value) const {
  // `1-2` and `"a""b"` may have been meant as one value.
  bool isSafe =
      llvm::isSpace(*value.end()) || JsonGrammar::closers.contains(value.kind);
  report({value.end(), 0}, "expected ',' after this value")
      .addFix(separateAfter(value, ", "), isSafe);
}

void JsonErrorReporter::reportTrailingComma(Token comma, char closer) const {
  reportRecurring(comma.text(), "JSON allows no comma before '{}'", closer)
      .fix("");
}

void JsonErrorReporter::reportCutOff(const char *opener) const {
  report(buffer.text().rtrim().take_back(0),
         "the file ends in the middle of an {}; was it cut off?",
         *opener == '{' ? "object" : "array")
      .note(buffer.rangeOf({opener, 1}), "this '{}' is never closed", *opener);
}

void JsonErrorReporter::reportBadNumber(StringRef text) const {
  StringRef digits = text.ltrim('-');
  // The advice holds only if following it gives a number.
  auto advise = [&](StringRef advice, const Twine &newDigits, bool isSafe) {
    std::string number = (text.drop_back(digits.size()) + newDigits).str();
    std::string padded = number + std::string(readPadding, '\0');
    Token token =
        JsonGrammar::lex(padded.data(), padded.data() + number.size());
    if (token.size != number.size() ||
        !TokenSet{Tok::Integer, Tok::Float}.contains(token.kind))
      return false;
    report(text, "'{}' is not a JSON number; {}", text, advice)
        .addFix(replace(text, number), isSafe);
    return true;
  };
  StringRef pointAdvice = "the point needs a digit on each side";
  StringRef unpadded = digits.ltrim('0');
  uint64_t value = 0;
  if ((digits[0] == '+' && advise("drop the '+'", digits.drop_front(), true)) ||
      (digits[0] == '.' && advise(pointAdvice, "0" + digits, true)) ||
      (digits.back() == '.' && advise(pointAdvice, digits + "0", true)) ||
      (digits.starts_with_insensitive("0x") && !digits.getAsInteger(0, value) &&
       advise("write it in decimal", Twine(value), true)) ||
      // In other languages a leading zero means octal.
      advise("drop the leading zero", unpadded, false) ||
      (digits[0] == '0' &&
       advise("drop the leading zero", "0" + unpadded, false)))
    return;
  report(text, "'{}' is not a JSON number; a string needs double quotes", text)
      .suggestFix(inDoubleQuotes(text));
}

void JsonErrorReporter::reportBareWord(StringRef word) const {
  static constexpr StringRef literals[] = {"true", "false", "null"};
  StringRef meant =
      llvm::StringSwitch<StringRef>(word)
          .CaseLower("true", "true")
          .CaseLower("false", "false")
          .CasesLower({"null", "none", "nil", "undefined"}, "null")
          .CasesLower({"nan", "-nan"}, "\"NaN\"")
          .CasesLower({"inf", "infinity"}, "\"Infinity\"")
          .CasesLower({"-inf", "-infinity"}, "\"-Infinity\"")
          .Default("");
  if (!meant.empty()) {
    // `NONE` may be an enum value that lacks its quotes.
    reportRecurring(word, "JSON has no '{}'; write {}", word, meant)
        .addFix(replace(word, meant), word != word.upper());
  } else if (StringRef literal = nearestName(word, literals);
             !literal.empty() && word.size() <= literal.size() + 1) {
    report(word, "'{}' is not a JSON value", word).suggest(literal);
  } else {
    report(word, "the string '{}' needs double quotes", word)
        .suggestFix(inDoubleQuotes(word));
  }
}

void JsonErrorReporter::reportAfterValue(Token found,
                                         const JsonPosition &position) const {
  Token value = position.last;
  if (position.opener) {
    DiagnosticBuilder diagnostic =
        expect(formatText("',' or '{}'", position.closer()), {value, found});
    if (found.text() == ";")
      diagnostic.suggestFix(replaceBySeparator(found, ", "));
  } else if (found.kind == Tok::Colon) {
    StringRef members = textFrom(buffer.text(), value.begin).rtrim();
    report(value.text(), "a key belongs in an object; put '{{' and '}}' "
                         "around the whole file")
        .suggestFix({insertBefore(members, "{"), insertAfter(members, "}")});
  } else {
    DiagnosticBuilder diagnostic =
        report(found.text(),
               "expected the end of the file after its one value, found {}",
               describeToken(found));
    if (StringRef rest = textFrom(buffer.text(), found.begin).rtrim();
        rest == "," || rest == ";")
      diagnostic.fix("");
  }
}

void JsonErrorReporter::reportAfterKey(const SyntaxError &error) const {
  auto [key, found, expected, isTooDeep] = error;
  DiagnosticBuilder diagnostic = expect("':' after the key", error);
  // Before a colon, a string is the next key.
  Token next = JsonGrammar::lex(found.end(), buffer.text().end());
  if (jsonValues.contains(found.kind) && next.kind != Tok::Colon &&
      key.kind != Tok::BareWord)
    diagnostic.fix(separateAfter(key, ": "));
  else if ((found.text() == ";" || found.text() == "\uFF1A") &&
           jsonValues.contains(next.kind))
    diagnostic.fix(replaceBySeparator(found, ": "));
}

void JsonErrorReporter::reportBadKey(const SyntaxError &error) const {
  Token comma = error.previous;
  if (comma.kind == Tok::Comma && llvm::isDigit(comma.begin[-1]) &&
      llvm::isDigit(*comma.end())) {
    report(comma.text(),
           "a number cannot hold a comma; the decimal mark is a point")
        .suggestFix(".");
    return;
  }
  StringRef found = error.found.text();
  DiagnosticBuilder diagnostic =
      expect("a key in double quotes", {{}, error.found});
  if (error.found.kind == Tok::Comma)
    diagnostic.fix("");
  else if (!error.found.isEnd() && isWordByte(found[0]) && *found.end() == ':')
    diagnostic.fix(inDoubleQuotes(found));
}

void JsonErrorReporter::reportBadValue(Token token) const {
  if (token.kind == Tok::BareWord)
    reportBareWord(token.text());
  else
    reportBadNumber(token.text());
}

void JsonErrorReporter::reportError(const SyntaxError &error,
                                    const JsonPosition &position) const {
  Token key = position.key, found = error.found;
  if (found.kind == Tok::UnclosedString && !key.size) {
    reportUnclosedString(found);
  } else if (position.isAfterValue()) {
    reportAfterValue(key.size ? key : found, position);
  } else if (key.size) {
    reportAfterKey(error);
  } else if (error.expected.contains(Tok::BareWord)) {
    reportBadKey(error);
  } else if (badJsonValues.contains(found.kind)) {
    reportBadValue(found);
  } else {
    DiagnosticBuilder diagnostic = expect("a value", error);
    // There is one token too many in `"a":: 1`, `[, 1]` and `[1,, 2]`.
    if (found.kind ==
        (error.previous.kind == Tok::Colon ? Tok::Colon : Tok::Comma))
      diagnostic.suggestFix(remove(found.text()));
  }
}
