//===- Linker.h - From the syntax trees of schemas to their types ---------===//
#pragma once

#include "SymbolTable.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallString.h"

namespace cfgc::schema {
/// Adds files to a pool, each after those that it imports.
class Linker {
public:
  Linker(Pool &pool, DiagnosticEngine &diags) : pool(pool), diags(diags) {}

  /// \p imports are those of \p source, with null for one that has failed.
  Unit &link(StringRef name, const SourceBuffer *text,
             const proto::File &source, ArrayRef<Unit *> imports);

  /// The first name of that file that is unknown but was not reported, since an
  /// import is missing or damaged.
  std::optional<proto::Name> unresolved;

private:
  /// A message, or the top level of the file.
  struct Scope {
    Symbol *symbol;
    StringRef fullName;
    proto::Features features;
  };

  /// Who has each number of a message or enum.
  using NumberUses =
      llvm::DenseMap<std::pair<const NamedType *, int32_t>, proto::Name>;

  const Scope &scopeAt(proto::MessageIndex index) const {
    return scopes[index + 1];
  }
  bool checkLength(StringRef scopeName, proto::Name name);
  /// The result lasts until the next call.
  StringRef qualify(const Scope &scope, proto::Name name);
  Symbol &define(Symbol &scope, proto::Name name, Symbol::Kind kind,
                 NamedType *type = nullptr);
  void reportClashes();
  DiagnosticBuilder claimNumber(NumberUses &uses, const NamedType &owner,
                                proto::Name name, proto::Number number);

  void definePackage(proto::Name name);
  void reveal(Unit &imported);
  void defineMessage(const proto::Message &source);
  void defineEnum(const proto::Enum &source);

  // Fields.cpp
  const Symbol *resolveType(proto::Name name, const Scope &scope);
  bool setType(Field &field, const proto::Field &source);
  void setEnumDefault(Field &field, const Symbol &enumeration,
                      const proto::Constant &value);
  MessageType *resolveExtendee(const proto::Field &extension);
  void addField(const proto::Field &source, MessageType &owner,
                proto::Features features, bool mayRepeatNumber);
  void nameExtension(Field &field, const proto::Field &source,
                     const MessageType &owner);
  void checkField(const Field &field, const proto::Field &source,
                  const MessageType &owner);
  void addFields(const proto::File &source);

  Pool &pool;
  DiagnosticEngine &diags;
  SymbolTable symbols;
  llvm::SmallString<128> qualified;
  std::deque<Unit> units;
  /// Only these need their numbers kept beyond their file, which saves 6%.
  llvm::DenseSet<const MessageType *> extendedTypes;
  NumberUses extendedNumbers;

  // Of the file being linked.
  Unit *unit = nullptr;
  std::vector<Scope> scopes;
  NumberUses numbers;
  bool mayLackNames = false; ///< An unknown name may be an echo of an error.
  /// A map or group declares two names at one place, which gets one error.
  std::map<SourceLoc, std::pair<const Symbol *, const Symbol *>> clashes;
};

/// \p inner, with what it leaves open taken from \p outer.
proto::Features inherit(proto::Features outer, proto::Features inner);

/// Gives a field of a scalar type its `[default = value]`.
void setScalarDefault(Field &field, const proto::Constant &value, Pool &pool,
                      DiagnosticEngine &diags);
} // namespace cfgc::schema
