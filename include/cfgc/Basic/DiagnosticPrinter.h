//===- DiagnosticPrinter.h - Diagnostics as people read them --------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc {
/// Prints as clang does: the place, the message, the source line and a caret.
/// Uses colour if \p os has it enabled.
void printAsText(ArrayRef<Diagnostic> diagnostics, raw_ostream &os);
} // namespace cfgc
