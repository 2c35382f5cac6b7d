//===- WireOrder.h - The order of text and binary output ------------------===//
#pragma once

#include "cfgc/IR/Message.h"

#include <bit>

namespace cfgc::emit {
/// Calls \p visit with each of Message::fieldsByNumber(). For most types a set
/// of ranks takes the place of a sort, which saves up to 10% on large files.
template <typename Visit>
void forEachByNumber(ir::Message message, Visit visit) {
  constexpr size_t maxRanks = 64;
  const schema::MessageType &type = message.type();
  if (message.storedSize() == 1)
    return visit(
        ir::Values(type.fields[message.slots()[0].field], message.slots()));
  if (type.isMapEntry && message.storedSize() == 2) {
    visit(ir::Values(type.keyField(), message.slots().take_front(1)));
    return visit(ir::Values(type.valueField(), message.slots().drop_front(1)));
  }
  if (type.fields.size() > maxRanks) [[unlikely]] {
    llvm::for_each(message.fieldsByNumber(), visit);
    return;
  }
  ArrayRef<ir::Slot> slots = message.slots();
  uint64_t written = 0;
  uint32_t begin[maxRanks], end[maxRanks];
  for (uint32_t index = 0, first = 0; index != slots.size(); ++index) {
    uint32_t rank = type.fields[slots[index].field].rank;
    first = written >> rank & 1 ? first : index;
    written |= uint64_t{1} << rank;
    begin[rank] = first;
    end[rank] = index + 1;
  }
  for (; written; written &= written - 1) {
    int rank = std::countr_zero(written);
    visit(ir::Values(*type.byNumber[rank],
                     {slots.data() + begin[rank], slots.data() + end[rank]}));
  }
}

/// The entries of \p map by key: numbers by value and strings by bytes. The IR
/// has them in JSON's order. Where that differs, the result lies in \p storage.
LLVM_ATTRIBUTE_NOINLINE ir::Values sortByKey(ir::Values map,
                                             std::vector<ir::Slot> &storage);

/// Calls \p visit with each slot of \p values, which are not empty. Those of a
/// map come sorted by key. In a long list, it prefetches the messages ahead.
template <typename Visit>
void forEachInWireOrder(ir::Values values, Visit visit) {
  const schema::Field &field = *values.field();
  std::vector<ir::Slot> storage;
  ArrayRef<ir::Slot> rest = values.slots();
  if (rest.size() > 1 && field.isMap())
    rest = sortByKey(values, storage).slots();
  do {
    if (ptrdiff_t(rest.size()) > ir::prefetchDistance && field.isMessage())
      ir::prefetchAhead(field, rest);
    visit(rest.consume_front());
  } while (!rest.empty());
}
} // namespace cfgc::emit
