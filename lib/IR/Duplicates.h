//===- Duplicates.h - Resolving what one message has twice ----------------===//
#pragma once

#include "cfgc/IR/Builder.h"

namespace cfgc::ir {
/// Resolves the duplicates among \p slots, which are sorted by field. It keeps
/// one value per singular field, oneof and map key, sorts the maps, and drops a
/// `[]` that is not alone. The slots that it keeps move to the front, and it
/// returns their number.
LLVM_ATTRIBUTE_NOINLINE size_t resolveDuplicates(
    const schema::MessageType &type, MutableArrayRef<Slot> slots,
    OnDuplicate onDuplicate, Arena &arena, DiagnosticEngine &diags);
} // namespace cfgc::ir
