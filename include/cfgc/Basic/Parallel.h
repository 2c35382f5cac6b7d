//===- Parallel.h - Doing independent work on all cores -------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc {

/// Runs \p work for each index below \p count, on up to \p jobs threads, or on
/// one per core for 0. A call from within such work starts no more threads.
///
/// Unlike llvm::parallelFor, it keeps no threads afterwards, and goes on with
/// fewer where the system refuses one.
void parallelFor(size_t count, unsigned jobs, function_ref<void(size_t)> work);

} // namespace cfgc
