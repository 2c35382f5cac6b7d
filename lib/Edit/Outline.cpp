//===- Outline.cpp - The fields and elements in a file's text -------------===//
#include "Outline.h"
#include "cfgc/Schema/Loader.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::edit;
using syntax::Token;
using syntax::Tree;
using syntax::TreeNode;

bool edit::isList(const Tree &tree, const TreeNode &node) {
  return &node != &tree.root() && tree.text()[node.begin] == '[';
}

static bool isSeparator(Token token) {
  return token.text() == "," || token.text() == ";";
}

/// Adds the tokens and children of \p node, from \p offset on, to the values of
/// \p items. In a list, each comma starts another item.
static void readValues(const Tree &tree, const TreeNode &node, size_t offset,
                       size_t end, std::vector<Item> &items) {
  auto child = node.children().begin();
  for (bool isNew = true;;) {
    Token token = tree.significantTokenAt(offset);
    size_t begin = tree.offsetOf(token.text().begin());
    if (begin >= end)
      return;
    offset = tree.offsetOf(token.end());
    if (isSeparator(token) && !items.empty()) {
      items.back().separator = token.text();
      items.back().separatorBegin = begin;
      isNew = true;
      continue;
    }
    if (std::exchange(isNew, false))
      items.push_back({begin, begin});
    if (child != node.children().end() && child->begin == begin) {
      items.back().node = &*child;
      offset = (child++)->end;
    }
    items.back().valueEnd = offset;
  }
}

static void readField(const Tree &tree, const TreeNode &node,
                      std::vector<Item> &items) {
  Token token = tree.tokenAt(node.begin);
  if (token.text() == "[")
    while (token.text() != "]" && !token.isEnd())
      token = tree.significantTokenAt(tree.offsetOf(token.end()));
  size_t nameEnd = tree.offsetOf(token.end());
  Token colon = tree.significantTokenAt(nameEnd);
  size_t count = items.size();
  readValues(tree, node,
             colon.text() == ":" ? tree.offsetOf(colon.end()) : nameEnd,
             node.end, items);
  // A placeholder may stand for whole fields.
  if (items.size() == count)
    items.push_back({.valueBegin = nameEnd, .valueEnd = nameEnd});
  items.back().begin = node.begin;
  items.back().name = tree.text().slice(node.begin, nameEnd);
}

Outline::Outline(const Tree &tree, const TreeNode &node)
    : node(node), isList(edit::isList(tree, node)) {
  if (isList)
    readValues(tree, node, node.begin + 1, node.end - 1, items);
  else
    for (const TreeNode &field : node.children())
      readField(tree, field, items);
}

static std::string withoutWhitespace(StringRef name) {
  std::string compact = name.str();
  llvm::erase_if(compact, llvm::isSpace);
  return compact;
}

const schema::Field *edit::findField(const schema::MessageType &type,
                                     StringRef name) {
  if (const schema::Field *field = type.find(name))
    return field;
  std::string compact = withoutWhitespace(name);
  auto field = llvm::find_if(type.fields, [&](const schema::Field &field) {
    return field.textName == compact || field.name == compact;
  });
  return field == type.fields.end() ? nullptr : &*field;
}

const schema::MessageType *
edit::findExpandedType(const schema::MessageType &type, StringRef name,
                       const schema::Pool &pool) {
  return type.wellKnown == schema::WellKnown::Any
             ? schema::resolveTypeUrl(
                   pool, StringRef(withoutWhitespace(name)).trim("[]"))
             : nullptr;
}

void edit::forEachValue(const Tree &tree, const Item &field,
                        function_ref<void(const Item &)> visit) {
  if (field.node && isList(tree, *field.node))
    llvm::for_each(Outline(tree, *field.node).items, visit);
  else
    visit(field);
}
