//===- Outline.cpp - The messages of a file, by their names ---------------===//
#include "Cursor.h"
#include "TextProtoGrammar.h"
#include "cfgc/Syntax/Tree.h"

using namespace cfgc;
using namespace cfgc::editor;
using syntax::Tree;
using syntax::TreeNode;
using TextRule = syntax::TextProtoGrammar::Rule;

/// The name of a \p field, which may be a run of tokens in brackets.
static StringRef nameOf(const TreeNode &field, const Tree &tree) {
  StringRef first = tree.tokenAt(field.begin).text();
  StringRef all = tree.textOf(field);
  return first == "[" ? all.take_front(all.drop_back().find(']') + 1) : first;
}

/// The value that tells \p message from its siblings: its `name`, a map
/// entry's key, or else a field such as `model_name`.
static StringRef findLabel(const TreeNode &message, const Tree &tree) {
  StringRef label;
  for (const TreeNode &field : message.children()) {
    StringRef name = nameOf(field, tree);
    bool isBest = name == "name" || name == "key";
    if (field.size != 1 || field.isIncomplete ||
        !(isBest || (label.empty() && name.ends_with("_name"))))
      continue;
    syntax::Token colon = tree.significantTokenAt(field.begin + name.size());
    label = unquote(tree.significantTokenAt(tree.offsetOf(colon.end())).text());
    if (isBest)
      break;
  }
  return label;
}

static std::vector<Symbol> symbolsIn(const TreeNode &parent, const Tree &tree) {
  std::vector<Symbol> symbols;
  for (const TreeNode &field : parent.children()) {
    StringRef name = nameOf(field, tree);
    auto add = [&](const TreeNode &message, const TreeNode &whole,
                   size_t nameSize) {
      StringRef label = findLabel(message, tree);
      symbols.push_back(
          {label.empty() ? name.str() : formatText("{} {}", name, label),
           {whole.begin, whole.end},
           {whole.begin, whole.begin + nameSize},
           symbolsIn(message, tree)});
    };
    for (const TreeNode &value : field.children())
      if (value.is(TextRule::Message))
        add(value, field, name.size());
      else
        for (const TreeNode &element : value.children())
          add(element, element, 1);
  }
  return symbols;
}

std::vector<Symbol> editor::outline(const Analysis &analysis) {
  if (!analysis.isTextFormat())
    return {};
  Tree tree = syntax::parseTextProtoTree(analysis.text());
  return symbolsIn(tree.root(), tree);
}
