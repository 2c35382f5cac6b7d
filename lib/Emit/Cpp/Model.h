//===- Model.h - The C++ types that stand for a schema --------------------===//
// The model decides every name and every layout of a header before any text is
// printed. It starts at the root and declares each type that can be reached,
// with `structs` as the work list. A proto2 message
//
//   message Job {
//     optional int32 class = 2 [default = 7];
//     oneof source { string url = 1; }
//   }
//
// becomes a Struct, which TypeWriter prints roughly as
//
//   struct Job {
//     enum class source_case { not_set, url };  // Oneof::cases
//     struct { bool url, class_; } has;         // flags
//     source_case source = not_set;             // layout[0]
//     std::string_view url = {"", 0};           // layout[1]
//     std::int32_t class_ = 7;                  // layout[2]
//   };
//
// C++17 has no designated initializers, so ValueWriter initializes a struct by
// position. It finds a field's position in `members`, and fills the gaps with
// `initializers`.
#pragma once

#include "Code.h"
#include "Root.h"
#include "Symbols.h"

namespace cfgc::emit::cpp {
struct Struct;

/// Anything that is declared in a namespace.
struct Declaration {
  /// Whether it belongs to one value, as inferred and flattened types do.
  bool isLocal() const { return fullName.empty(); }

  StringRef cppName;  ///< Fully qualified, as are all types below.
  StringRef fullName; ///< In the schema.
  StringRef comment;  ///< Any text, as are all comments.
};

struct Enum : Declaration {
  struct Enumerator {
    StringRef name;
    int32_t number;
    StringRef text; ///< Its name as a C++ expression, or empty.
    StringRef comment;
  };
  std::vector<Enumerator> enumerators;
};

/// A non-static data member.
struct DataMember {
  StringRef name;
  StringRef type;
  StringRef initializer; ///< What it holds when the config leaves it out.
  StringRef label;       ///< The comment that names it beside a value.
  StringRef comment;
};

/// A field or an extension, whose `name` is that of its constant.
struct Member : DataMember {
  const schema::Field *field = nullptr;
  StringRef description; ///< The initializer of its `cfgc::detail::Field`.

  // These describe one element, or for a map one mapped value.
  StringRef valueType;
  const Struct *structure = nullptr; ///< Null for an `Any`.
  const Enum *enumeration = nullptr;

  StringRef entryType; ///< Only for a map.
  /// Its index in the struct's `layout`. Extensions are numbered on from the
  /// index of `extensions`.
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
  /// a comma and a space.
  StringRef initializers(uint32_t first, uint32_t last) const {
    return allInitializers.slice(offsets[first], offsets[last]);
  }

  const schema::MessageType *type = nullptr;
  StringRef fullNameText; ///< `fullName` as a C++ expression.
  bool setsAll = false;   ///< Whether all members count as set, without flags.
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
  bool isOfLocalType = false;
};

/// Every declaration that a root needs, with its final name.
class Model {
public:
  /// Local types go to \p localNamespace.
  Model(const Root &root, StringRef localNamespace);
  /// For a header of types: those that \p start reaches, or else all.
  Model(const schema::Pool &pool, const schema::MessageType *start);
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
  void defineAll();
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
  StringRef defaultInitializer(const Member &member);
  StringRef textExpression(StringRef bytes, bool isOfLocalType = false);
  StringRef commentAt(const schema::File *file, SourceLoc loc);

  // Filling in a struct.
  void define(Struct &structure);
  void describeForReflection(Member &member, const Struct &owner);
  void nameMembers(Struct &structure);
  void nameCases(Struct &structure);
  void layOut(Struct &structure);

  bool isFlat(const schema::MessageType &type) const {
    return root && root->isFlat(type);
  }

  const Root *root = nullptr;
  StringRef localNamespace;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver{allocator};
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
