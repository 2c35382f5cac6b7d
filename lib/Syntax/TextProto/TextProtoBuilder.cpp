//===- TextProtoBuilder.cpp - The rare paths of the text format's builder -===//
#include "cfgc/Syntax/TextProtoBuilder.h"
#include "cfgc/Syntax/Literals.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;

void TextProtoBuilderBase::flush() {
  if (std::exchange(state, Delivered) != Delivered)
    sink.take(node);
}

void TextProtoBuilderBase::beginRoot(StringRef text, Rule start) {
  node.nameRange = node.valueRange = buffer.locOf(text.begin());
  if (start == Rule::File) {
    node.kind = NodeKind::Message;
    return flush();
  }
  // A lone value is its own root: it completes this node, which has no name.
  state = AwaitingValue;
  isLoneString = !TextProtoGrammar::openers.contains(
      TextProtoGrammar::lex(text.begin(), text.end()).kind);
}

void TextProtoBuilderBase::rareToken(Rule rule, Token token) {
  StringRef text = token.text();
  switch (rule) {
  case Rule::WrongColon:
    node.flags &= ~Node::WithoutColon;
    return errors.reportToken(token);
  case Rule::BracketedName:
    return addNamePart(token);
  case Rule::Negated:
    minus = token.begin;
    return;
  case Rule::NegatedAtom:
    if (text[0] != '-' && token.kind != Tok::BadNumber)
      return setAtom(token, spanning({minus, 1}, text));
    setValue(NodeKind::Error, text, text);
    return errors.reportBadNegation(minus, token);
  case Rule::OtherString:
    setValue(NodeKind::String, text.substr(1, text.size() - 2), text);
    return token.kind == Tok::RawString ? void() : addPiece(token);
  case Rule::AdjacentString:
    return addAdjacentPiece(token);
  default:
    setValue(NodeKind::Error, text, text);
    return errors.reportToken(token);
  }
}

/// Takes one token of a name in brackets, or a placeholder in place of a name.
void TextProtoBuilderBase::addNamePart(Token token) {
  StringRef text = token.text();
  if (token.kind == Tok::Placeholder) {
    errors.reportToken(token);
    // In `resnet-50${V}`, the word before it is not a value by itself.
    if (node.isScalar() && node.text().end() == token.begin)
      node.kind = NodeKind::Error;
    flush();
    setName(text, text);
    node.flags |= Node::HasError;
    return;
  }

  if (text.starts_with("[")) {
    nameStart = text;
    bracketedName.clear();
  }
  // A Url token may have whitespace and comments inside it.
  for (StringRef line : llvm::split(text, '\n'))
    llvm::copy_if(line.split('#').first, std::back_inserter(bracketedName),
                  [](char byte) { return !llvm::isSpace(byte); });
  if (!text.ends_with("]"))
    return;
  flush();
  StringRef source = spanning(nameStart, text);
  setName(context.arena.save(bracketedName), source);
  if (!errors.checkBracketedName(bracketedName, source))
    node.flags |= Node::HasError;
}

void TextProtoBuilderBase::addPiece(Token token) {
  pieces.push_back(token.text());
  if (token.kind == Tok::UnclosedString || token.kind == Tok::CurlyString) {
    errors.reportToken(token);
    node.kind = NodeKind::Error;
  }
}

void TextProtoBuilderBase::addAdjacentPiece(Token token) {
  // A first string that needs no decoding is not yet a piece.
  if (pieces.empty())
    pieces.emplace_back(node.textData - 1, node.textSize + 2);
  StringRef previous = pieces.back();
  addPiece(token);
  if (!node.hasName() && !isLoneString && node.kind == NodeKind::String)
    errors.checkJoinedInList(previous, token.text());
  node.valueRange.size = token.end() - pieces.front().begin();
  if (token.kind != Tok::AsciiString)
    node.flags &= ~Node::Verbatim;
}

void TextProtoBuilderBase::joinPieces() {
  std::optional<StringRef> text;
  if (node.kind != NodeKind::Error)
    text = decodeStrings(pieces, buffer, context);
  pieces.clear();
  node.kind = text ? NodeKind::String : NodeKind::Error;
  node.textData = text.value_or("").data();
  node.textSize = text.value_or("").size();
}

void TextProtoBuilderBase::error(Rule rule, const SyntaxError &error) {
  lacksOpener = error.isTooDeep;
  errors.reportError(rule, error, node);
  // In `a: b: 1`, the word that was read as a value is the next field's name.
  if (rule == Rule::Name && node.kind == NodeKind::Error &&
      error.previous.kind == Tok::Ident && !errors.misreadName) {
    flush();
    setName(error.previous.text(), error.previous.text());
  }
}

void TextProtoBuilderBase::abandon(Rule rule) {
  if (state == AwaitingValue)
    state = Pending;
  if (!std::exchange(lacksOpener, false) &&
      (rule == Rule::Message || rule == Rule::List)) {
    flush();
    setEnd(rule);
    flush();
  }
}
