//===- OutputFile.h - Writing a result whole or not at all ----------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc::driver {
/// Prints a whole result. It cannot fail: all is checked beforehand.
using Printer = function_ref<void(raw_ostream &)>;

/// Sends what \p print writes to \p path, or to standard output for `-`. A file
/// ends up with all of its old bytes or all of the new ones, and is untouched
/// when they are the same. Reports failure under the rule `io`. Thread-safe.
bool writeOutput(StringRef path, Printer print, DiagnosticEngine &diags);

/// Exits from the middle of anything, even with no memory left, once no thread
/// has an unfinished file. \p status is above 0.
[[noreturn]] void abandonOutputsAndExit(int status);
} // namespace cfgc::driver
