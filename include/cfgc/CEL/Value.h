//===- Value.h - The values of expressions --------------------------------===//
#pragma once

#include "cfgc/Basic/Time.h"
#include "cfgc/IR/Message.h"

namespace cfgc::cel {
enum class Kind : uint8_t {
  Null,
  Bool,
  Int,
  UInt,
  Double,
  String,
  Bytes,
  Duration,
  Timestamp,
  Type,
  List,
  Map,
  Message,
  Error, ///< In CEL an error is a value, which `&&` and `||` may drop.
  Dyn    ///< Only a static type has this kind. It stands for any other.
};

struct Collection;

struct Error {
  StringRef message;
  /// The part of the expression that failed. It belongs to the sources of the
  /// expression, and not to those of the config.
  SourceRange range;
  bool isPastLimit = false;
};

/// It owns nothing. What it points to lies in the config, the expression or an
/// evaluator's arena.
class Value {
public:
  Value() = default;

  static Value ofBool(bool value) { return {Kind::Bool, value}; }
  /// With an \p enumeration, the number is printed as its name.
  static Value ofInt(int64_t value,
                     const schema::EnumType *enumeration = nullptr) {
    Value result(Kind::Int, value);
    result.enumType = enumeration;
    return result;
  }
  static Value ofUInt(uint64_t value) { return {Kind::UInt, int64_t(value)}; }
  static Value ofDouble(double value) {
    return {Kind::Double, std::bit_cast<int64_t>(value)};
  }
  /// A string, bytes, or a type by its name.
  static Value ofText(Kind kind, StringRef text) {
    return {kind, text.data(), text.size()};
  }
  static Value ofString(StringRef text) { return ofText(Kind::String, text); }
  static Value ofDuration(int64_t nanos) { return {Kind::Duration, nanos}; }
  static Value ofTimestamp(Time time) {
    return {Kind::Timestamp, time.seconds, size_t(time.nanos)};
  }
  /// A list or a map.
  static Value ofCollection(Kind kind, const Collection *collection) {
    return {kind, collection};
  }
  static Value ofMessage(const ir::Message *message) {
    return {Kind::Message, message};
  }
  static Value ofError(const Error *error) { return {Kind::Error, error}; }

  /// The same value, written at \p where.
  Value at(SourceLoc where) const {
    Value placed = *this;
    placed.loc = where;
    return placed;
  }

  bool is(Kind other) const { return kind == other; }
  bool isError() const { return is(Kind::Error); }

  bool asBool() const { return number; }
  /// An int, or the nanoseconds of a duration.
  int64_t asInt() const { return number; }
  const schema::EnumType *enumeration() const { return enumType; }
  uint64_t asUInt() const { return number; }
  double asDouble() const { return std::bit_cast<double>(number); }
  StringRef asText() const {
    return {static_cast<const char *>(pointer), extent};
  }
  Time asTimestamp() const { return {number, int32_t(extent)}; }
  const Collection &asCollection() const { return pointee<Collection>(); }
  const ir::Message &asMessage() const { return pointee<ir::Message>(); }
  const Error &asError() const { return pointee<Error>(); }

  Kind kind = Kind::Null;
  /// Where the config has the value. It is invalid for a default, and for a
  /// value that was computed.
  SourceLoc loc;

private:
  Value(Kind kind, int64_t number, size_t extent = 0)
      : kind(kind), number(number), extent(extent) {}
  Value(Kind kind, const void *pointer, size_t extent = 0)
      : kind(kind), pointer(pointer), extent(extent) {}

  template <typename T> const T &pointee() const {
    return *static_cast<const T *>(pointer);
  }

  union {
    int64_t number = 0;
    const void *pointer;
  };
  union {
    size_t extent = 0; ///< The size of a text, or a timestamp's nanoseconds.
    const schema::EnumType *enumType;
  };
};

inline bool isNumber(Kind kind) {
  return kind == Kind::Int || kind == Kind::UInt || kind == Kind::Double;
}
inline bool isText(Kind kind) {
  return kind == Kind::String || kind == Kind::Bytes;
}
inline bool isCollection(Kind kind) {
  return kind == Kind::List || kind == Kind::Map;
}
/// Whether `<` is defined for it.
inline bool isOrdered(Kind kind) {
  return kind >= Kind::Bool && kind <= Kind::Timestamp;
}

/// The names that CEL gives to types, such as `uint` and `null_type`.
StringRef nameOf(Kind kind);
StringRef typeNameOf(const Value &value);
} // namespace cfgc::cel
