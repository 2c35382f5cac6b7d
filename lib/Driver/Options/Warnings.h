//===- Warnings.h - The `-W` options, and the rules that they may name ----===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::driver {
/// Turns `options.warningFlags` into settings, once the inputs are known.
/// Reports a flag that names no rule, or would have no effect.
void applyWarningFlags(Options &options, DiagnosticEngine &diags);
} // namespace cfgc::driver
