//===- lossless-tree.cpp - The tree of any input holds all of it ----------===//
#include "AllGrammars.h"
#include "TreeInvariant.h"

#include "llvm/Support/raw_ostream.h"

// Last, because ANTLR undefines EOF.
#include "Generator.h"

using namespace cfgc;
using namespace cfgc::syntax;

template <typename Grammar> static bool checkTrees(StringRef name) {
  Generator generator(Grammar::info());
  std::vector<size_t> startRules = generator.startRules();
  size_t nodes = 0, incomplete = 0;
  for (size_t round = 0; round != 3000; ++round) {
    size_t rule = startRules[round % startRules.size()];
    std::string input =
        (round % 7 ? "" : byteOrderMark.str()) + generator.makeInput(rule);
    for (size_t faults = round / startRules.size() % 4; faults; --faults)
      generator.damage(input);

    SourceManager sources;
    Tree tree = TreeBuilder<Grammar>::build(sources.addText(name, input).text(),
                                            typename Grammar::Rule(rule));
    if (!isLossless(tree)) {
      (llvm::errs() << name << " loses text of: ").write_escaped(input) << '\n';
      return false;
    }
    nodes += tree.allNodes().size();
    incomplete +=
        llvm::count_if(tree.allNodes(), std::mem_fn(&TreeNode::isIncomplete));
  }
  llvm::outs() << formatText("{}: {} nodes, {} incomplete\n", name, nodes,
                             incomplete);
  return incomplete != 0 && incomplete != nodes;
}

static void print(const Tree &tree, const TreeNode &node) {
  llvm::outs() << (node.isIncomplete ? "(!" : "(");
  tree.forEachPart(
      node, [](Token token) { llvm::outs().write_escaped(token.text()); },
      [&](const TreeNode &child) { print(tree, child); });
  llvm::outs() << ')';
}

int main() {
  SourceManager sources;
  Tree sample = parseTextProtoTree(
      sources.addText("", "a { b: [1] c: }\nd <e: 2 # note").text());
  print(sample, sample.root());
  llvm::outs() << '\n';

  bool holds = true;
#define CHECK_GRAMMAR(name) holds &= checkTrees<name##Grammar>(#name);
  FOR_EACH_GRAMMAR(CHECK_GRAMMAR)
  return !holds;
}
