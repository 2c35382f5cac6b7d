//===- TextScanner.cpp - The field to which each word of a text belongs ---===//
#include "cfgc/Sema/TextScanner.h"
#include "TextProtoGrammar.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Schema/Loader.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using sema::TextScanner;
using syntax::Token;
using syntax::TokenSet;
using TextTok = syntax::TextProtoGrammar::Tok;

static constexpr TokenSet numberTokens{TextTok::Decimal, TextTok::Octal,
                                       TextTok::Hex, TextTok::Float,
                                       TextTok::BadNumber};
static constexpr TokenSet wordTokens =
    numberTokens | TokenSet{TextTok::Ident,          TextTok::Url,
                            TextTok::Placeholder,    TextTok::AsciiString,
                            TextTok::RawString,      TextTok::EscapedString,
                            TextTok::UnclosedString, TextTok::CurlyString};

TextScanner::TextScanner(const SourceBuffer &buffer,
                         const schema::MessageType &root,
                         ArrayRef<Diagnostic> diagnostics)
    : text(buffer.text()), grammar(syntax::TextProtoGrammar::info()),
      stack{{&root}} {
  for (const Diagnostic &diagnostic : diagnostics)
    if (diagnostic.rule == &rule::Syntax &&
        diagnostic.location.file == buffer.name())
      for (const Edit &edit : diagnostic.fix.edits)
        if (StringRef added = StringRef(edit.replacement).trim();
            edit.size == 0 && (added == "}" || added == "]" || added == ">"))
          missingClosers.emplace_back(edit.offset, added[0]);
  llvm::stable_sort(missingClosers, llvm::less_first());
  std::ranges::reverse(missingClosers);
  StringRef content = text;
  content.consume_front(byteOrderMark);
  advanceTo(content.begin());
}

Token TextScanner::lexFrom(const char *position) const {
  return grammar.lexSignificant(position, text.end());
}

void TextScanner::advanceTo(const char *position) {
  previousEnd = position;
  next = lexFrom(position);
  if (next.kind != TextTok::LBracket || stack.back().state != Scope::BeforeName)
    return;

  constexpr TokenSet parts =
      numberTokens | TokenSet{TextTok::Ident, TextTok::Dot, TextTok::Minus,
                              TextTok::UrlPunctuation, TextTok::RBracket};
  next.kind = TextTok::Url;
  for (Token part = lexFrom(next.end());
       parts.contains(part.kind) && !areOnDifferentLines(next, part) &&
       !peek().ends_with("]");
       part = lexFrom(next.end()))
    next.size = part.end() - next.begin;
}

bool TextScanner::isAtWord() const { return wordTokens.contains(next.kind); }

bool TextScanner::isName(Token token) const {
  const Scope &scope = stack.back();
  if (token.kind != TextTok::Ident)
    return token.kind == TextTok::Url;
  if (scope.state == Scope::BeforeName)
    return true;
  bool startsLine = areOnDifferentLines({previousEnd}, token);
  if (scope.state == Scope::AfterName)
    return startsLine || !scope.field || scope.field->isMessage();
  // The value before it may have been left out, or a list left open.
  return TokenSet{TextTok::Colon, TextTok::LBrace, TextTok::LAngle}.contains(
             lexFrom(token.end()).kind) ||
         (startsLine && scope.state == Scope::AfterColon && scope.type &&
          scope.type->find(token.text()));
}

void TextScanner::takeName(StringRef name) {
  Scope &scope = stack.back();
  hasMismatch |= scope.state == Scope::InList;
  scope = {scope.type, Scope::AfterName, name};
  if (!scope.type)
    return;
  std::string joined = name.str();
  llvm::erase_if(joined, llvm::isSpace);
  if ((scope.field = scope.type->byTextName().find(joined)))
    scope.content = scope.field->message;
  else if (scope.type->wellKnown == schema::WellKnown::Any &&
           name.contains('/'))
    scope.content = schema::resolveTypeUrl(*stack[0].type->pool,
                                           StringRef(joined).trim("[]"));
}

void TextScanner::takePunctuation(char character) {
  Scope::State &state = stack.back().state;
  switch (character) {
  case ':':
  case '=':
    if (state == Scope::AfterName)
      state = Scope::AfterColon;
    break;
  case ',':
  case ';':
    if (state != Scope::InList)
      state = Scope::BeforeName;
    break;
  case '[':
    hasMismatch |= state == Scope::InList;
    state = Scope::InList;
    break;
  case '{':
  case '<': {
    Scope inner{state == Scope::BeforeName ? nullptr : stack.back().content};
    if (state != Scope::InList)
      state = Scope::BeforeName;
    stack.push_back(inner);
    break;
  }
  case ']':
    hasMismatch |= state != Scope::InList;
    if (state != Scope::InList && stack.size() > 1 &&
        stack.end()[-2].state == Scope::InList)
      stack.pop_back();
    stack.back().state = Scope::BeforeName;
    break;
  case '}':
  case '>':
    hasMismatch |= state == Scope::InList || stack.size() == 1;
    if (stack.size() > 1)
      stack.pop_back();
    break;
  default:
    break;
  }
}

TextScanner::Role TextScanner::take() {
  while (!missingClosers.empty() &&
         text.begin() + missingClosers.back().first <= next.begin)
    takePunctuation(missingClosers.pop_back_val().second);

  Role role = !isAtWord()    ? Role::Punctuation
              : isName(next) ? Role::Name
                             : Role::Value;
  if (role == Role::Name)
    takeName(peek());
  else if (role == Role::Value)
    takePunctuation(',');
  else if (next.size == 1)
    takePunctuation(*next.begin);
  advanceTo(next.end());
  return role;
}
