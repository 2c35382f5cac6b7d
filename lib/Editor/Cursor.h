//===- Cursor.h - What lies at and around an offset -----------------------===//
#pragma once

#include "cfgc/Editor/Editor.h"
#include "cfgc/Sema/Scanner.h"

namespace cfgc::editor {

struct Cursor {
  using Role = sema::Scanner::Role;

  /// A field of a message that is open at the cursor.
  struct Entry {
    StringRef name;
    const schema::Field *field; ///< Null if the schema lacks it.
    StringRef value;            ///< Its first scalar, as written.
  };

  struct Scope : sema::Scanner::Scope {
    /// Before the cursor and after it, but not the name that it touches.
    SmallVector<Entry> entries;
  };

  /// Gives nothing in a comment, or unless the file is text and has a schema.
  static std::optional<Cursor> at(const Analysis &analysis, size_t offset);

  const Scope &scope() const { return scopes.back(); }
  /// What the word refers to, if the schema declares it.
  std::optional<Declaration> declaration() const;

  StringRef word;  ///< The name or value that it touches. It may be empty.
  TextRange range; ///< Of the word.
  Role role;       ///< Of the word, or of one that would be typed here.
  std::unique_ptr<sema::Scanner> scanner; ///< It has reached the end.
  std::vector<Scope> scopes;              ///< From the root inwards.
};

/// The type of \p field, as in `repeated int64`.
std::string typeOf(const schema::Field &field);

/// The file that declares \p field. Null if it was inferred.
inline const schema::File *fileOf(const schema::Field &field) {
  return field.isExtension() ? field.extensionFile : field.owner->file;
}

inline TextRange rangeIn(StringRef text, StringRef piece) {
  return {size_t(piece.begin() - text.begin()),
          size_t(piece.end() - text.begin())};
}

using sema::isQuoted;
using sema::unquote;
} // namespace cfgc::editor
