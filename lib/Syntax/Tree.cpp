//===- Tree.cpp - The lossless syntax tree of any grammar -----------------===//
#include "TextProtoGrammar.h"
#include "cfgc/Syntax/TreeBuilder.h"

using namespace cfgc;
using namespace cfgc::syntax;

Token Tree::tokenAt(size_t offset) const {
  if (offset == 0 && source.starts_with(byteOrderMark))
    return {source.begin(), byteOrderMark.size(), byteOrderMarkKind};
  return grammar.lex(source.begin() + offset, source.end());
}

Token Tree::significantTokenAt(size_t offset) const {
  Token token = tokenAt(offset);
  while (isTrivia(token))
    token = tokenAt(offsetOf(token.end()));
  return token;
}

void Tree::forEachPart(const TreeNode &node, function_ref<void(Token)> onToken,
                       function_ref<void(const TreeNode &)> onChild) const {
  size_t offset = node.begin;
  auto lexUpTo = [&](size_t end) {
    for (Token token; offset < end; offset += token.size)
      onToken(token = tokenAt(offset));
  };
  for (const TreeNode &child : node.children()) {
    lexUpTo(child.begin);
    onChild(child);
    offset = child.end;
  }
  lexUpTo(node.end);
}

Tree syntax::parseTextProtoTree(StringRef text) {
  using enum TextProtoGrammar::Rule;
  return TreeBuilder<TextProtoGrammar, Field, Message, List>::build(text, File);
}
