//===- Fields.h - Reading fields that a fork may have changed -------------===//
#pragma once

// A fork's schema may lack a field or give it another type. These helpers read
// such a field as unknown rather than as empty, so that no rule fires on it.
#include "cfgc/IR/Text.h"

namespace cfgc::dialect {
inline bool isText(const schema::Field *field) {
  return field && field->isText();
}
inline bool isEnum(const schema::Field *field) {
  return field && field->kind == schema::Kind::Enum;
}
inline bool isInteger(const schema::Field *field) {
  using enum schema::Kind;
  return field &&
         llvm::is_contained({Int32, Int64, UInt32, UInt64}, field->kind);
}

/// Whether a string is known to be empty.
inline bool isEmpty(ir::Value value) {
  return isText(value.field()) && value.asString().empty();
}
/// Whether a list or map is known to be empty.
inline bool isEmpty(ir::Values values) {
  return values.field() && values.empty();
}
/// Whether an integer is known to be 0.
inline bool isZero(ir::Value value) {
  return isInteger(value.field()) && value.bits() == 0;
}
/// Whether the schema has all of these \p fields, and none is set.
bool hasNoneOf(ir::Value message, ArrayRef<StringRef> fields);

/// \p values if they are of that kind, and otherwise an unknown field's.
inline ir::Values integers(ir::Values values) {
  return isInteger(values.field()) ? values : ir::Values();
}
inline ir::Values strings(ir::Values values) {
  return isText(values.field()) ? values : ir::Values();
}
inline ir::Values entries(ir::Values values) {
  return values.field() && values.field()->isMap() ? values : ir::Values();
}

/// Where \p value is written, or else the message that leaves it out.
inline SourceLoc locOr(ir::Value value, ir::Value owner) {
  return value ? value.loc() : owner.loc();
}

/// Formats a list as "[3, -1]".
std::string formatList(ArrayRef<int64_t> numbers);

/// Formats as "input 'image'", or as "this input" without a name. A name may be
/// huge, so this becomes text only in a diagnostic that is kept.
struct Description {
  StringRef kind, name;
};
// NOLINTNEXTLINE(readability-identifier-naming): fmt looks for this name.
std::string format_as(Description description);

inline Description describe(ir::Value message, StringRef nameField = "name") {
  return {message.field()->name, message[nameField].asString()};
}

using Numbers = SmallVector<int64_t, 4>;
Numbers toNumbers(ir::Values values);
} // namespace cfgc::dialect
