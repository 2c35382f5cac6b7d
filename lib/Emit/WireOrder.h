//===- WireOrder.h - The order of a map in text and binary output ---------===//
#pragma once

#include "cfgc/IR/Message.h"

namespace cfgc::emit {
/// The entries of \p map by key: numbers by value and strings by bytes. The IR
/// has them as JSON sorts them; where that differs, they lie in \p storage.
inline ir::Values sortByKey(ir::Values map, std::vector<ir::Slot> &storage) {
  schema::Kind kind = map.field()->message->keyField().kind;
  auto isBefore = [kind](const ir::Slot &leftEntry,
                         const ir::Slot &rightEntry) {
    const ir::Slot &left = leftEntry.children()[0];
    const ir::Slot &right = rightEntry.children()[0];
    if (kind == schema::Kind::String)
      return left.text() < right.text();
    return kind == schema::Kind::UInt64
               ? left.payload < right.payload
               : int64_t(left.payload) < int64_t(right.payload);
  };
  if (llvm::is_sorted(map.slots(), isBefore))
    return map;
  storage = map.slots().vec();
  llvm::sort(storage, isBefore);
  return {*map.field(), storage};
}
} // namespace cfgc::emit
