//===- Collections.h - Lists and maps -------------------------------------===//
#pragma once

#include "Fields.h"

namespace cfgc::cel {
/// A hash table of positions in an array of values.
class Index {
public:
  /// It starts empty, with room for all of \p values.
  Index(ArrayRef<Value> values, Heap &heap);

  /// Adds the value at \p position, unless an equal one is there already.
  bool insert(size_t position, Heap &heap);
  std::optional<size_t> find(const Value &value, Heap &heap) const;

private:
  struct Bucket {
    uint32_t hash;
    uint32_t position; ///< From 1, so that 0 is an empty bucket.
  };
  Bucket &bucketFor(const Value &value, uint32_t hash, Heap &heap) const;

  ArrayRef<Value> values;
  MutableArrayRef<Bucket> buckets;
};

/// A list or a map. It is a view of a field, or else it was computed.
struct Collection {
  bool isField() const { return values.field(); }

  ir::Values values;
  ArrayRef<Value> elements;      ///< The keys, for a map.
  const Value *mapped = nullptr; ///< One for each key.
  const Index *keyIndex = nullptr;
  unsigned depth = 0; ///< How many computed collections nest in it.
};

/// These copy their arguments. A map with a bad or repeated key is an error.
Value makeList(ArrayRef<Value> elements, Heap &heap);
Value makeMap(ArrayRef<Value> keys, ArrayRef<Value> values, Heap &heap);

size_t sizeOf(const Value &collection, Heap &heap);

/// Calls \p visit with each element of a list or each key of a map, until it
/// returns false.
template <typename Visit>
void forEach(const Value &collection, Heap &heap, Visit visit) {
  const Collection &held = collection.asCollection();
  for (const Value &element : held.elements)
    if (heap.charge(1); !visit(element))
      return;
  bool isMap = collection.is(Kind::Map);
  for (ir::Value element : held.values)
    if (heap.charge(2);
        !visit(readValue(isMap ? element.key() : element, heap)))
      return;
}

/// What forEach would visit, as an array.
ArrayRef<Value> elementsOf(const Value &collection, Heap &heap);

/// The element at an index, or the value for a key. It may not exist.
std::optional<Value> lookUp(const Value &collection, const Value &key,
                            Heap &heap);
} // namespace cfgc::cel
