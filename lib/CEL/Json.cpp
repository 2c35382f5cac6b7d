//===- Json.cpp - Values as canonical JSON has them -----------------------===//
#include "Json.h"
#include "Collections.h"
#include "Functions/Functions.h"
#include "cfgc/Emit/Json.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Base64.h"

using namespace cfgc;
using namespace cfgc::cel;

StringRef cel::keyText(const Value &key, Heap &heap) {
  return toString(key, heap).asText();
}

static ir::Datum integerDatum(const Value &value, Heap &heap) {
  if (const schema::EnumType *type =
          value.is(Kind::Int) ? value.enumeration() : nullptr)
    if (const schema::EnumValue *named = type->find(int32_t(value.asInt())))
      return named->name;
  bool isNegative = value.is(Kind::Int) && value.asInt() < 0;
  if ((isNegative ? -value.asUInt() : value.asUInt()) >> 53)
    return toString(value, heap).asText();
  return value.asInt();
}

static Value listToDatum(ArrayRef<Value> elements, ir::Datum &datum,
                         Heap &heap) {
  heap.chargeMemory(elements.size() * sizeof(ir::Datum));
  auto &array = datum.emplace<ir::Array>(elements.size());
  for (auto [element, held] : llvm::zip_equal(elements, array))
    if (Value error = toDatum(element, held, heap); error.isError())
      return error;
  return {};
}

static Value mapToDatum(const Collection &map, ir::Datum &datum, Heap &heap) {
  heap.chargeMemory(map.elements.size() * sizeof(ir::Member));
  auto &object = datum.emplace<ir::Object>(map.elements.size());
  llvm::SmallDenseSet<StringRef> seen;
  for (auto [index, member] : llvm::enumerate(object)) {
    member.key = heap.save(keyText(map.elements[index], heap));
    if (!seen.insert(member.key).second)
      return heap.fail("two keys of a map are both \"{}\" in JSON", member.key);
    if (Value error = toDatum(map.mapped[index], member.value, heap);
        error.isError())
      return error;
  }
  return {};
}

Value cel::toDatum(const Value &value, ir::Datum &datum, Heap &heap) {
  switch (value.kind) {
  case Kind::Bool:
    datum = value.asBool();
    break;
  case Kind::Int:
  case Kind::UInt:
    datum = integerDatum(value, heap);
    break;
  case Kind::Double:
    datum = value.asDouble();
    break;
  case Kind::String:
  case Kind::Type:
    heap.chargeScan(value.asText());
    datum = value.asText();
    break;
  case Kind::Bytes:
    heap.chargeMemory(2 * value.asText().size());
    datum = llvm::encodeBase64(value.asText());
    break;
  case Kind::Duration:
  case Kind::Timestamp:
    datum = toString(value, heap).asText();
    break;
  case Kind::Message:
    datum = value.asMessage();
    break;
  case Kind::List:
  case Kind::Map:
    if (const Collection &held = value.asCollection(); !held.isField())
      return value.is(Kind::Map) ? mapToDatum(held, datum, heap)
                                 : listToDatum(held.elements, datum, heap);
    datum = value.asCollection().values;
    break;
  default:
    datum = nullptr;
  }
  return {};
}

std::string cel::describe(const Value &value, Heap &heap) {
  if (value.is(Kind::String))
    return formatText("'{}'", value.asText());
  if (isCollection(value.kind) || value.is(Kind::Message))
    return formatText("of the type {}", typeNameOf(value));
  ir::Datum datum;
  toDatum(value, datum, heap);
  return emit::toJson(datum);
}
