//===- Golden.h - Comparing a result with a golden file -------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Schema/Schema.h"

namespace cfgc::testing {

struct GoldenResult {
  enum Kind : uint8_t { Text, Json, Binary };

  StringRef bytes;
  Kind kind;
  /// The type that a JSON result is a whole message of, or null.
  const schema::MessageType *root;
};

/// Whether \p golden holds \p result. Git may have changed its line endings.
bool matchesGolden(const SourceBuffer &golden, const GoldenResult &result);

/// Reports how \p result differs from \p golden.
void reportGoldenMismatch(const SourceBuffer &golden,
                          const GoldenResult &result, DiagnosticEngine &diags);

} // namespace cfgc::testing
