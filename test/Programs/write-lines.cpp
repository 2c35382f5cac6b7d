//===- write-lines.cpp - Output that a test paces -------------------------===//
// Copies standard input to the file that its argument names. It answers each
// line with one on standard output, so a test can act in the middle of a write.
#include "Output/OutputFile.h"
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Emit/Diagnostics.h"

#include "llvm/Support/raw_ostream.h"

#include <cstdio>

using namespace cfgc;
using namespace cfgc::driver;

static void copyLines(raw_ostream &os) {
  char line[256];
  while (std::fgets(line, sizeof line, stdin)) {
    if (StringRef(line) == "give up\n")
      abandonOutputsAndExit(3);
    (os << line).flush();
    (llvm::outs() << "written\n").flush();
  }
}

int main(int, char **arguments) {
  SourceManager sources;
  DiagnosticOptions options;
  DiagnosticEngine diags(sources, options);
  bool isWritten = writeOutput(arguments[1], copyLines, diags);
  emit::printAsText(diags.take(), llvm::errs());
  return isWritten ? 0 : 2;
}
