//===- WireOrder.h - The order of a map in text and binary output ---------===//
#pragma once

#include "cfgc/IR/Message.h"

namespace cfgc::emit {
/// The entries of \p map by key: numbers by value and strings by bytes. The IR
/// has them as JSON sorts them; where that differs, they lie in \p storage.
LLVM_ATTRIBUTE_NOINLINE inline ir::Values
sortByKey(ir::Values map, std::vector<ir::Slot> &storage) {
  if (map.empty())
    return map;
  schema::Kind kind = map.field()->message->keyField().kind;
  auto keyOf = [](const ir::Slot &entry) -> const ir::Slot & {
    return entry.children()[0];
  };
  if (kind == schema::Kind::String) {
    // JSON's order differs from this one only beyond ASCII.
    ArrayRef<ir::Slot> rest = map.slots();
    for (; !rest.empty() && keyOf(rest[0]).has(ir::Slot::Plain);
         rest = rest.drop_front())
      __builtin_prefetch(
          rest[std::min<size_t>(32, rest.size() - 1)].span().data);
    auto isBefore = [&](const ir::Slot &left, const ir::Slot &right) {
      return keyOf(left).text() < keyOf(right).text();
    };
    if (rest.empty() || llvm::is_sorted(map.slots(), isBefore))
      return map;
    storage = map.slots().vec();
    llvm::sort(storage, isBefore);
    return {*map.field(), storage};
  }

  uint64_t signFlip = uint64_t{kind != schema::Kind::UInt64} << 63;
  std::vector<std::pair<uint64_t, const ir::Slot *>> order;
  order.reserve(map.slots().size());
  for (const ir::Slot &entry : map.slots())
    order.emplace_back(keyOf(entry).payload ^ signFlip, &entry);
  // Numbers of one length are already in order, which merging makes use of.
  llvm::stable_sort(order, llvm::less_first());
  storage.reserve(order.size());
  for (auto [key, entry] : order)
    storage.push_back(*entry);
  return {*map.field(), storage};
}

/// A map sorted by key, or any other field as it is.
inline ir::Values inWireOrder(ir::Values values,
                              std::vector<ir::Slot> &storage) {
  return values.field()->isMap() ? sortByKey(values, storage) : values;
}
} // namespace cfgc::emit
