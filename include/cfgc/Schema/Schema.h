//===- Schema.h - Descriptions of messages, fields and enums --------------===//
#pragma once

// A loader fills in the members above each "Derived" mark and then calls
// Pool::finish(). From there on a pool is constant, and threads may share it.
#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/Lazy.h"
#include "cfgc/Basic/NameTable.h"
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Schema/Hints.h"

#include "llvm/ADT/DenseMap.h"

#include <array>
#include <deque>

namespace cfgc::syntax {
enum class WireType : uint8_t;
} // namespace cfgc::syntax

namespace cfgc::schema {
struct MessageType;
class Pool;

/// What a field holds, whatever its encoding on the wire.
enum class Kind : uint8_t {
  Bool,
  Int32,
  Int64,
  UInt32,
  UInt64,
  Float,
  Double,
  Enum,
  String,
  Bytes,
  Message
};

/// What tells `sint32` and `sfixed32` from `int32`, and a group from a message.
enum class Encoding : uint8_t { Usual, ZigZag, Fixed, Delimited };

/// The messages of google.protobuf that have a JSON form of their own.
enum class WellKnown : uint8_t {
  None,
  Any,
  Timestamp,
  Duration,
  FieldMask,
  Wrapper,
  Struct,
  Value,
  ListValue
};

/// A number, bool or enum value in 64 bits. Signed integers and enum numbers
/// are sign-extended; a `float` or `double` is its bit pattern.
using Bits = uint64_t;

struct File {
  StringRef name; ///< As imported.
  StringRef package;
  /// Its text. Null if it came from a descriptor set.
  const SourceBuffer *source = nullptr;
};

/// What messages and enums share.
struct NamedType {
  StringRef name() const { return fullName.substr(fullName.rfind('.') + 1); }

  StringRef fullName;                  ///< Without a leading dot.
  const File *file = nullptr;          ///< Null if inferred.
  const MessageType *parent = nullptr; ///< The message that declares it.
  SourceLoc loc;                       ///< Of its name, in the pool's sources.
};

struct EnumValue {
  StringRef name;
  int32_t number;
  SourceLoc loc;
  bool isDeprecated = false;
};

struct EnumType : NamedType {
  const EnumValue *find(StringRef name) const { return byName().find(name); }
  /// The first of the aliases, or null.
  const EnumValue *find(int32_t number) const;
  auto names() const {
    return llvm::map_range(values,
                           [](const EnumValue &value) { return value.name; });
  }

  const NameTable<const EnumValue> &byName() const {
    return nameTable.get([this] { return indexNames(); });
  }

  std::vector<EnumValue> values; ///< As declared.
  bool isClosed = false;

  // Derived.
  std::vector<const EnumValue *> byNumber; ///< Sorted, without later aliases.
  bool hasDeprecatedValues = false;
  bool isNullValue = false; ///< google.protobuf.NullValue

private:
  NameTable<const EnumValue> indexNames() const;

  Lazy<NameTable<const EnumValue>> nameTable;
};

struct Field {
  bool isMessage() const { return kind == Kind::Message; }
  bool isText() const { return kind == Kind::String || kind == Kind::Bytes; }
  bool isNumeric() const { return kind < Kind::String; }
  bool isExtension() const { return extensionFile; }
  bool inOneof() const { return oneof >= 0; }
  inline bool isMap() const;
  /// Whether it holds a well-known type, which no path or pass goes inside.
  inline bool isOpaque() const;

  /// The field that holds its nulls; see MessageType::isFromJson.
  inline const Field *nullField() const;
  /// Whether a message cannot have both this field and \p other.
  bool excludes(const Field &other) const {
    return this != &other &&
           (inOneof() ? oneof == other.oneof : name == other.name);
  }
  /// "int32", "sfixed64", or the name of the enum or message.
  StringRef typeName() const;

  /// The key in text format, canonical JSON and paths: `[full.name]` for an
  /// extension. Once finished, names are followed by readPadding bytes.
  StringRef name;
  StringRef jsonName; ///< If left empty, derived from `name`.
  /// What text format also accepts, and prints: a group's type name, or a
  /// message set item's in brackets. If left empty, `name`.
  StringRef textName;
  uint32_t number = 0;
  SourceLoc loc; ///< Of its name, in the pool's sources.
  Kind kind = Kind::Message;
  Encoding encoding = Encoding::Usual;
  bool isRepeated = false;
  bool isRequired = false;
  bool isPacked = false;
  bool isDeprecated = false;
  /// False for repeated fields, unless they were inferred from JSON.
  bool hasPresence = false;
  bool hasDefault = false; ///< Whether it has `[default = ...]`.
  int32_t oneof = -1;      ///< Indexes the owner's; proto3 `optional` has none.
  const MessageType *message = nullptr;
  const EnumType *enumeration = nullptr;
  const File *extensionFile = nullptr; ///< The file that declares an extension.
  /// The value when absent. Without `hasDefault`, an enum's is derived.
  Bits defaultBits = 0;
  StringRef defaultText;

  // Derived.
  const MessageType *owner = nullptr;
  uint32_t index = 0;          ///< In the owner's `fields`.
  uint32_t rank = 0;           ///< In the owner's `byNumber`.
  bool hasPlainNames = false;  ///< Whether JSON need not escape them.
  syntax::WireType wireType{}; ///< Of one value, outside a packed list.
};

struct MessageType : NamedType {
  /// By `name`.
  const Field *find(StringRef name) const;
  const Field *findByNumber(uint32_t number) const {
    if (number < lowNumbers.size() && lowNumbers[number]) [[likely]]
      return &fields[lowNumbers[number] - 1];
    return searchByNumber(number);
  }

  // A config uses few of a large schema's types, so these are built on demand,
  // which saves a third of its memory.
  /// By `name` and by `textName`.
  const NameTable<const Field> &byTextName() const {
    return textNames.get(
        [this] { return indexNames(&Field::name, &Field::textName); });
  }
  /// By `jsonName` and by `name`.
  const NameTable<const Field> &byJsonKey() const {
    return jsonKeys.get(
        [this] { return indexNames(&Field::jsonName, &Field::name); });
  }

  /// Of a map entry.
  const Field &keyField() const { return fields[0]; }
  /// Of a map entry or an `Any`.
  const Field &valueField() const { return fields[1]; }
  /// The `type_url` of an `Any`.
  const Field &urlField() const { return fields[0]; }

  /// With the loaded extensions. Once finished, sorted as canonical JSON sorts
  /// their names.
  std::vector<Field> fields;
  std::vector<StringRef> oneofs;
  std::vector<StringRef> reservedNames; ///< Sorted once finished.
  bool isMapEntry = false;
  bool isMessageSet = false;
  bool isExtendable = false; ///< Whether it has an extension range.
  /// Whether it was inferred from JSON alone. Then a key that is sometimes null
  /// has a second field of its name, of the type NullValue, after the first.
  bool isFromJson = false;

  // Derived.
  const Pool *pool = nullptr;
  WellKnown wellKnown = WellKnown::None; ///< Only with the standard fields.
  bool hasMaps = false;
  bool reachesRequired = false;  ///< It, or a type below, may lack a field.
  bool reachesWellKnown = false; ///< It or a type below is well known.
  bool sortsAlikeInJson = true;  ///< `jsonName` gives the order of `name`.
  std::vector<const Field *> byNumber;
  std::vector<const Field *> required;

  /// One more than the index of the field with each low number, or 0 to search.
  /// It saves 5% on binary input.
  std::array<uint8_t, 32> lowNumbers{};

  bool isInferred() const { return !file; }

private:
  const Field *searchByNumber(uint32_t number) const;
  NameTable<const Field> indexNames(StringRef Field::*preferred,
                                    StringRef Field::*other) const;

  Lazy<NameTable<const Field>> textNames, jsonKeys;
};

bool Field::isMap() const {
  return isRepeated && message && message->isMapEntry;
}
const Field *Field::nullField() const {
  const Field *next = this + 1;
  return index + 1 != owner->fields.size() && next->name == name ? next
                                                                 : nullptr;
}

bool Field::isOpaque() const {
  return message && message->wellKnown != WellKnown::None;
}

/// Owns the types of some files that were loaded together.
class Pool {
public:
  Pool() = default;
  Pool(const Pool &) = delete;

  /// A copy that lives as long as the pool. Every text of a type must.
  StringRef save(StringRef text) { return arena.save(text); }

  File &addFile(StringRef name, StringRef package, const SourceBuffer *source);
  MessageType &addMessage(StringRef fullName);
  EnumType &addEnum(StringRef fullName);

  /// Computes the derived members. Moves the fields within their messages.
  void finish();

  /// In the order in which they were added.
  const std::deque<MessageType> &messages() const { return messageTypes; }
  const std::deque<EnumType> &enums() const { return enumTypes; }

  /// The pool must be finished.
  const MessageType *findMessage(StringRef fullName) const {
    return messagesByName.lookup(fullName);
  }

  Hints hints; ///< Empty unless the schema is built in.
  /// The files that it was loaded from; null if it was inferred. Lines are
  /// counted on demand, so only one thread at a time may ask for them.
  std::shared_ptr<const SourceManager> sources;

private:
  void finishField(Field &field, const MessageType &owner);
  void finishMessage(MessageType &type, std::vector<Field> &scratch);

  Arena arena;
  std::deque<File> files;
  std::deque<MessageType> messageTypes;
  std::deque<EnumType> enumTypes;
  llvm::DenseMap<StringRef, const MessageType *> messagesByName;
};

/// The comment of the declaration whose name is at \p loc in \p file: the lines
/// directly above it, or else the one behind it, without their markers.
std::string commentOf(const File *file, SourceLoc loc);

/// protoc's JSON name for a field: each `_` dropped and the next letter raised.
std::string toLowerCamelCase(StringRef name);
/// Writes the same, which is no longer than \p name, and returns its end.
char *writeLowerCamelCase(StringRef name, char *out);
} // namespace cfgc::schema
