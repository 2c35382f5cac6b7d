//===- DiagnosticOutput.h - Printing diagnostics in the chosen format -----===//
#pragma once

#include "cfgc/Basic/OutputFile.h"
#include "cfgc/Driver/Options.h"

namespace cfgc::driver {
/// Takes the diagnostics of a whole run to standard error.
class DiagnosticOutput {
public:
  explicit DiagnosticOutput(const Options &options) : options(options) {}

  /// Prints at once, or keeps them if the format is one document.
  void add(std::vector<Diagnostic> diagnostics);

  /// Prints the document if the format is one, or in text the \p lastLine.
  /// Returns whether all diagnostics could be written.
  bool finish(StringRef lastLine);

private:
  void printToStandardError(Printer print);

  const Options &options;
  bool hasLostOutput = false;
  std::vector<Diagnostic> kept;
};
} // namespace cfgc::driver
