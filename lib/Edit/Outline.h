//===- Outline.h - The fields and elements in a file's text ---------------===//
#pragma once

#include "cfgc/Schema/Schema.h"
#include "cfgc/Syntax/Tree.h"

namespace cfgc::edit {

/// A field, or an element of a list. Positions are offsets in the file.
struct Item {
  size_t end() const {
    return separator.empty() ? valueEnd : separatorBegin + separator.size();
  }

  size_t begin = 0;
  size_t valueBegin = 0, valueEnd = 0;
  size_t separatorBegin = 0;
  StringRef separator;
  StringRef name; ///< As written; empty for an element.
  const syntax::TreeNode *node =
      nullptr; ///< If the value is a message or a list.
};

/// The file, a message or a list, which has no syntax errors.
struct Outline {
  Outline(const syntax::Tree &tree, const syntax::TreeNode &node);

  const syntax::TreeNode &node;
  bool isList;
  std::vector<Item> items;
};

bool isList(const syntax::Tree &tree, const syntax::TreeNode &node);

/// The field of \p type that is written as \p name, or null.
const schema::Field *findField(const schema::MessageType &type, StringRef name);

/// The type that the field \p name expands to, if \p type is an `Any`.
const schema::MessageType *findExpandedType(const schema::MessageType &type,
                                            StringRef name,
                                            const schema::Pool &pool);

/// Calls back with \p field, or if that is a list with each of its elements.
void forEachValue(const syntax::Tree &tree, const Item &field,
                  function_ref<void(const Item &)> visit);

} // namespace cfgc::edit
