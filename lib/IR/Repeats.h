//===- Repeats.h - Settling what one message has twice --------------------===//
#pragma once

#include "cfgc/IR/Builder.h"

namespace cfgc::ir {
/// Leaves, at the front of \p slots, which are sorted by field: one value for
/// each singular field, oneof and map key, maps in order, and a `[]` only where
/// it is alone. Returns how many slots that is.
LLVM_ATTRIBUTE_NOINLINE size_t settleRepeats(const schema::MessageType &type,
                                             MutableArrayRef<Slot> slots,
                                             OnRepeat onRepeat, Arena &arena,
                                             DiagnosticEngine &diags);
} // namespace cfgc::ir
