//===- DiagnosticOutput.cpp - Printing diagnostics in the chosen format ---===//
#include "DiagnosticOutput.h"
#include "DiagnosticFormats.h"
#include "cfgc/Basic/DiagnosticPrinter.h"
#include "cfgc/Basic/OutputFile.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/Support/raw_ostream.h"

#include <cstdlib>
#include <unistd.h>

using namespace cfgc;
using namespace cfgc::driver;

static bool terminalWantsColor() {
  return StringRef(std::getenv("NO_COLOR")).empty() &&
         StringRef(std::getenv("TERM")) != "dumb" && isatty(STDERR_FILENO);
}

void DiagnosticOutput::printToStandardError(Printer print) {
  llvm::raw_fd_ostream os(STDERR_FILENO, /*shouldClose=*/false);
  os.SetBufferSize(64 << 10);
  print(os);
  os.flush();
  // A reader that has gone, such as `head`, has had what it wanted.
  hasLostOutput |= os.has_error() && os.error() != std::errc::broken_pipe &&
                   os.error() != std::errc::bad_file_descriptor;
  os.clear_error();
}

void DiagnosticOutput::add(std::vector<Diagnostic> diagnostics) {
  if (diagnostics.empty())
    return;
  switch (options.diagnosticsFormat) {
  case DiagnosticsFormat::Text:
    printToStandardError([&](raw_ostream &os) {
      os.enable_colors(options.usesColor.value_or(terminalWantsColor()));
      printAsText(diagnostics, os);
    });
    break;
  case DiagnosticsFormat::GitHub:
    printToStandardError(
        [&](raw_ostream &os) { printAsAnnotations(diagnostics, os); });
    break;
  case DiagnosticsFormat::Json:
  case DiagnosticsFormat::Sarif:
    std::ranges::move(diagnostics, std::back_inserter(kept));
    break;
  }
}

bool DiagnosticOutput::finish(StringRef lastLine) {
  bool isSarif = options.diagnosticsFormat == DiagnosticsFormat::Sarif;
  if (isSarif || options.diagnosticsFormat == DiagnosticsFormat::Json)
    printToStandardError([&](raw_ostream &os) {
      emit::printJson(isSarif ? describeAsSarif(kept) : describeAsJson(kept),
                      {.isCompact = options.json.isCompact}, os);
    });
  else if (options.diagnosticsFormat == DiagnosticsFormat::Text &&
           !lastLine.empty())
    printToStandardError(
        [&](raw_ostream &os) { os << makePrintable(lastLine) << '\n'; });
  return !hasLostOutput;
}
