//===- WireOrder.h - The order of a map in text and binary output ---------===//
#pragma once

#include "cfgc/IR/Message.h"

namespace cfgc::emit {
/// The entries of \p map by key: numbers by value and strings by bytes. The IR
/// has them in JSON's order. Where that differs, the result lies in \p storage.
ir::Values sortByKey(ir::Values map, std::vector<ir::Slot> &storage);

/// A map sorted by key, or any other field as it is.
inline ir::Values inWireOrder(ir::Values values,
                              std::vector<ir::Slot> &storage) {
  return values.field()->isMap() ? sortByKey(values, storage) : values;
}
} // namespace cfgc::emit
