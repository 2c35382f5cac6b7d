//===- Reporter.cpp - Printing the diagnostics of a whole run -------------===//
#include "Output/Reporter.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Emit/Diagnostics.h"

#include "llvm/Support/raw_ostream.h"

#include <unistd.h>

using namespace cfgc;
using namespace cfgc::driver;

static bool terminalWantsColor() {
  return StringRef(std::getenv("NO_COLOR")).empty() &&
         StringRef(std::getenv("TERM")) != "dumb" && isatty(STDERR_FILENO);
}

void Reporter::print(Printer printer) {
  llvm::raw_fd_ostream os(STDERR_FILENO, /*shouldClose=*/false);
  os.SetBufferSize(64 << 10);
  os.enable_colors(options.usesColor.value_or(terminalWantsColor()));
  printer(os);
  os.flush();
  // A log that was lost must not pass for an empty one, unless nobody wanted
  // it.
  if (os.has_error() && os.error() != std::errc::broken_pipe &&
      os.error() != std::errc::bad_file_descriptor)
    exitStatus = 2;
  os.clear_error();
}

/// Every input runs into the same schema, usage error or `--set` value. A note
/// names the input when that is what is at fault.
bool Reporter::isDuplicate(const Diagnostic &diagnostic) {
  const PresumedLoc &location = diagnostic.location;
  if (!diagnostic.isShared && !isUsageOrIoError(*diagnostic.rule) &&
      location.file != commandLineName)
    return false;
  std::string key =
      formatText("{}:{}:{}:{}:{}", location.file, location.line,
                 location.column, location.excerpt, diagnostic.message);
  for (const Note &note : diagnostic.notes)
    key += formatText(":{}:{}", note.location.file, note.location.line);
  return !aboutRun.insert(std::move(key)).second;
}

void Reporter::add(std::vector<Diagnostic> diagnostics) {
  llvm::erase_if(diagnostics,
                 [&](const Diagnostic &one) { return isDuplicate(one); });
  if (diagnostics.empty())
    return;
  for (const Diagnostic &diagnostic : diagnostics) {
    warningCount += diagnostic.severity == Severity::Warning;
    if (diagnostic.severity == Severity::Error) {
      ++errorCount;
      exitStatus =
          std::max(exitStatus, isUsageOrIoError(*diagnostic.rule) ? 2 : 1);
    }
  }
  if (options.diagnosticsFormat == DiagnosticsFormat::Text)
    print([&](raw_ostream &os) { emit::printAsText(diagnostics, os); });
  else if (options.diagnosticsFormat == DiagnosticsFormat::GitHub)
    print([&](raw_ostream &os) { emit::printAsAnnotations(diagnostics, os); });
  else
    std::ranges::move(diagnostics, std::back_inserter(kept));
}

void Reporter::finish(StringRef lastLine) {
  bool isSarif = options.diagnosticsFormat == DiagnosticsFormat::Sarif;
  if (isSarif || options.diagnosticsFormat == DiagnosticsFormat::Json)
    print([&](raw_ostream &os) {
      emit::printJson(isSarif ? emit::describeAsSarif(kept)
                              : emit::describeAsJson(kept),
                      {.isCompact = options.json.isCompact}, os);
    });
  else if (options.diagnosticsFormat == DiagnosticsFormat::Text &&
           !lastLine.empty())
    print([&](raw_ostream &os) { os << makePrintable(lastLine) << '\n'; });
}
