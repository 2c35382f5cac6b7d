//===- Fields.cpp - Reading a config's fields as values -------------------===//
#include "Fields.h"
#include "Collections.h"
#include "cfgc/Syntax/NumberLiterals.h"

using namespace cfgc;
using namespace cfgc::cel;
using schema::Field;

Kind cel::kindOf(const Field &field) {
  static constexpr Kind kinds[] = {Kind::Bool,   Kind::Int,    Kind::Int,
                                   Kind::UInt,   Kind::UInt,   Kind::Double,
                                   Kind::Double, Kind::Int,    Kind::String,
                                   Kind::Bytes,  Kind::Message};
  if (const schema::EnumType *type = field.enumeration)
    return type->isNullValue   ? Kind::Null
           : isInferred(*type) ? Kind::String
                               : Kind::Int;
  return kinds[size_t(field.kind)];
}

const Field *cel::findField(const schema::MessageType &type, StringRef name) {
  if (const Field *field = type.find(name))
    return field;
  return type.isExtendable ? type.find(("[" + name + "]").str()) : nullptr;
}

/// The double that the shortest digits of \p value spell, so that a `float`
/// that was written as 0.1 equals the literal 0.1.
LLVM_ATTRIBUTE_NOINLINE static double widenAsWritten(float value) {
  if (!std::isfinite(value) || value == 0)
    return value;
  char digits[numberRoom + readPadding] = {};
  StringRef text(digits, writeFloat(std::abs(value), digits) - digits);
  return std::copysign(syntax::decodeFloat(text), value);
}

/// As Values::front, but inline, which saves a simple rule a tenth of its time.
static ir::Value firstOf(const ir::Values &values) {
  return values.empty() ? ir::Value(*values.field()) : *values.begin();
}

LLVM_ATTRIBUTE_NOINLINE static std::optional<Value>
readWellKnown(ir::Message message, Heap &heap) {
  const schema::MessageType &type = message.type();
  auto readTime = [&] {
    // The fields are sorted by name.
    const Field &nanos = type.fields[0], &seconds = type.fields[1];
    return Time{int64_t(firstOf(message.all(seconds)).bits()),
                int32_t(firstOf(message.all(nanos)).bits())};
  };
  switch (type.wellKnown) {
  case schema::WellKnown::Any:
    if (ir::Message content = message.unpacked())
      return readMessage(content, heap);
    return message ? std::nullopt : std::optional(Value());
  case schema::WellKnown::Timestamp:
    if (Time time = readTime(); findTimestampError(time).empty())
      return Value::ofTimestamp(time);
    return std::nullopt;
  case schema::WellKnown::Duration:
    if (Time time = readTime(); findDurationError(time).empty())
      if (std::optional<int64_t> nanos = time.toNanos())
        return Value::ofDuration(*nanos);
    return std::nullopt;
  case schema::WellKnown::Wrapper:
    return message ? readField(message, type.fields[0], heap) : Value();
  case schema::WellKnown::Struct:
  case schema::WellKnown::ListValue:
    return readField(message, type.fields[0], heap);
  case schema::WellKnown::Value:
    return message.fields().empty()
               ? Value()
               : readValue((*message.fields().begin()).front(), heap);
  default:
    return std::nullopt;
  }
}

Value cel::readMessage(ir::Message message, Heap &heap) {
  if (message.type().wellKnown != schema::WellKnown::None) [[unlikely]]
    if (std::optional<Value> converted = readWellKnown(message, heap))
      return converted->at(message.loc());
  return Value::ofMessage(heap.create(message)).at(message.loc());
}

Value cel::readValue(const ir::Value &value, Heap &heap) {
  const Field &field = *value.field();
  SourceLoc loc = value.loc();
  switch (field.kind) {
  case schema::Kind::Bool:
    return Value::ofBool(value.asBool()).at(loc);
  case schema::Kind::Int32:
  case schema::Kind::Int64:
    return Value::ofInt(value.bits()).at(loc);
  case schema::Kind::UInt32:
  case schema::Kind::UInt64:
    return Value::ofUInt(value.bits()).at(loc);
  case schema::Kind::Float:
    return Value::ofDouble(widenAsWritten(value.asDouble())).at(loc);
  case schema::Kind::Double:
    return Value::ofDouble(value.asDouble()).at(loc);
  case schema::Kind::Enum:
    if (field.enumeration->isNullValue)
      return Value().at(loc);
    if (isInferred(*field.enumeration))
      return Value::ofString(value ? value.enumName() : "").at(loc);
    return Value::ofInt(value.bits(), field.enumeration).at(loc);
  case schema::Kind::String:
    return Value::ofString(value.asString()).at(loc);
  case schema::Kind::Bytes:
    return Value::ofText(Kind::Bytes, value.asString()).at(loc);
  case schema::Kind::Message:
    return readMessage(value.asMessage(), heap);
  }
  llvm_unreachable("every kind has a case");
}

/// The null that JSON without a schema has in place of \p field, if it has one.
static ir::Value findNull(const ir::Message &message, const Field &field) {
  const Field *null = field.owner->isFromJson ? field.nullField() : nullptr;
  return null ? message[*null] : ir::Value();
}

[[gnu::flatten]] Value cel::readField(const ir::Message &message,
                                      const Field &field, Heap &heap) {
  ir::Values values = message.all(field);
  if (!values.isWritten())
    if (ir::Value null = findNull(message, field))
      return Value().at(null.loc());
  if (!field.isRepeated)
    return readValue(firstOf(values), heap);
  return Value::ofCollection(field.isMap() ? Kind::Map : Kind::List,
                             heap.create(Collection{values}))
      .at(values.loc());
}

bool cel::hasField(const ir::Message &message, const Field &field) {
  return message.all(field).isPresent() || findNull(message, field);
}
