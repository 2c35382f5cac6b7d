//===- Schema.cpp - Looking fields and enum values up ---------------------===//
#include "cfgc/Schema/Schema.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::schema;

/// Searches a sorted list, in which numbers often count up without gaps.
template <typename T, typename Number>
static const T *findNumber(const std::vector<const T *> &sorted,
                           Number number) {
  if (sorted.empty())
    return nullptr;
  if (size_t guess = int64_t(number) - sorted[0]->number;
      guess < sorted.size() && sorted[guess]->number == number)
    return sorted[guess];
  auto found = llvm::partition_point(
      sorted, [&](const T *item) { return item->number < number; });
  return found != sorted.end() && (*found)->number == number ? *found : nullptr;
}

const EnumValue *EnumType::find(int32_t number) const {
  return findNumber(byNumber, number);
}

const Field *MessageType::searchByNumber(uint32_t number) const {
  return findNumber(byNumber, number);
}

NameTable<const EnumValue> EnumType::indexNames() const {
  NameTable<const EnumValue> table;
  table.reserve(values.size());
  for (const EnumValue &value : values)
    table.insert(value.name, &value);
  return table;
}

NameTable<const Field> MessageType::indexNames(StringRef Field::*preferred,
                                               StringRef Field::*other) const {
  NameTable<const Field> table;
  table.reserve(fields.size());
  for (const Field &field : fields)
    table.insert(field.*preferred, &field);
  for (const Field &field : fields)
    if ((field.*other).data() != (field.*preferred).data())
      table.insert(field.*other, &field);
  return table;
}

const Field *MessageType::find(StringRef name) const {
  const Field *field = byTextName().find(name);
  return field && field->name == name ? field : nullptr;
}

StringRef Field::typeName() const {
  if (message)
    return message->name();
  if (enumeration)
    return enumeration->name();
  // By kind, then by encoding.
  static constexpr StringRef names[][3] = {{"bool"},
                                           {"int32", "sint32", "sfixed32"},
                                           {"int64", "sint64", "sfixed64"},
                                           {"uint32", "", "fixed32"},
                                           {"uint64", "", "fixed64"},
                                           {"float", "", "float"},
                                           {"double", "", "double"},
                                           {},
                                           {"string"},
                                           {"bytes"}};
  return names[size_t(kind)][size_t(encoding)];
}

char *schema::writeLowerCamelCase(StringRef name, char *out) {
  bool raises = false;
  for (char c : name) {
    *out = raises ? llvm::toUpper(c) : c;
    raises = c == '_';
    out += !raises;
  }
  return out;
}

std::string schema::toLowerCamelCase(StringRef name) {
  std::string camel(name.size(), '\0');
  camel.resize(writeLowerCamelCase(name, camel.data()) - camel.data());
  return camel;
}
