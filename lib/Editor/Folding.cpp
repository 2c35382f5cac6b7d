//===- Folding.cpp - The parts of a file that an editor can hide ----------===//
#include "Cursor.h"

using namespace cfgc;
using namespace cfgc::editor;

/// What comes before \p offset, without the blanks that lead up to it.
static StringRef textBefore(StringRef text, size_t offset) {
  return text.take_front(offset).rtrim(" \t");
}

/// The line of a closing bracket stays in sight.
static void addBrackets(sema::Scanner &scanner, StringRef text,
                        std::vector<Fold> &folds) {
  SmallVector<size_t> open;
  TextRange last;
  for (StringRef word; !(word = scanner.peek()).empty();) {
    last = rangeIn(text, word);
    if (scanner.take() != sema::Scanner::Role::Punctuation)
      continue;
    if (word == "{" || word == "[" || word == "<") {
      open.push_back(folds.size());
      folds.push_back({last});
    } else if ((word == "}" || word == "]" || word == ">") && !open.empty()) {
      StringRef before = textBefore(text, last.begin);
      bool hasOwnLine = before.consume_back("\n");
      before.consume_back("\r");
      folds[open.pop_back_val()].range.end =
          hasOwnLine ? before.size() : last.end;
    }
  }
  for (size_t index : open)
    folds[index].range.end = last.end;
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
  if (std::unique_ptr<sema::Scanner> scanner = analysis.scan())
    addBrackets(*scanner, buffer.text(), folds);
  if (buffer.scanComments)
    addComments(buffer, folds);
  llvm::erase_if(folds, [&](const Fold &fold) {
    return buffer.lineOf(fold.range.begin) == buffer.lineOf(fold.range.end);
  });
  return folds;
}
