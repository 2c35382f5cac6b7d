//===- Outline.cpp - The messages of a file, by their names ---------------===//
#include "Cursor.h"
#include "cfgc/Basic/Limits.h"

using namespace cfgc;
using namespace cfgc::editor;
using sema::Scanner;

namespace {
/// Builds the symbols of the messages that are open in a scanner.
class Outliner {
public:
  explicit Outliner(StringRef text) : text(text) {}

  std::vector<Symbol> run(Scanner &scanner);

private:
  struct OpenSymbol {
    Symbol symbol;
    StringRef label;
    bool hasBestLabel = false;
  };

  void open(StringRef bracket, StringRef nameWord, const Scanner::Scope &outer);
  void closeTo(size_t depth, StringRef lastWord);
  void noteLabel(StringRef name, StringRef value);

  StringRef text;
  std::vector<OpenSymbol> stack{1}; ///< The first is the root.
};
} // namespace

/// An element of a list starts at its bracket, and any other at its name.
void Outliner::open(StringRef bracket, StringRef nameWord,
                    const Scanner::Scope &outer) {
  bool isElement = outer.state == Scanner::Scope::InList || nameWord.empty();
  TextRange start = rangeIn(text, isElement ? bracket : nameWord);
  stack.push_back(
      {{outer.name.empty() ? "{}" : outer.name.str(), start, start}});
}

void Outliner::closeTo(size_t depth, StringRef lastWord) {
  for (; stack.size() > depth; stack.pop_back()) {
    OpenSymbol &inner = stack.back();
    inner.symbol.range.end = rangeIn(text, lastWord).end;
    if (!inner.label.empty())
      inner.symbol.name += " " + inner.label.str();
    stack.end()[-2].symbol.children.push_back(std::move(inner.symbol));
  }
}

/// A label tells a message from its siblings. It is its `name`, a map entry's
/// key, or else a field such as `model_name` or `op_type`.
void Outliner::noteLabel(StringRef name, StringRef value) {
  OpenSymbol &inner = stack.back();
  bool isBest = name == "name" || name == "key";
  if (isBest ? std::exchange(inner.hasBestLabel, true)
             : !inner.label.empty() ||
                   !(name.ends_with("_name") || name.ends_with("Name") ||
                     name == "op_type"))
    return;
  inner.label = unquote(value);
}

std::vector<Symbol> Outliner::run(Scanner &scanner) {
  StringRef previous, nameWord;
  for (StringRef word; !(word = scanner.peek()).empty(); previous = word) {
    Scanner::Role role = scanner.take();
    ArrayRef<Scanner::Scope> scopes = scanner.scopes();
    bool opens = scopes.size() > 1 && scopes.back().bracket == word.begin();
    // A bracket that the text lacks closes its message before this word.
    closeTo(scopes.size() - opens,
            role == Scanner::Role::Punctuation && !opens ? word : previous);
    if (scopes.size() > limits::messageDepth)
      continue;
    if (opens)
      open(word, nameWord, scopes.end()[-2]);
    else if (role == Scanner::Role::Value)
      noteLabel(scopes.back().name, word);
    if (word != ":")
      nameWord = role == Scanner::Role::Name ? word : "";
  }
  closeTo(1, previous);
  return std::move(stack[0].symbol.children);
}

std::vector<Symbol> editor::outline(const Analysis &analysis) {
  std::unique_ptr<Scanner> scanner = analysis.scan();
  return scanner ? Outliner(analysis.text()).run(*scanner)
                 : std::vector<Symbol>();
}
