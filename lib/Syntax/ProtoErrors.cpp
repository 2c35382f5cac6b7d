//===- ProtoErrors.cpp - The wording of syntax errors in `.proto` files ---===//
#include "ProtoErrors.h"

using namespace cfgc;
using namespace cfgc::syntax;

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

void proto::reportSyntaxError(ProtoGrammar::Rule inRule,
                              const SyntaxError &error,
                              ArrayRef<StringRef> words,
                              const SourceBuffer &buffer,
                              DiagnosticEngine &diags) {
  StringRef found = error.found.text();
  if (error.found.kind == Tok::UnclosedString) {
    diags.report(buffer.rangeOf(found.rtrim('\r')), rule::Syntax,
                 "the string has no closing quote on its line");
    return;
  }
  if (error.found.kind == Tok::BadNumber &&
      error.expected.contains(Tok::Integer)) {
    diags.report(buffer.rangeOf(found), rule::Syntax, "{} is not a number",
                 describeToken(error.found));
    return;
  }

  // A misspelt keyword passes for a type, and the next word for a field's name.
  bool wantsNumber = inRule == ProtoGrammar::Rule::FieldNumber;
  if (wantsNumber && words.size() == 2 &&
      (error.found.kind == Tok::LeftBrace ||
       error.found.kind == Tok::Identifier))
    if (StringRef meant = nearestName(words[0], memberKeywords);
        !meant.empty() && meant != words[0]) {
      diags
          .report(buffer.rangeOf(words[0]), rule::Syntax,
                  "unknown keyword '{}'", words[0])
          .suggest(meant);
      return;
    }

  // What cannot start a statement is at fault itself, not the line before it.
  SyntaxError located = error;
  if (!error.found.isEnd() &&
      TokenSet{Tok::Semicolon, Tok::LeftBrace, Tok::RightBrace}.contains(
          error.previous.kind))
    located.previous = {};
  DiagnosticBuilder report =
      reportExpected(wantsNumber ? "'=' and a number"
                                 : describeExpected(inRule, error.expected),
                     located, buffer, diags);
  if (inRule == ProtoGrammar::Rule::FileStatement &&
      error.found.kind == Tok::Identifier)
    report.suggest(found, fileKeywords);
}
