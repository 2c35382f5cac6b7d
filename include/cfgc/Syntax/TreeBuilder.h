//===- TreeBuilder.h - Building the lossless tree of any grammar ----------===//
#pragma once

#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Parser.h"
#include "cfgc/Syntax/Tree.h"

namespace cfgc::syntax {

/// Makes a node for each of the \p Kept rules, or with none named, for all. It
/// reports nothing: what is wrong with a file is for its compiler to say.
template <typename Grammar, typename Grammar::Rule... Kept>
class TreeBuilder : public BuilderBase<Grammar> {
  using Rule = typename Grammar::Rule;

public:
  /// \p text is all of a SourceBuffer.
  static Tree build(StringRef text, Rule start) {
    TreeBuilder builder(text, start);
    StringRef content = text;
    content.consume_front(byteOrderMark);
    parse<Grammar>(content, start, builder, ParserKind::Fast);
    builder.nodes[0].size = builder.nodes.size();
    return {text, Grammar::info(), std::move(builder.nodes)};
  }

  CFGC_INLINE_RULE void enter(Rule rule) {
    if (!isKept(rule))
      return;
    open.push_back(nodes.size());
    nodes.push_back({lastEnd, lastEnd, 0, uint8_t(rule), false});
  }
  CFGC_INLINE_RULE void token(Rule, Token token) {
    if (token.isEnd())
      return;
    for (; firstEmpty != nodes.size(); ++firstEmpty)
      nodes[firstEmpty].begin = token.begin - origin;
    lastEnd = token.end() - origin;
  }
  CFGC_INLINE_RULE void exit(Rule rule) {
    if (isKept(rule))
      close(/*isIncomplete=*/false);
  }
  void error(Rule, const SyntaxError &) {}
  void abandon(Rule rule) {
    if (isKept(rule))
      close(/*isIncomplete=*/true);
    else if (rule == start)
      nodes[0].isIncomplete = true;
  }
  /// In any language, a new line is the best guess at a new start.
  bool canResume(Rule, Token previous, Token next) const {
    return areOnDifferentLines(previous, next);
  }

private:
  TreeBuilder(StringRef text, Rule start)
      : origin(text.begin()), start(start),
        nodes{{0, uint32_t(text.size()), 0, uint8_t(start), false}} {}

  bool isKept(Rule rule) const {
    return (sizeof...(Kept) == 0 && rule != start) || ((rule == Kept) || ...);
  }

  /// A node without a token is dropped.
  CFGC_INLINE_RULE void close(bool isIncomplete) {
    size_t index = open.pop_back_val();
    if (index >= firstEmpty)
      return nodes.pop_back();
    nodes[index].end = lastEnd;
    nodes[index].size = nodes.size() - index;
    nodes[index].isIncomplete = isIncomplete;
  }

  const char *origin;
  Rule start;
  std::vector<TreeNode> nodes;
  SmallVector<uint32_t, 32> open;
  size_t firstEmpty = 1; ///< From here on, the nodes still lack a first token.
  uint32_t lastEnd = 0;
};

} // namespace cfgc::syntax
