//===- DiagnosticOutput.h - Printing diagnostics in the chosen format -----===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::driver {
/// Takes the diagnostics of a whole run to standard error.
class DiagnosticOutput {
public:
  explicit DiagnosticOutput(const Options &options) : options(options) {}

  /// Prints at once, or keeps them if the format is one document.
  void add(std::vector<Diagnostic> diagnostics);

  /// Prints the document, if the format is one.
  void finish();

private:
  const Options &options;
  std::vector<Diagnostic> kept;
};
} // namespace cfgc::driver
