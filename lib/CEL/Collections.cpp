//===- Collections.cpp - Lists and maps -----------------------------------===//
#include "Collections.h"
#include "Compare.h"
#include "Json.h"
#include "cfgc/Basic/Limits.h"

using namespace cfgc;
using namespace cfgc::cel;

Index::Index(ArrayRef<Value> values, Heap &heap) : values(values) {
  size_t count = std::bit_ceil(values.size() * 3 / 2 + 1);
  buckets = {heap.allocate<Bucket>(count), count};
  llvm::fill(buckets, Bucket());
}

/// The bucket that has \p value, or else the empty one where it belongs.
Index::Bucket &Index::bucketFor(const Value &value, uint32_t hash,
                                Heap &heap) const {
  for (size_t at = hash;; ++at) {
    heap.charge(1);
    Bucket &bucket = buckets[at & (buckets.size() - 1)];
    if (!bucket.position ||
        (bucket.hash == hash &&
         areEqual(values[bucket.position - 1], value, heap)))
      return bucket;
  }
}

bool Index::insert(size_t position, Heap &heap) {
  uint32_t hash = hashOf(values[position], heap);
  Bucket &bucket = bucketFor(values[position], hash, heap);
  if (bucket.position)
    return false;
  bucket = {hash, uint32_t(position + 1)};
  return true;
}

std::optional<size_t> Index::find(const Value &value, Heap &heap) const {
  uint32_t position = bucketFor(value, hashOf(value, heap), heap).position;
  return position ? std::optional(position - 1) : std::nullopt;
}

/// The depth of a collection that holds \p parts. Every walk over a value
/// recurses that deep.
static unsigned depthAround(ArrayRef<Value> parts) {
  unsigned depth = 0;
  for (const Value &part : parts)
    if (isCollection(part.kind))
      depth = std::max(depth, part.asCollection().depth);
  if (depth == limits::expressionDepth)
    throw PastLimit{PastLimit::Depth};
  return depth + 1;
}

Value cel::makeList(ArrayRef<Value> elements, Heap &heap) {
  return Value::ofCollection(
      Kind::List, heap.create(Collection{.elements = heap.copy(elements),
                                         .depth = depthAround(elements)}));
}

Value cel::makeMap(ArrayRef<Value> keys, ArrayRef<Value> values, Heap &heap) {
  keys = heap.copy(keys);
  Index *index = heap.create(Index(keys, heap));
  for (auto [position, key] : llvm::enumerate(keys)) {
    if (!llvm::is_contained({Kind::Bool, Kind::Int, Kind::UInt, Kind::String},
                            key.kind))
      return heap.fail("a map's key is a bool, int, uint or string, not {}",
                       typeNameOf(key));
    if (!index->insert(position, heap))
      return heap.fail("the map has the key {} twice", describe(key, heap));
  }
  return Value::ofCollection(
      Kind::Map, heap.create(Collection{.elements = keys,
                                        .mapped = heap.copy(values).data(),
                                        .keyIndex = index,
                                        .depth = depthAround(values)}));
}

size_t cel::sizeOf(const Value &collection, Heap &heap) {
  const Collection &held = collection.asCollection();
  if (!held.isField())
    return held.elements.size();
  // The IR counts numbers, and finds one, a run at a time.
  size_t size = held.values.size();
  heap.charge(held.values.field()->isNumeric() ? size / 128 : 0);
  return size;
}

ArrayRef<Value> cel::elementsOf(const Value &collection, Heap &heap) {
  if (!collection.asCollection().isField())
    return collection.asCollection().elements;
  Value *first = heap.allocate<Value>(sizeOf(collection, heap)), *next = first;
  forEach(collection, heap, [&](const Value &element) {
    new (next++) Value(element);
    return true;
  });
  return {first, next};
}

static std::optional<Value> lookUpInField(ir::Values map, const Value &key,
                                          Heap &heap) {
  Kind wanted = kindOf(map.field()->message->keyField());
  if (key.is(Kind::Double) ||
      (isNumber(wanted) ? !isNumber(key.kind) : !key.is(wanted)))
    return std::nullopt;
  constexpr size_t stepsOfBinarySearch = 16;
  StringRef text = keyText(key, heap);
  heap.charge(stepsOfBinarySearch + text.size());
  ir::Value mapped = map.lookUp(text);
  return mapped ? std::optional(readValue(mapped, heap)) : std::nullopt;
}

std::optional<Value> cel::lookUp(const Value &collection, const Value &key,
                                 Heap &heap) {
  const Collection &held = collection.asCollection();
  Value plain = normalize(key);
  if (collection.is(Kind::List)) {
    if (!plain.is(Kind::Int) || plain.asUInt() >= sizeOf(collection, heap))
      return std::nullopt;
    return held.isField() ? readValue(held.values[plain.asUInt()], heap)
                          : held.elements[plain.asUInt()];
  }
  if (held.isField())
    return lookUpInField(held.values, plain, heap);
  std::optional<size_t> position = held.keyIndex->find(plain, heap);
  return position ? std::optional(held.mapped[*position]) : std::nullopt;
}
