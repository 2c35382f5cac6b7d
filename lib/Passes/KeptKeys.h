//===- KeptKeys.h - Finding the mistakes in `--keep` ----------------------===//
#pragma once

#include "cfgc/Passes/Passes.h"

namespace cfgc::passes {

/// Stands between the parts of a full key.
inline constexpr llvm::StringLiteral keySeparator = "__";

/// Warns of each kept key that nothing of the type of \p datum flattens to.
void checkKeptKeys(const ir::Datum &datum, const FlattenOptions &options,
                   DiagnosticEngine &diags);

} // namespace cfgc::passes
