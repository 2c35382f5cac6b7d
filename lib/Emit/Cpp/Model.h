//===- Model.h - The C++ types that stand for a schema --------------------===//
#pragma once

#include "Code.h"
#include "Root.h"
#include "Symbols.h"

namespace cfgc::emit::cpp {
struct Struct;

/// What is declared in a namespace.
struct Declaration {
  /// Whether it belongs to one value, as inferred and flattened types do.
  bool isLocal() const { return fullName.empty(); }

  StringRef cppName;  ///< Spelled from `::`, as are all types below.
  StringRef fullName; ///< In the schema.
};

struct Enum : Declaration {
  struct Enumerator {
    StringRef name;
    int32_t number;
    StringRef text; ///< Spells the schema's name for it. Empty for `not_set`.
  };
  std::vector<Enumerator> enumerators;
};

/// A non-static data member.
struct DataMember {
  StringRef name;
  StringRef type;
  StringRef initializer; ///< What it holds when the config leaves it out.
};

/// A field or an extension, whose `name` is that of its constant.
struct Member : DataMember {
  const schema::Field *field = nullptr;

  // One of its values; for a map, one that a key maps to.
  StringRef valueType;
  const Struct *structure = nullptr; ///< Null for an `Any`.
  const Enum *enumeration = nullptr;

  StringRef entryType; ///< Of a map.
  /// In the struct's `layout`. Those of extensions count on from `extensions`.
  uint32_t position = 0;
  int32_t flag = -1;       ///< Indexes the struct's `flags`.
  uint32_t enumerator = 0; ///< Indexes those of its oneof.
};

struct Oneof : DataMember {
  Enum cases;
  uint32_t position = 0;
};

/// The name by which a struct offers a type or extension declared within it.
struct Alias {
  StringRef name;
  const Symbol *target;
};

struct Struct : Declaration {
  /// The initializers of `layout` from \p first up to \p last, each followed by
  /// a comma and a blank. The text has readPadding.
  StringRef initializers(uint32_t first, uint32_t last) const {
    return allInitializers.slice(offsets[first], offsets[last]);
  }

  const schema::MessageType *type = nullptr;
  StringRef fullNameText; ///< Spells `fullName`.
  std::vector<Alias> aliases;
  std::vector<Member> members; ///< Parallel to the type's `fields`.
  std::vector<Oneof> oneofs;
  DataMember extensions;

  /// The members of `has`, which comes first if it has any.
  std::vector<StringRef> flags;
  /// The data members after `has`. They follow the fields' numbers, which every
  /// version of a `.proto` file agrees on.
  std::vector<const DataMember *> layout;
  StringRef allInitializers;
  std::vector<size_t> offsets;
};

struct Extension : Declaration {
  const Struct *extendee;
  const Member *member;
  StringRef fullNameText;
};

/// A long text of the schema, which is named for its hash.
struct LongText : Declaration {
  StringRef bytes;
};

/// Every declaration that a root needs, with all its names settled.
class Model {
public:
  /// Local types go to \p localNamespace.
  Model(const Root &root, StringRef localNamespace);
  Model(const Model &) = delete;

  /// Null if the header does not declare the type.
  const Struct *find(const schema::MessageType &type) const {
    return structsByType.lookup(&type);
  }

  Member rootMember;
  // In the order in which they are reached.
  std::deque<Struct> structs;
  std::deque<Enum> enums;
  std::vector<Extension> extensions;
  std::vector<LongText> longTexts;

private:
  // Finding the declarations.
  void requireSymbol(const Symbol &symbol);
  void requireLoadedTypes();
  const Struct *requireStruct(const schema::MessageType &type,
                              StringRef localName = {});
  const Enum &requireEnum(const schema::EnumType &type,
                          StringRef localName = {});
  void declare(Declaration &declaration, const schema::NamedType &type,
               StringRef localName);
  void describe(Member &member, const schema::Field &field,
                const Struct *owner);
  StringRef spellDefault(const Member &member);
  StringRef spellText(StringRef bytes);

  // Filling in a struct.
  void define(Struct &structure);
  void nameMembers(Struct &structure);
  void nameCases(Struct &structure);
  void layOut(Struct &structure);

  const Root &root;
  StringRef localNamespace;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver{allocator};
  Arena paddedTexts;
  Scope localScope{saver};
  std::optional<SymbolTable> symbols; ///< Only with a real schema.
  llvm::DenseMap<const schema::MessageType *, const Struct *> structsByType;
  llvm::DenseMap<const schema::EnumType *, const Enum *> enumsByType;
  bool reachesAny = false;
  Code scratch;
};

inline constexpr llvm::StringLiteral anyType = "::cfgc::Any";

/// The C++ type of a scalar other than an enum.
StringRef scalarType(schema::Kind kind);

/// Writes the enumerator that has \p number, or else the number itself.
void writeEnumValue(Code &code, const Member &member, int32_t number);

/// The field that says what \p field holds: for a map, that of its values.
inline const schema::Field &valueFieldOf(const schema::Field &field) {
  return field.isMap() ? field.message->valueField() : field;
}
} // namespace cfgc::emit::cpp
