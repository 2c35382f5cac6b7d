//===- Type.h - What the checker knows about a value ----------------------===//
#pragma once

#include "cfgc/CEL/Value.h"

namespace cfgc::cel {
/// Types only find mistakes early. The evaluator looks at each value's own
/// kind.
struct Type {
  bool is(Kind other) const { return kind == other; }
  /// Whether a value of this type may be of the kind \p other.
  bool admits(Kind other) const { return is(other) || is(Kind::Dyn); }

  /// What a macro's variable holds: an element of a list, or a key of a map.
  Type iterated() const;
  /// The enum of the type itself, or else of what it holds. It may be null.
  const schema::EnumType *innerEnum() const;

  /// As in `list(int)`.
  std::string str() const;

  Kind kind = Kind::Dyn;
  bool isNullable = false;
  uint8_t depth = 0; ///< How many lists and maps nest in it.
  const schema::MessageType *message = nullptr;
  const schema::EnumType *enumeration = nullptr;
  const Type *key = nullptr;
  const Type *element = nullptr; ///< For a map, the type of its values.
};

Type listOf(Type element, Arena &arena);
Type mapOf(Type key, Type value, Arena &arena);

Type typeOf(const schema::MessageType &message, Arena &arena);
Type typeOf(const schema::Field &field, Arena &arena);

/// The type that holds the values of both, or nullopt if they are unrelated.
std::optional<Type> unify(const Type &left, const Type &right, Arena &arena);

/// Whether values of these types can be equal.
bool areComparable(const Type &left, const Type &right);
} // namespace cfgc::cel
