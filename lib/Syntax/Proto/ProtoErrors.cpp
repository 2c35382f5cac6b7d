//===- ProtoErrors.cpp - The wording of syntax errors in `.proto` files ---===//
#include "ProtoErrors.h"
#include "Lines.h"

using namespace cfgc;
using namespace cfgc::syntax;
using proto::ProtoErrorReporter;

using Tok = ProtoGrammar::Tok;

static constexpr StringRef fileKeywords[] = {"syntax", "edition", "package",
                                             "import", "option",  "message",
                                             "enum",   "extend",  "service"};
static constexpr StringRef memberKeywords[] = {
    "optional", "required", "repeated", "message",  "enum",      "oneof",
    "option",   "group",    "extend",   "reserved", "extensions"};

static std::string describeExpected(ProtoGrammar::Rule inRule,
                                    TokenSet expected) {
  using enum ProtoGrammar::Rule;
  switch (inRule) {
  case FileStatement:
    return expected.contains(Tok::Import)
               ? "a declaration such as 'message' or 'enum'"
               : "'message' or 'enum'";
  case Member:
  case OneofMember:
  case Extension:
    return "a field or '}'";
  case EnumMember:
    return "an enum value or '}'";
  case ServiceMember:
    return "'rpc' or '}'";
  case Constant:
    return "a value";
  case Reserved:
  case ReservedName:
    if (expected.contains(Tok::String))
      return "a name or number to reserve";
    break;
  case Field:
  case TypeName:
    return "a type";
  default:
    break;
  }
  if (expected.contains(Tok::Identifier))
    return "a name";
  if (expected.contains(Tok::Integer))
    return "an integer";
  if (expected.contains(Tok::String))
    return "a string in quotes";
  if (expected.contains(Tok::Semicolon))
    return "';'";
  return describeLiterals(expected, ProtoGrammar::info());
}

void ProtoErrorReporter::reportToken(Token token) {
  StringRef start = token.text().take_front();
  if (token.kind == Tok::HashComment) {
    reportRecurring(start,
                    "a comment in a .proto file starts with '//', not '#'")
        .fix("//");
  } else if (token.kind == Tok::UnclosedComment) {
    report(start, "this '/*' is never closed; a '*/' is missing");
  } else if (token.kind == Tok::UnicodeSpace) {
    reportStrayCharacter(token);
  } else {
    reportLoneCr(token,
                 "the line ends in a lone CR, which protoc does not take for a "
                 "line end");
  }
}

void ProtoErrorReporter::reportLabelOfMap(Token label) const {
  StringRef rest = textFrom(buffer.text(), label.end());
  report(label.text(), "a map cannot be '{}'", label.text())
      .suggestFix(
          remove(spanning(label.text(), rest.take_while(isSpaceOrTab))));
}

/// Reports the token that was found, if it is malformed in itself.
bool ProtoErrorReporter::reportBadToken(const SyntaxError &error) const {
  Token found = error.found;
  StringRef text = found.text();
  if (found.kind == Tok::UnclosedString) {
    reportUnclosedString(found);
  } else if (isCurlyQuote(text) && error.expected.contains(Tok::String)) {
    StringRef rest = textFrom(buffer.text(), found.end());
    size_t size = 0;
    while (size != rest.size() && !isLineBreak(rest[size]) &&
           !rest.take_front(size).ends_with("\"") &&
           !isCurlyQuote(rest.take_front(size).take_back(curlyQuoteSize)))
      ++size;
    reportCurlyString(spanning(text, rest.take_front(size)));
  } else if (found.kind == Tok::BadNumber &&
             error.expected.contains(Tok::Integer)) {
    DiagnosticBuilder diagnostic =
        report(text, "{} is not a number", describeToken(found));
    if (llvm::all_of(text, llvm::isDigit))
      diagnostic.suggestFix(text.ltrim('0'));
  } else {
    return false;
  }
  return true;
}

/// Gives \p diagnostic a fix if one `;`, `=` or `,` or two quotes are evident.
void ProtoErrorReporter::fixPunctuation(DiagnosticBuilder diagnostic,
                                        ProtoGrammar::Rule inRule,
                                        const SyntaxError &error) const {
  auto [previous, found, expected, isTooDeep] = error;
  Token next = ProtoGrammar::lex(found.end(), buffer.text().end());
  auto isAfterStatement = [](Token last, Token token) {
    return token.isEnd() || token.kind == Tok::RightBrace ||
           (isWordByte(*token.begin) && areOnDifferentLines(last, token));
  };
  bool wantsSemicolon = describeExpected(inRule, expected) == "';'";
  bool wantsEquals =
      expected.contains(Tok::Equals) && !expected.contains(Tok::Identifier);
  if (wantsSemicolon && isAfterStatement(previous, found)) {
    diagnostic.fix(insertAfter(previous.text(), ";"));
  } else if (wantsSemicolon && isAfterStatement(found, next) &&
             TokenSet{Tok::Comma, Tok::Colon}.contains(found.kind)) {
    diagnostic.fix(replace(found.text(), ";"));
  } else if (wantsEquals && found.kind == Tok::Colon) {
    diagnostic.fix(
        replace(found.text(), previous.end() == found.begin ? " =" : "="));
  } else if (wantsEquals &&
             TokenSet{Tok::Integer, Tok::Minus, Tok::String}.contains(
                 found.kind)) {
    diagnostic.fix(insertBefore(found.text(), "= "));
  } else if (expected.contains(Tok::Colon) && found.kind == Tok::Equals) {
    diagnostic.fix(replaceBySeparator(found, ": "));
  } else if (inRule == ProtoGrammar::Rule::MapTypes &&
             expected.contains(Tok::Comma) && isWordByte(*found.begin)) {
    diagnostic.fix(separateAfter(previous, ", "));
  } else if (expected.contains(Tok::String) && found.kind == Tok::Identifier) {
    StringRef word =
        textFrom(buffer.text(), found.begin).take_while([](char byte) {
          return isWordByte(byte) || StringRef("./-").contains(byte);
        });
    if (*word.end() == ';')
      diagnostic.suggestFix(
          {insertBefore(word, "\""), insertAfter(word, "\"")});
  }
}

void ProtoErrorReporter::reportError(ProtoGrammar::Rule inRule,
                                     const SyntaxError &error,
                                     StringRef type) const {
  if (reportBadToken(error))
    return;

  // A misspelt keyword is read as a type, and the next word as a field's name.
  bool wantsNumber = inRule == ProtoGrammar::Rule::FieldNumber;
  if (wantsNumber && !type.empty() &&
      (error.found.kind == Tok::LeftBrace ||
       error.found.kind == Tok::Identifier))
    if (StringRef meant = nearestName(type, memberKeywords);
        !meant.empty() && meant != type) {
      report(type, "unknown keyword '{}'", type).suggest(meant);
      return;
    }

  // A token that cannot start a statement is reported at its own location, and
  // not at the end of the line before.
  SyntaxError located = error;
  if (!error.found.isEnd() &&
      TokenSet{Tok::Semicolon, Tok::LeftBrace, Tok::RightBrace}.contains(
          error.previous.kind))
    located.previous = {};
  DiagnosticBuilder diagnostic =
      expect(wantsNumber ? "'=' and a number"
                         : describeExpected(inRule, error.expected),
             located);
  if (inRule != ProtoGrammar::Rule::FileStatement)
    fixPunctuation(diagnostic, inRule, error);
  else if (error.found.kind == Tok::Identifier)
    diagnostic.suggest(error.found.text(), fileKeywords);
}
