//===- Placeholders.cpp - What the placeholders of a text stand for -------===//
#include "cfgc/Edit/Placeholders.h"
#include "cfgc/Syntax/Names.h"
#include "cfgc/Syntax/Tree.h"

using namespace cfgc;
using namespace cfgc::edit;

static Placeholder::Role roleBetween(StringRef previous, StringRef next,
                                     bool isInList) {
  if (isInList || previous == ":" || previous == "-")
    return Placeholder::Value;
  return next == ":" || next == "{" || next == "<" ? Placeholder::FieldName
                                                   : Placeholder::WholeFields;
}

std::vector<Placeholder> edit::findPlaceholders(StringRef text) {
  if (syntax::findPlaceholder(text).empty())
    return {};
  syntax::Tree tree = syntax::parseTextProtoTree(text);
  std::vector<Placeholder> found;
  std::string brackets = "{";
  StringRef previous;
  for (syntax::Token token = tree.significantTokenAt(0), next; !token.isEnd();
       previous = std::exchange(token, next).text()) {
    next = tree.significantTokenAt(tree.offsetOf(token.end()));
    StringRef word = token.text();
    if (word == "{" || word == "<" || word == "[")
      brackets += word;
    else if ((word == "}" || word == ">" || word == "]") && brackets.size() > 1)
      brackets.pop_back();
    else if (word.contains("${") && !word.starts_with('"') &&
             !word.starts_with('\''))
      found.push_back(
          {word, roleBetween(previous, next.text(), brackets.back() == '[')});
  }
  return found;
}
