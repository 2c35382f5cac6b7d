//===- WireTypes.h - How each field is sent on the wire -------------------===//
#pragma once

#include "cfgc/Schema/Schema.h"
#include "cfgc/Syntax/Wire.h"

namespace cfgc::schema {
/// The type of one value of \p field, outside a packed list.
inline syntax::WireType wireTypeOf(const Field &field) {
  using enum syntax::WireType;
  if (!field.isNumeric())
    return field.encoding == Encoding::Delimited ? StartGroup : Length;
  if (field.kind == Kind::Float || field.kind == Kind::Double)
    return field.kind == Kind::Float ? Fixed32 : Fixed64;
  if (field.encoding != Encoding::Fixed)
    return Varint;
  return field.kind == Kind::Int32 || field.kind == Kind::UInt32 ? Fixed32
                                                                 : Fixed64;
}

/// A message set sends each extension as a group of its number and its bytes.
namespace message_set {
inline constexpr uint32_t item = 1;
inline constexpr uint32_t typeId = 2;
inline constexpr uint32_t message = 3;
} // namespace message_set
} // namespace cfgc::schema
