//===- Diagnostics.h - Printing diagnostics for people and programs -------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/IR/Datum.h"

namespace cfgc::emit {
/// Prints as clang does: the location, the message, the source line and a
/// caret. Uses colour if \p os has it enabled.
void printAsText(ArrayRef<Diagnostic> diagnostics, raw_ostream &os);

/// An array with an object for each diagnostic.
ir::Datum describeAsJson(ArrayRef<Diagnostic> diagnostics);

/// A SARIF 2.1.0 log with one run.
ir::Datum describeAsSarif(ArrayRef<Diagnostic> diagnostics);

/// Prints one workflow command of GitHub Actions per line.
void printAsAnnotations(ArrayRef<Diagnostic> diagnostics, raw_ostream &os);
} // namespace cfgc::emit
