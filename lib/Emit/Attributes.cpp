//===- Attributes.cpp - Flattened values as strings -----------------------===//
#include "cfgc/Emit/Json.h"
#include "cfgc/IR/Text.h"

using namespace cfgc;

/// A scalar or opaque value as an attribute.
static std::string toAttribute(ir::Value value) {
  const schema::Field &field = *value.field();
  if (field.kind == schema::Kind::Bool)
    return value.asBool() ? "1" : "0";
  if (field.kind != schema::Kind::Enum)
    return field.isMessage() ? emit::toBareText(value) : ir::toString(value);
  StringRef name = value.enumName();
  if (name.empty())
    return std::to_string(value.asInt());
  // The name of an inferred enum is synthetic, so it is left out.
  if (!field.enumeration->file)
    return name.str();
  return formatText("{}.{}", field.enumeration->fullName.rsplit('.').first,
                    name);
}

static std::string toAttribute(ir::Values list) {
  std::string text;
  for (ir::Value element : list) {
    for (char c : toAttribute(element)) {
      if (c == ',' || c == '\\')
        text += '\\';
      text += c;
    }
    text += ',';
  }
  text.pop_back();
  return text;
}

void emit::convertToAttributes(ir::Datum &flattened) {
  if (auto *array = flattened.getIf<ir::Array>())
    llvm::for_each(*array, convertToAttributes);
  if (auto *object = flattened.getIf<ir::Object>())
    for (auto &[key, leaf] : *object) {
      if (const auto *value = leaf.getIf<ir::Value>())
        leaf = toAttribute(*value);
      else if (const auto *list = leaf.getIf<ir::Values>())
        leaf = toAttribute(*list);
    }
}
