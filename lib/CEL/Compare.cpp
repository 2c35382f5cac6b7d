//===- Compare.cpp - Equality, order and hashes of values -----------------===//
#include "Compare.h"
#include "Collections.h"

#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace cfgc;
using namespace cfgc::cel;

Value cel::normalize(const Value &value) {
  if (value.is(Kind::UInt) && value.asInt() >= 0)
    return Value::ofInt(value.asInt());
  if (double real = value.asDouble(); value.is(Kind::Double) &&
                                      real >= -0x1p63 && real < 0x1p64 &&
                                      real == std::trunc(real))
    return real < 0x1p63 ? Value::ofInt(int64_t(real))
                         : Value::ofUInt(uint64_t(real));
  return value;
}

static __int128 widenInteger(const Value &integer) {
  return integer.is(Kind::Int) ? __int128(integer.asInt()) : integer.asUInt();
}

static std::partial_ordering compareWithDouble(const Value &number,
                                               double real) {
  if (number.is(Kind::Double))
    return number.asDouble() <=> real;
  // Rounding keeps the order, but may make a tie that the integers then settle.
  double rounded =
      number.is(Kind::Int) ? double(number.asInt()) : double(number.asUInt());
  return rounded != real ? rounded <=> real
                         : widenInteger(number) <=> __int128(real);
}

static inline std::partial_ordering compareNumbers(const Value &left,
                                                   const Value &right) {
  if (right.is(Kind::Double))
    return compareWithDouble(left, right.asDouble());
  if (left.is(Kind::Double))
    return 0 <=> compareWithDouble(right, left.asDouble());
  return widenInteger(left) <=> widenInteger(right);
}

std::partial_ordering cel::compare(const Value &left, const Value &right,
                                   Heap &heap) {
  if (isNumber(left.kind))
    return compareNumbers(left, right);
  if (isText(left.kind)) {
    heap.chargeScan(left.asText().take_front(right.asText().size()));
    return left.asText().compare(right.asText()) <=> 0;
  }
  if (left.is(Kind::Timestamp))
    return left.asTimestamp() <=> right.asTimestamp();
  return left.asInt() <=> right.asInt();
}

LLVM_ATTRIBUTE_NOINLINE static bool
areEqualAggregates(const Value &left, const Value &right, Heap &heap) {
  if (isCollection(left.kind) && sizeOf(left, heap) != sizeOf(right, heap))
    return false;
  std::string leftKey, rightKey;
  return appendKey(left, leftKey, heap) && appendKey(right, rightKey, heap) &&
         leftKey == rightKey;
}

bool cel::areEqualInGeneral(const Value &left, const Value &right, Heap &heap) {
  if (left.kind != right.kind)
    return isNumber(left.kind) && isNumber(right.kind) &&
           compareNumbers(left, right) == 0;
  switch (left.kind) {
  case Kind::Double:
    return left.asDouble() == right.asDouble();
  case Kind::String:
  case Kind::Bytes:
  case Kind::Type:
    if (left.asText().size() != right.asText().size())
      return false;
    heap.chargeScan(left.asText());
    return left.asText() == right.asText();
  case Kind::Timestamp:
    return left.asTimestamp() == right.asTimestamp();
  case Kind::List:
  case Kind::Map:
  case Kind::Message:
    return areEqualAggregates(left, right, heap);
  default:
    return left.asInt() == right.asInt();
  }
}

/// Each piece of a key says how long it is, so no two values run together.
static void appendPiece(Kind kind, uint64_t number, StringRef text,
                        std::string &key, Heap &heap) {
  heap.chargeMemory(1 + sizeof number + text.size());
  key += char(kind);
  key.append(reinterpret_cast<const char *>(&number), sizeof number);
  key += text;
}

static bool appendMapKey(const Value &map, std::string &key, Heap &heap) {
  std::vector<std::string> entries;
  bool isSound = true;
  forEach(map, heap, [&](const Value &name) {
    heap.chargeMemory(sizeof(std::string));
    appendKey(name, entries.emplace_back(), heap);
    return isSound = appendKey(*lookUp(map, name, heap), entries.back(), heap);
  });
  llvm::sort(entries);
  for (const std::string &entry : entries) {
    heap.chargeScan(entry);
    key += entry;
  }
  return isSound;
}

static bool appendMessageKey(const ir::Message &message, std::string &key,
                             Heap &heap) {
  for (ir::Values values : message.fields())
    if (const schema::Field &field = *values.field(); values.isPresent()) {
      appendKey(Value::ofString(field.name), key, heap);
      if (!appendKey(readField(message, field, heap), key, heap))
        return false;
    }
  return appendKey(Value(), key, heap);
}

bool cel::appendKey(const Value &original, std::string &key, Heap &heap) {
  Value value = normalize(original);
  auto append = [&](uint64_t number, StringRef text = "") {
    appendPiece(value.kind, number, text, key, heap);
  };
  bool isSound = true;
  switch (value.kind) {
  case Kind::String:
  case Kind::Bytes:
  case Kind::Type:
    append(value.asText().size(), value.asText());
    return true;
  case Kind::Timestamp:
    append(value.asTimestamp().seconds);
    append(value.asTimestamp().nanos);
    return true;
  case Kind::List:
    append(sizeOf(value, heap));
    forEach(value, heap, [&](const Value &element) {
      return isSound = appendKey(element, key, heap);
    });
    return isSound;
  case Kind::Map:
    append(sizeOf(value, heap));
    return appendMapKey(value, key, heap);
  case Kind::Message:
    append(typeNameOf(value).size(), typeNameOf(value));
    return appendMessageKey(value.asMessage(), key, heap);
  default:
    append(value.asUInt());
    return !value.is(Kind::Double) || !std::isnan(value.asDouble());
  }
}

uint64_t cel::hashOf(const Value &value, Heap &heap) {
  if (isText(value.kind)) {
    heap.chargeScan(value.asText());
    return llvm::xxh3_64bits(value.asText());
  }
  if (isNumber(value.kind))
    return llvm::hash_value(normalize(value).asUInt());
  std::string key;
  appendKey(value, key, heap);
  return llvm::xxh3_64bits(key);
}
