//===- TreeInvariant.h - What holds for every lossless tree ---------------===//
#pragma once

#include "cfgc/Syntax/TreeBuilder.h"

namespace cfgc::syntax {

/// Appends the tokens below \p node. Returns whether they fill exactly its
/// range, and it has no trivia at either end.
inline bool joinTokens(const Tree &tree, const TreeNode &node,
                       std::string &text) {
  bool isRoot = &node == &tree.root();
  bool holds = text.size() == node.begin && (isRoot || node.begin < node.end);
  tree.forEachPart(
      node,
      [&](Token token) {
        bool isAtEdge =
            text.size() == node.begin || text.size() + token.size == node.end;
        holds &=
            token.size != 0 && (isRoot || !isAtEdge || !tree.isTrivia(token));
        text += token.text();
      },
      [&](const TreeNode &child) { holds &= joinTokens(tree, child, text); });
  return holds && text.size() == node.end;
}

/// Whether the tokens of \p tree, joined, are the file.
inline bool isLossless(const Tree &tree) {
  std::string text;
  return joinTokens(tree, tree.root(), text) && text == tree.text();
}

} // namespace cfgc::syntax
