//===- Root.cpp - Any datum as the values of one field --------------------===//
#include "Root.h"

using namespace cfgc;
using namespace cfgc::emit::cpp;
using schema::Field;
using schema::Kind;

/// A field of the type that \p leaf has, without presence or a default.
static Field fieldLike(const ir::Datum &leaf) {
  auto like = [](const Field &field, bool isRepeated) {
    return Field{.kind = field.kind,
                 .isRepeated = isRepeated,
                 .message = field.message,
                 .enumeration = field.enumeration,
                 .owner = field.owner};
  };
  if (const auto *value = leaf.getIf<ir::Value>())
    return like(*value->field(), false);
  if (const auto *values = leaf.getIf<ir::Values>())
    return like(*values->field(), true);
  if (const auto *message = leaf.getIf<ir::Message>())
    return {.message = &message->type(), .owner = &message->type()};
  return {.kind = Kind::String};
}

Root::Root(const ir::Datum &datum, bool isMap) {
  const auto *object = datum.getIf<ir::Object>();
  if (isMap) {
    makeMap(*object);
    return;
  }
  const auto *list = datum.getIf<ir::Array>();
  rootField = object || list
                  ? Field{.isRepeated = list != nullptr, .message = &flat}
                  : fieldLike(datum);
  rootField.name = "root";

  if (list) {
    for (const ir::Datum &element : *list)
      addObject(std::get<ir::Object>(element));
  } else if (object) {
    addObject(*object);
  } else {
    addLeaf(datum, rootField, slots);
  }
  for (const Field &field : flat.fields)
    flat.byNumber.push_back(&field);
}

void Root::makeMap(const ir::Object &configs) {
  entry.isMapEntry = true;
  entry.fields = {{.number = 1, .kind = Kind::String},
                  fieldLike(configs.front().value)};
  entry.fields[1].number = 2;
  entry.fields[1].index = 1;
  rootField = {.name = "configs",
               .isRepeated = true,
               .message = &entry,
               .owner = entry.valueField().owner};
  for (const ir::Member &config : configs) {
    Slots keyAndValue;
    addLeaf(config.key, entry.keyField(), keyAndValue);
    addLeaf(config.value, entry.valueField(), keyAndValue);
    addMessage(keyAndValue);
  }
}

void Root::addMessage(const Slots &children) {
  auto *saved = arena.allocate<ir::Slot>(children.size());
  llvm::copy(children, saved);
  slots.push_back(makeSlot(rootField, {saved, children.size()}));
}

void Root::addObject(const ir::Object &object) {
  Slots members;
  for (const ir::Member &member : object)
    addLeaf(member.value, flatFieldFor(member), members);
  addMessage(members);
}

const Field &Root::flatFieldFor(const ir::Member &member) {
  Field field = fieldLike(member.value);
  field.name = member.key;
  field.index = flat.fields.size();
  field.number = field.index + 1;

  // Only the objects of a list share keys, and so can lack one.
  if (rootField.isRepeated) {
    field.hasPresence = !field.isRepeated;
    auto typeOf = [](const Field &of) {
      return std::tie(of.kind, of.isRepeated, of.message, of.enumeration);
    };
    SmallVectorImpl<uint32_t> &candidates = fieldsByKey[member.key];
    for (uint32_t index : candidates)
      if (typeOf(flat.fields[index]) == typeOf(field))
        return flat.fields[index];
    candidates.push_back(field.index);
  }
  return flat.fields.emplace_back(field);
}

void Root::addLeaf(const ir::Datum &leaf, const Field &field, Slots &out) {
  if (const auto *values = leaf.getIf<ir::Values>()) {
    for (ir::Slot slot : values->slots()) {
      slot.field = field.index;
      out.push_back(slot);
    }
    return;
  }

  const auto *value = leaf.getIf<ir::Value>();
  if (field.isNumeric()) {
    out.push_back({.field = field.index, .payload = value->bits()});
  } else if (field.isMessage()) {
    ArrayRef<ir::Slot> children = leaf.asMessage().slots();
    out.push_back(makeSlot(field, {children.data(), children.size()}));
  } else {
    StringRef text = value                     ? value->asString()
                     : leaf.getIf<StringRef>() ? std::get<StringRef>(leaf)
                                               : std::get<std::string>(leaf);
    out.push_back(makeSlot(field, {text.data(), text.size()}));
  }
}

ir::Slot Root::makeSlot(const Field &field, ir::Slot::Span span) {
  ir::Slot slot{.field = field.index};
  slot.setSpan(span, arena);
  return slot;
}
