//===- TextScanner.cpp - Following half-typed text format -----------------===//
#include "TextProtoGrammar.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Sema/Scanner.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using syntax::Token;
using syntax::TokenSet;

namespace {
class TextScanner final : public sema::Scanner {
public:
  explicit TextScanner(const Input &input)
      : Scanner(input, syntax::TextProtoGrammar::info()) {
    start();
  }

  bool isAtWord() const override { return words.contains(next.kind); }
  std::optional<sema::Phrase> spell(const schema::Field &field) const override;

private:
  using Tok = syntax::TextProtoGrammar::Tok;
  static constexpr TokenSet numbers{Tok::Decimal, Tok::Octal, Tok::Hex,
                                    Tok::Float, Tok::BadNumber};
  static constexpr TokenSet words =
      numbers | TokenSet{Tok::Ident,          Tok::Url,
                         Tok::Placeholder,    Tok::AsciiString,
                         Tok::RawString,      Tok::EscapedString,
                         Tok::UnclosedString, Tok::CurlyString};

  void advanceTo(const char *position) override;
  bool isAtName() const override;
  void resolveName(Scope &scope) override;
};
} // namespace

/// A whole name in brackets becomes one token.
void TextScanner::advanceTo(const char *position) {
  next = lexFrom(position);
  if (next.kind != Tok::LBracket || stack.back().state != Scope::BeforeName)
    return;
  constexpr TokenSet parts =
      numbers | TokenSet{Tok::Ident, Tok::Dot, Tok::Minus, Tok::UrlPunctuation,
                         Tok::RBracket};
  next.kind = Tok::Url;
  for (Token part = lexFrom(next.end());
       parts.contains(part.kind) && !areOnDifferentLines(next, part) &&
       !peek().ends_with("]");
       part = lexFrom(next.end()))
    next.size = part.end() - next.begin;
}

bool TextScanner::isAtName() const {
  const Scope &scope = stack.back();
  if (next.kind != Tok::Ident)
    return next.kind == Tok::Url;
  if (scope.state == Scope::BeforeName)
    return true;
  if (scope.state == Scope::AfterName)
    return isAtLineStart() || !scope.field || scope.field->isMessage();
  // The value before it may have been left out, or a list left open.
  return TokenSet{Tok::Colon, Tok::LBrace, Tok::LAngle}.contains(
             lexFrom(next.end()).kind) ||
         (isAtLineStart() && scope.state == Scope::AfterColon && scope.type &&
          scope.type->find(peek()));
}

void TextScanner::resolveName(Scope &scope) {
  std::string joined = scope.name.str();
  llvm::erase_if(joined, llvm::isSpace);
  if ((scope.field = scope.type->byTextName().find(joined)))
    scope.content = scope.field->message;
  else if (scope.type->wellKnown == schema::WellKnown::Any &&
           scope.name.contains('/'))
    scope.content =
        schema::resolveTypeUrl(*root->pool, StringRef(joined).trim("[]"));
}

/// What follows the name of \p field, with the tab stop number \p stop.
static std::string textSnippet(const schema::Field &field, unsigned stop = 1) {
  if (field.isMap())
    return formatText(" {{\n\tkey{}\n\tvalue{}\n}}",
                      textSnippet(field.message->keyField(), 1),
                      field.message->valueField().isMessage()
                          ? " { $0 }"
                          : textSnippet(field.message->valueField(), 2));
  if (field.isMessage())
    return sema::messageSnippet.str();
  if (field.isText())
    return formatText(": \"${}\"", stop);
  return field.isRepeated ? formatText(": [${}]", stop)
                          : ": " + sema::tabStopFor(field, stop);
}

std::optional<sema::Phrase>
TextScanner::spell(const schema::Field &field) const {
  return sema::Phrase{field.textName.str(), textSnippet(field),
                      field.isRepeated};
}

std::unique_ptr<sema::Scanner>
sema::scanTextProto(const Scanner::Input &input) {
  return std::make_unique<TextScanner>(input);
}
