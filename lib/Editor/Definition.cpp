//===- Definition.cpp - Where a name is declared --------------------------===//
#include "Ensembles.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::editor;

/// A type from a descriptor set, or an inferred one, has no text.
static std::optional<Location> locate(const schema::File *file, SourceLoc loc,
                                      const schema::Pool &pool) {
  if (!file || !file->source || !loc)
    return std::nullopt;
  const SourceBuffer &source = *file->source;
  StringRef name =
      source.text()
          .substr(loc.offset - source.start().offset)
          .take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  Location location{source.name().str(), rangeIn(source.text(), name)};
  if (!llvm::is_contained(pool.sources->filesRead(), source.name()))
    location.builtinText = source.text();
  return location;
}

std::optional<Location> editor::findDefinition(const Analysis &analysis,
                                               size_t offset) {
  std::optional<Cursor> cursor = Cursor::at(analysis, offset);
  if (!cursor)
    return std::nullopt;
  std::optional<Declaration> declaration = cursor->declaration();
  if (!declaration)
    return findInEnsemble(analysis, *cursor);

  if (auto *type = std::get_if<const schema::MessageType *>(&*declaration))
    return locate((*type)->file, (*type)->loc, *(*type)->pool);
  const schema::Field &field = *cursor->scope().field;
  if (auto *enumerator = std::get_if<Enumerator>(&*declaration))
    return locate(enumerator->type->file, enumerator->value->loc,
                  *field.owner->pool);
  return locate(fileOf(field), field.loc, *field.owner->pool);
}
