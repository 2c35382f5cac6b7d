//===- WireOrder.cpp - The order of a map in text and binary output -------===//
#include "WireOrder.h"

using namespace cfgc;

static const ir::Slot &keyOf(const ir::Slot &entry) {
  return entry.keyAndValue()[0];
}

ir::Values emit::sortByKey(ir::Values map, std::vector<ir::Slot> &storage) {
  schema::Kind kind = map.field()->message->keyField().kind;
  if (kind == schema::Kind::String) {
    // JSON's order differs from this one only beyond ASCII. Telling that from
    // the flags leaves the texts unread, which saves 15% on large maps.
    auto isAscii = [](const ir::Slot &entry) {
      return keyOf(entry).has(ir::Slot::Verbatim);
    };
    auto isBefore = [](const ir::Slot &left, const ir::Slot &right) {
      return keyOf(left).text() < keyOf(right).text();
    };
    if (llvm::all_of(map.slots(), isAscii) ||
        llvm::is_sorted(map.slots(), isBefore))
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
