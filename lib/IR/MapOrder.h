//===- MapOrder.h - Sorting a map as canonical JSON does ------------------===//
#pragma once

#include "cfgc/IR/Slot.h"

namespace cfgc::ir {
/// The bytes of `scratch` that sortMap needs per entry.
inline constexpr size_t mapScratchBytes = 24;

/// Sorts \p entries by the text of their keys. Among entries with equal keys it
/// keeps the last, and calls back for each of the others. Returns how many are
/// left.
size_t
sortMap(const schema::Field &keyField, MutableArrayRef<Slot> entries,
        Block &scratch,
        function_ref<void(const Slot &earlier, const Slot &later)> onDuplicate);
} // namespace cfgc::ir
