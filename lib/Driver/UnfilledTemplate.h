//===- UnfilledTemplate.h - Questions that need no placeholder ------------===//
#pragma once

#include "Session.h"

namespace cfgc::driver {

/// Lets a template without values answer a question about its other fields.
class UnfilledTemplate {
public:
  /// \p document is yet to be compiled, and may be any config.
  explicit UnfilledTemplate(Document &document)
      : document(document), diagnostics(document.diags) {}

  /// If it has failed only for placeholders, and they lie in top-level fields
  /// that \p isRead refuses, withdraws its diagnostics and gives its tree.
  ir::Message salvage(function_ref<bool(const schema::Field &)> isRead);

private:
  Document &document;
  TentativeDiagnostics diagnostics;
};

} // namespace cfgc::driver
