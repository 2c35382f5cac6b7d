//===- Reporter.h - Printing the diagnostics of a whole run ---------------===//
#pragma once

#include "Output/OutputFile.h"
#include "cfgc/Driver/Options.h"

namespace cfgc::driver {

/// Takes diagnostics to standard error in the chosen format, and counts them.
class Reporter {
public:
  explicit Reporter(const Options &options) : options(options) {}

  /// Prints at once, or keeps them if the format is one document.
  void add(std::vector<Diagnostic> diagnostics);

  /// Prints the document if the format is one, or in text the \p lastLine.
  void finish(StringRef lastLine);

  /// 0, 1 after errors in an input, or 2 after a usage or I/O error.
  int exitStatus = 0;
  size_t errorCount = 0, warningCount = 0;

private:
  bool isDuplicate(const Diagnostic &diagnostic);
  void print(Printer printer);

  const Options &options;
  std::vector<Diagnostic> kept;
  std::set<std::string> aboutRun;
};

} // namespace cfgc::driver
