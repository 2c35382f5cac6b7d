//===- Tree.h - The lossless syntax tree of any grammar -------------------===//
//
// An edit needs a file's exact form, which the AST and the IR have dropped. For
// `a { b: 1 } # note`, the tree of the text format is:
//
//   File 0..17
//     Field 0..10         a
//       Message 2..10     {  }
//         Field 4..8      b  :  1
//
// Only the nodes are stored, in preorder. The lexers have no state, so the
// tokens that lie between a node's children, whitespace and comments included,
// are lexed again when they are asked for. Every byte of the file thus belongs
// to exactly one token of one node, however broken the file is.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Syntax/Token.h"

#include "llvm/ADT/iterator.h"

#include <vector>

namespace cfgc::syntax {

/// One application of a grammar rule. It begins and ends with a token that is
/// no trivia, except that the root covers the whole file.
struct TreeNode {
  class ChildIterator
      : public llvm::iterator_facade_base<
            ChildIterator, std::forward_iterator_tag, const TreeNode> {
  public:
    explicit ChildIterator(const TreeNode *node = nullptr) : node(node) {}
    const TreeNode &operator*() const { return *node; }
    ChildIterator &operator++() {
      return *this = ChildIterator(node + node->size);
    }
    using iterator_facade_base::operator++;
    bool operator==(const ChildIterator &other) const {
      return node == other.node;
    }

  private:
    const TreeNode *node;
  };

  llvm::iterator_range<ChildIterator> children() const {
    return {ChildIterator(this + 1), ChildIterator(this + size)};
  }
  template <typename Rule> bool is(Rule kind) const {
    return rule == uint8_t(kind);
  }

  uint32_t begin, end; ///< Offsets in the file.
  uint32_t size;       ///< How many nodes its subtree has, itself included.
  uint8_t rule;
  /// Whether a syntax error cut it short. What the parser then skipped belongs
  /// to a node further out.
  bool isIncomplete;
};

class Tree {
public:
  /// The kind of the trivia that may start a file, which no grammar has.
  static constexpr TokenKind byteOrderMarkKind = 63;

  /// \p text is all of a SourceBuffer, which must outlive the tree.
  Tree(StringRef text, const GrammarInfo &grammar, std::vector<TreeNode> nodes)
      : source(text), grammar(grammar), nodes(std::move(nodes)) {}

  StringRef text() const { return source; }
  StringRef textOf(const TreeNode &node) const {
    return source.slice(node.begin, node.end);
  }
  const TreeNode &root() const { return nodes.front(); }
  /// In preorder, and so in the order of their beginnings.
  ArrayRef<TreeNode> allNodes() const { return nodes; }

  /// The token that begins at \p offset, which may be trivia.
  Token tokenAt(size_t offset) const;
  /// The first token from \p offset on that is no trivia.
  Token significantTokenAt(size_t offset) const;
  bool isTrivia(Token token) const {
    return (grammar.skipped | grammar.hidden | TokenSet{byteOrderMarkKind})
        .contains(token.kind);
  }
  size_t offsetOf(const char *byte) const { return byte - source.begin(); }

  /// Calls back with the tokens and the children of \p node, in their order.
  void forEachPart(const TreeNode &node, function_ref<void(Token)> onToken,
                   function_ref<void(const TreeNode &)> onChild) const;

private:
  StringRef source;
  GrammarInfo grammar;
  std::vector<TreeNode> nodes;
};

/// The tree of a text-format file, with a node for each field, message and
/// list.
Tree parseTextProtoTree(StringRef text);

} // namespace cfgc::syntax
