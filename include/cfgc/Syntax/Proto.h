//===- Proto.h - The syntax tree of a `.proto` file -----------------------===//
#pragma once

// It has the shape of a FileDescriptorProto, so a descriptor set is read into
// it too: a map or group is a field and a nested message, and only the options
// that change how a config reads are kept.
#include "cfgc/Syntax/ParseContext.h"

#include <deque>

namespace cfgc::syntax::proto {
/// A word, a dotted name without its whitespace, or a decoded string.
struct Name {
  Name() = default;
  Name(StringRef text, SourceLoc loc)
      : data(text.data()), size(text.size()), loc(loc) {}

  StringRef text() const { return {data, size}; }
  SourceRange range() const { return {loc, size}; }

  const char *data = nullptr;
  uint32_t size = 0;
  SourceLoc loc;
};

/// The value of an option.
struct Constant {
  enum Kind : uint8_t {
    Integer,
    HugeInteger, ///< Needs over 64 bits, so only `real` holds it.
    Float,
    Word,
    String,
    Other ///< A message or a list.
  };

  Kind kind = Other;
  bool isNegative = false;
  uint64_t integer = 0; ///< Without the sign, as are the next two.
  double real = 0;
  StringRef text; ///< A word, or a string's bytes.
  SourceRange range;
};

/// The features of editions, numbered as in descriptor.proto.
struct Features {
  enum class Presence : uint8_t { Inherited, Explicit, Implicit, Required };
  enum class Enums : uint8_t { Inherited, Open, Closed };
  enum class Lists : uint8_t { Inherited, Packed, Expanded };
  enum class Messages : uint8_t { Inherited, LengthPrefixed, Delimited };

  Presence presence = {};
  Enums enums = {};
  Lists lists = {}; ///< The option `packed` sets it too.
  Messages messages = {};
};

struct Options {
  Features features;
  bool isDeprecated = false;
  bool allowsAlias = false;
  bool isMessageSet = false;
  bool isMapEntry = false;
  const Constant *defaultValue = nullptr;
  const Constant *jsonName = nullptr;
};

/// The number of a field or enum value, clamped to 64 bits.
struct Number {
  int64_t value = 0;
  SourceLoc loc;
};

/// Indexes File::messages, or is negative for the top level.
using MessageIndex = int32_t;

struct Field {
  enum class Label : uint8_t { None, Optional, Required, Repeated };

  Name name;
  Name type;
  Number number;
  Options options;
  const Name *extendee = nullptr; ///< One object for a whole `extend` block.
  MessageIndex parent = -1;
  int32_t oneof = -1; ///< Indexes the parent's `oneofs`.
  Label label = Label::None;
};

struct Oneof {
  Name name;
  Options options;
};

struct Message {
  Name name;
  MessageIndex parent = -1;
  Options options;
  std::vector<Oneof> oneofs;
  std::vector<StringRef> reservedNames;
  bool isExtendable = false;
};

struct EnumValue {
  Name name;
  Number number;
  bool isDeprecated = false;
};

struct Enum {
  Name name;
  MessageIndex parent = -1;
  Options options;
  std::vector<EnumValue> values;
};

struct Import {
  StringRef path;
  SourceRange range;
  bool isPublic = false;
};

enum class Edition : uint8_t { Proto2, Proto3, Edition2023, Edition2024 };

/// Declarations come in the order of the source, at whatever depth they lie.
struct File {
  Edition edition = Edition::Proto2;
  Name package;
  Options options;
  std::vector<Import> imports;
  std::deque<Message> messages;
  std::deque<Enum> enums;
  std::deque<Field> fields;
  bool isDamaged = false; ///< It had errors, so declarations may be missing.
};

/// Reports syntax errors and goes on. Texts lie in a buffer or the arena.
File parse(SourceBuffer &buffer, ParseContext context);

/// Parses \p text as a constant, silently. Its kind is Other if that fails.
Constant parseConstant(StringRef text, ParseContext context);
} // namespace cfgc::syntax::proto
