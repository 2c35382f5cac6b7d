//===- Lists.cpp - Sizes, and the functions of lists ----------------------===//
#include "Collections.h"
#include "Compare.h"
#include "Functions/Functions.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::cel;

static Value measure(Arguments args, Heap &heap) {
  if (isCollection(args[0].kind))
    return Value::ofInt(sizeOf(args[0], heap));
  StringRef text = args[0].asText();
  if (args[0].is(Kind::Bytes))
    return Value::ofInt(text.size());
  heap.chargeScan(text);
  return Value::ofInt(countCodePoints(text));
}

static void flattenInto(const Value &list, int64_t depth,
                        SmallVectorImpl<Value> &flat, Heap &heap) {
  forEach(list, heap, [&](const Value &element) {
    if (depth > 0 && element.is(Kind::List)) {
      flattenInto(element, depth - 1, flat, heap);
    } else {
      // The same list may be nested many times over.
      heap.chargeMemory(sizeof element);
      flat.push_back(element);
    }
    return true;
  });
}

static Value flatten(Arguments args, Heap &heap) {
  int64_t depth = args.size() == 2 ? args[1].asInt() : 1;
  if (depth < 0)
    return heap.fail("the depth cannot be {}", depth);
  SmallVector<Value> flat;
  flattenInto(args[0], depth, flat, heap);
  return makeList(flat, heap);
}

static Value distinct(Arguments args, Heap &heap) {
  ArrayRef<Value> elements = elementsOf(args[0], heap);
  Index seen(elements, heap);
  SmallVector<Value> firsts;
  for (auto [position, element] : llvm::enumerate(elements))
    if (seen.insert(position, heap))
      firsts.push_back(element);
  return makeList(firsts, heap);
}

static Value sortList(Arguments args, Heap &heap) {
  SmallVector<Value> sorted(elementsOf(args[0], heap));
  for (const Value &element : sorted) {
    if (element.kind != sorted[0].kind)
      return heap.fail("cannot sort a list of both {} and {}",
                       typeNameOf(sorted[0]), typeNameOf(element));
    if (!isOrdered(element.kind) || !areEqual(element, element, heap))
      return heap.fail("cannot sort {}",
                       element.is(Kind::Double) ? "NaN" : typeNameOf(element));
  }
  heap.charge(sorted.size() * std::bit_width(sorted.size()));
  llvm::stable_sort(sorted, [&](const Value &left, const Value &right) {
    return compare(left, right, heap) < 0;
  });
  return makeList(sorted, heap);
}

ArrayRef<Overload> cel::listFunctions() {
  using enum Kind;
  constexpr Expr::Form call = Expr::Call, method = Expr::Method;
  static constexpr Overload table[] = {
      {"size", call, {List}, Int, measure},
      {"size", call, {Map}, Int, measure},
      {"size", call, {String}, Int, measure},
      {"size", call, {Bytes}, Int, measure},
      {"size", method, {List}, Int, measure},
      {"size", method, {Map}, Int, measure},
      {"size", method, {String}, Int, measure},
      {"size", method, {Bytes}, Int, measure},
      {"flatten", method, {List}, List, flatten},
      {"flatten", method, {List, Int}, List, flatten},
      {"distinct", method, {List}, List, distinct},
      {"sort", method, {List}, List, sortList}};
  return table;
}
