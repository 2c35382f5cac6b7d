//===- Compare.h - Equality, order and hashes of values -------------------===//
#pragma once

#include "cfgc/CEL/Heap.h"

#include <compare>

// Numbers of all three types lie on one line, and are compared exactly.
namespace cfgc::cel {
/// The first of int, uint and double that holds a number. Other values are
/// returned as they are.
Value normalize(const Value &value);

bool areEqualInGeneral(const Value &left, const Value &right, Heap &heap);

inline bool areEqual(const Value &left, const Value &right, Heap &heap) {
  return left.is(Kind::Int) && right.is(Kind::Int)
             ? left.asInt() == right.asInt()
             : areEqualInGeneral(left, right, heap);
}

inline bool haveOrder(Kind left, Kind right) {
  return left == right ? isOrdered(left) : isNumber(left) && isNumber(right);
}

/// Compares two values that have an order.
std::partial_ordering compare(const Value &left, const Value &right,
                              Heap &heap);

/// Appends bytes that two values share exactly if they are equal. Returns false
/// if \p original holds a NaN, and so equals nothing.
bool appendKey(const Value &original, std::string &key, Heap &heap);

uint64_t hashOf(const Value &value, Heap &heap);
} // namespace cfgc::cel
