//===- Folding.cpp - The parts of a file that an editor can hide ----------===//
#include "Cursor.h"
#include "TextProtoGrammar.h"
#include "cfgc/Syntax/Tree.h"

using namespace cfgc;
using namespace cfgc::editor;

/// What comes before \p offset, without the blanks that lead up to it.
static StringRef textBefore(StringRef text, size_t offset) {
  return text.take_front(offset).rtrim(" \t");
}

/// The line of a closing bracket stays in sight.
static void addBrackets(StringRef text, std::vector<Fold> &folds) {
  syntax::Tree tree = syntax::parseTextProtoTree(text);
  for (const syntax::TreeNode &node : tree.allNodes().drop_front()) {
    if (node.is(syntax::TextProtoGrammar::Rule::Field))
      continue;
    StringRef before = textBefore(text, node.end - 1);
    bool hasOwnLine = !node.isIncomplete && before.consume_back("\n");
    before.consume_back("\r");
    folds.push_back({{node.begin, hasOwnLine ? before.size() : node.end}});
  }
}

/// Comments that have consecutive lines to themselves fold together.
static void addComments(const SourceBuffer &buffer, std::vector<Fold> &folds) {
  StringRef text = buffer.text();
  buffer.scanComments(text, [&](StringRef comment) {
    TextRange range = rangeIn(text, comment);
    StringRef before = textBefore(text, range.begin);
    if (!before.empty() && !before.consume_back("\n"))
      return;
    before.consume_back("\r");
    if (!folds.empty() && folds.back().isComment &&
        folds.back().range.end >= before.size())
      folds.back().range.end = range.end;
    else
      folds.push_back({range, /*isComment=*/true});
  });
}

std::vector<Fold> editor::findFolds(const Analysis &analysis) {
  const SourceBuffer &buffer = *analysis.buffer;
  std::vector<Fold> folds;
  if (analysis.isTextFormat())
    addBrackets(buffer.text(), folds);
  if (buffer.scanComments)
    addComments(buffer, folds);
  llvm::erase_if(folds, [&](const Fold &fold) {
    return buffer.lineOf(fold.range.begin) == buffer.lineOf(fold.range.end);
  });
  return folds;
}
