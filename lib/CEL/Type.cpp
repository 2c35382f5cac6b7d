//===- Type.cpp - What the checker knows about a value --------------------===//
#include "Type.h"
#include "Fields.h"
#include "cfgc/Basic/Format.h"

using namespace cfgc;
using namespace cfgc::cel;
using schema::WellKnown;

StringRef cel::nameOf(Kind kind) {
  static constexpr StringRef names[] = {"null_type",
                                        "bool",
                                        "int",
                                        "uint",
                                        "double",
                                        "string",
                                        "bytes",
                                        "google.protobuf.Duration",
                                        "google.protobuf.Timestamp",
                                        "type",
                                        "list",
                                        "map",
                                        "message",
                                        "error",
                                        "dyn"};
  return names[size_t(kind)];
}

StringRef cel::typeNameOf(const Value &value) {
  return value.is(Kind::Message) ? value.asMessage().type().fullName
                                 : nameOf(value.kind);
}

Type Type::iterated() const { return key ? *key : element ? *element : Type(); }

const schema::EnumType *Type::innerEnum() const {
  return element ? (key && key->enumeration ? key : element)->innerEnum()
                 : enumeration;
}

std::string Type::str() const {
  if (key)
    return formatText("map({}, {})", key->str(), element->str());
  if (element)
    return formatText("list({})", element->str());
  if (enumeration && is(Kind::Int))
    return enumeration->fullName.str();
  return (message ? message->fullName : nameOf(kind)).str();
}

/// Each macro in a chain can double the size of a type, so what lies deeper
/// than any schema needs is forgotten.
static const Type *nest(const Type &inner, Type &outer, Arena &arena) {
  constexpr unsigned deepest = 8;
  const Type *kept = arena.create(inner.depth == deepest ? Type() : inner);
  outer.depth = std::max<uint8_t>(outer.depth, kept->depth + 1);
  return kept;
}

Type cel::listOf(Type element, Arena &arena) {
  Type list{Kind::List};
  list.element = nest(element, list, arena);
  return list;
}

Type cel::mapOf(Type key, Type value, Arena &arena) {
  Type map{Kind::Map};
  map.key = nest(key, map, arena);
  map.element = nest(value, map, arena);
  return map;
}

Type cel::typeOf(const schema::MessageType &message, Arena &arena) {
  switch (message.wellKnown) {
  case WellKnown::Any:
  case WellKnown::Value:
    return {Kind::Dyn};
  case WellKnown::Timestamp:
    return {Kind::Timestamp};
  case WellKnown::Duration:
    return {Kind::Duration};
  case WellKnown::Wrapper:
    return {kindOf(message.fields[0]), /*isNullable=*/true};
  case WellKnown::Struct:
  case WellKnown::ListValue:
    return typeOf(message.fields[0], arena);
  default:
    return {.kind = Kind::Message, .message = &message};
  }
}

static Type typeOfOne(const schema::Field &field, Arena &arena) {
  if (field.message)
    return typeOf(*field.message, arena);
  return {.kind = kindOf(field), .enumeration = field.enumeration};
}

Type cel::typeOf(const schema::Field &field, Arena &arena) {
  if (field.isMap())
    return mapOf(typeOfOne(field.message->keyField(), arena),
                 typeOfOne(field.message->valueField(), arena), arena);
  Type type = typeOfOne(field, arena);
  if (field.isRepeated)
    type = listOf(type, arena);
  type.isNullable |= field.nullField() != nullptr;
  return type;
}

/// As in CEL, this holds for every message, although no message field is null.
static bool acceptsNull(const Type &type) {
  return type.isNullable || type.is(Kind::Null) || type.is(Kind::Message) ||
         type.is(Kind::Duration) || type.is(Kind::Timestamp);
}

std::optional<Type> cel::unify(const Type &left, const Type &right,
                               Arena &arena) {
  if (left.is(Kind::Dyn) || right.is(Kind::Dyn))
    return Type();
  if (left.is(Kind::Null) || right.is(Kind::Null))
    return acceptsNull(left) && acceptsNull(right)
               ? std::optional(left.is(Kind::Null) ? right : left)
               : std::nullopt;
  if (left.kind != right.kind || left.message != right.message)
    return std::nullopt;

  Type both = left;
  if (left.element) {
    std::optional<Type> element = unify(*left.element, *right.element, arena);
    std::optional<Type> key =
        left.key ? unify(*left.key, *right.key, arena) : Type();
    if (!element || !key)
      return std::nullopt;
    both = left.key ? mapOf(*key, *element, arena) : listOf(*element, arena);
  }
  both.isNullable = left.isNullable || right.isNullable;
  if (left.enumeration != right.enumeration)
    both.enumeration = nullptr;
  return both;
}

bool cel::areComparable(const Type &left, const Type &right) {
  if (left.is(Kind::Dyn) || right.is(Kind::Dyn) ||
      (isNumber(left.kind) && isNumber(right.kind)))
    return true;
  if (left.is(Kind::Null) || right.is(Kind::Null))
    return acceptsNull(left) && acceptsNull(right);
  return left.kind == right.kind && left.message == right.message &&
         (!left.key || areComparable(*left.key, *right.key)) &&
         (!left.element || areComparable(*left.element, *right.element));
}
