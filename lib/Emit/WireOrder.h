//===- WireOrder.h - The order of text and binary output ------------------===//
#pragma once

#include "cfgc/IR/Message.h"

#include <bit>

namespace cfgc::emit {
enum class Direction : uint8_t { Forwards, Backwards };

/// Calls \p visit with each of Message::fieldsByNumber(). For most types a set
/// of ranks takes the place of a sort, which saves up to 10% on large files.
template <Direction Order, typename Visit>
void forEachByNumber(ir::Message message, Visit visit) {
  constexpr size_t maxRanks = 64;
  const schema::MessageType &type = message.type();
  if (type.fields.size() > maxRanks) [[unlikely]] {
    SmallVector<ir::Values, 16> fields = message.fieldsByNumber();
    if (Order == Direction::Backwards)
      std::ranges::reverse(fields);
    llvm::for_each(fields, visit);
    return;
  }
  ArrayRef<ir::Slot> slots = message.slots();
  uint64_t written = 0;
  uint32_t begin[maxRanks], end[maxRanks];
  for (uint32_t index = 0, first = 0; index != slots.size(); ++index) {
    uint32_t rank = type.fields[slots[index].field].rank;
    if (Order == Direction::Backwards)
      rank = maxRanks - 1 - rank;
    first = written >> rank & 1 ? first : index;
    written |= uint64_t{1} << rank;
    begin[rank] = first;
    end[rank] = index + 1;
  }
  for (; written; written &= written - 1) {
    int rank = std::countr_zero(written);
    const ir::Slot *first = slots.data() + begin[rank];
    visit(ir::Values(type.fields[first->field],
                     {first, slots.data() + end[rank]}));
  }
}

/// The entries of \p map by key: numbers by value and strings by bytes. The IR
/// has them in JSON's order. Where that differs, the result lies in \p storage.
ir::Values sortByKey(ir::Values map, std::vector<ir::Slot> &storage);

/// A map sorted by key, or any other field as it is.
inline ir::Values inWireOrder(ir::Values values,
                              std::vector<ir::Slot> &storage) {
  return values.field()->isMap() ? sortByKey(values, storage) : values;
}
} // namespace cfgc::emit
