//===- Fields.h - Reading a config's fields as values ---------------------===//
#pragma once

#include "cfgc/CEL/Heap.h"

// Reading never fails. A well-known type that CEL cannot convert, such as an
// `Any` of an unknown type, stays a message.
namespace cfgc::cel {
/// An inferred enum has only the words of one file, and made-up numbers, so its
/// values are strings.
inline bool isInferred(const schema::EnumType &type) { return !type.file; }

/// The kind of one value of \p field, unless that is a well-known message.
Kind kindOf(const schema::Field &field);

/// Looks \p name up as a field, and then as the full name of an extension.
const schema::Field *findField(const schema::MessageType &type, StringRef name);

Value readMessage(ir::Message message, Heap &heap);
/// Reads a singular field, an element of a list, or half of a map entry.
Value readValue(const ir::Value &value, Heap &heap);
Value readField(const ir::Message &message, const schema::Field &field,
                Heap &heap);
bool hasField(const ir::Message &message, const schema::Field &field);
} // namespace cfgc::cel
