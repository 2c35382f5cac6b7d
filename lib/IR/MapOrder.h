//===- MapOrder.h - Sorting a map as canonical JSON does ------------------===//
#pragma once

#include "cfgc/IR/Slot.h"

namespace cfgc::ir {
/// What sortMap's `scratch` must hold for each entry.
inline constexpr size_t mapScratchBytes = 24;

/// Sorts \p entries by their keys' spelling. Of those with one key it keeps the
/// last, and calls back for each other. Returns how many are left.
size_t
sortMap(const schema::Field &keyField, MutableArrayRef<Slot> entries,
        Block &scratch,
        function_ref<void(const Slot &earlier, const Slot &later)> onRepeat);
} // namespace cfgc::ir
