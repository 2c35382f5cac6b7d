//===- Layout.h - The rules of the standard layout ------------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/SourceManager.h"

namespace cfgc::format {

/// Returns \p buffer if it has the standard layout, and otherwise a new buffer
/// that does. Reports what it cannot lay out, and returns null.
SourceBuffer *layOut(SourceBuffer &buffer, DiagnosticEngine &diags);

} // namespace cfgc::format
