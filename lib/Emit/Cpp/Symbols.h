//===- Symbols.h - The C++ names of what a schema declares ----------------===//
#pragma once

#include "Identifiers.h"

#include "cfgc/Schema/Schema.h"

namespace cfgc::emit::cpp {
/// A message, enum or extension. One of the three pointers is set.
struct Symbol {
  StringRef name() const { return fullName.substr(fullName.rfind('.') + 1); }

  StringRef fullName;
  const schema::File *file;
  const schema::MessageType *parent;
  const schema::MessageType *message = nullptr;
  const schema::EnumType *enumeration = nullptr;
  const schema::Field *extension = nullptr;

  StringRef cppName; ///< Such as `::cfgc::schema::pkg::Outer_Inner`.
  std::vector<const Symbol *> nested;
};

/// Names all that was loaded, used or not: headers with different roots must
/// agree on the names that they share. Every list is sorted by full name, since
/// the order of loading must not matter either.
class SymbolTable {
public:
  SymbolTable(const schema::Pool &pool, llvm::StringSaver &saver);

  ArrayRef<Symbol> all() const { return symbols; }
  const Symbol &of(const schema::NamedType &type) const {
    return *byAddress.at(&type);
  }
  const Symbol &of(const schema::Field &extension) const {
    return *byAddress.at(&extension);
  }

private:
  void collect(const schema::Pool &pool);
  void assignNames(llvm::StringSaver &saver);

  std::vector<Symbol> symbols;
  llvm::DenseMap<const void *, Symbol *> byAddress;
};
} // namespace cfgc::emit::cpp
