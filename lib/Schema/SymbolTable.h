//===- SymbolTable.h - The names that `.proto` files declare --------------===//
#pragma once

#include "cfgc/Schema/Schema.h"
#include "cfgc/Syntax/Proto.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

namespace cfgc::schema {
namespace proto = syntax::proto;

struct Symbol;

/// A file, as far as the files that import it care.
struct Unit {
  const File *file = nullptr;
  Symbol *package = nullptr;
  std::vector<Unit *> publicImports;
  const Unit *visibleTo = nullptr;
  bool isDamaged = false; ///< Some of what it should offer may be missing.
  bool lacksPublicImport = false;
};

struct Symbol {
  enum Kind : uint8_t { Package, Message, Enum, EnumValue, Field, Other };

  bool isType() const { return kind == Message || kind == Enum; }
  MessageType *message() const {
    return kind == Message ? static_cast<MessageType *>(type) : nullptr;
  }

  Symbol *scope;
  proto::Name name;
  /// The file that declares it. For a package, the last one that could see it.
  const Unit *unit;
  NamedType *type; ///< Of an enum value, its enum.
  int32_t number;  ///< Of an enum value.
  Kind kind;
  unsigned hash = 0; ///< Of its scope and name, once it is in a table.
  /// A Bloom filter of the symbols in its scope, other than fields. It spares
  /// most searches the large table.
  uint64_t memberBits = 0;
};

/// A tree of scopes, so that no look-up has to put a full name together.
class SymbolTable {
public:
  Symbol &root() { return rootScope; }

  /// Gives the new symbol, and the one that already has its name in its scope.
  /// If there is such a one, the new symbol cannot be found.
  std::pair<Symbol *, Symbol *> add(const Symbol &symbol);

  /// A field matters only to the names in its own file, which declares it last.
  /// So fields have a small table of their own, which this empties. With one
  /// table for all, a large schema takes 15% longer.
  void forgetFields();

  /// Finds no field.
  Symbol *find(Symbol &scope, StringRef name) const;

  struct Resolution {
    const Symbol *found = nullptr;
    /// What the first part of a dotted name stands for.
    const Symbol *firstPart = nullptr;
  };

  /// Looks a type's name up from \p scope outwards, among what \p viewer
  /// imports, or without one in all files.
  Resolution resolve(StringRef name, Symbol &scope, const Unit *viewer);

  /// What may have been meant by the unknown type \p name, or nothing.
  StringRef suggestType(StringRef name, Symbol &scope, const Unit &viewer);

private:
  struct ByScopeAndName : llvm::DenseMapInfo<Symbol *> {
    static unsigned getHashValue(const Symbol *symbol) { return symbol->hash; }
    static bool isEqual(const Symbol *left, const Symbol *right);
  };

  Symbol *findHashed(Symbol &key) const;

  Arena arena;
  llvm::BumpPtrAllocator fieldStorage;
  Symbol rootScope{};
  llvm::DenseSet<Symbol *, ByScopeAndName> symbols, fields;
  std::vector<const Symbol *> types; ///< In a stable order.
};

/// The dotted name of \p symbol.
std::string fullNameOf(const Symbol &symbol);
} // namespace cfgc::schema
