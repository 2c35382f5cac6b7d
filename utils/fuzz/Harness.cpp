//===- Harness.cpp - Running cfgc within the fuzzer -----------------------===//
#include "Harness.h"
#include "cfgc/Driver/Driver.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <fcntl.h>
#include <unistd.h>

using namespace cfgc;
using fuzz::Words;

void fuzz::require(bool holds, StringRef promise) {
  if (holds)
    return;
  llvm::errs() << "broken promise: " << promise << '\n';
  std::abort();
}

std::string fuzz::readFile(StringRef name) {
  auto buffer = llvm::MemoryBuffer::getFile(name);
  require(bool(buffer), "the scratch directory can be read");
  return (*buffer)->getBuffer().str();
}

std::string fuzz::writeFile(std::string name, StringRef text, bool appends) {
  std::error_code error;
  llvm::raw_fd_ostream(
      name, error, appends ? llvm::sys::fs::OF_Append : llvm::sys::fs::OF_None)
      << text;
  require(!error, "the scratch directory can be written");
  return name;
}

static void redirect(int stream, const char *name) {
  int file = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  dup2(file, stream);
  close(file);
}

Words fuzz::richSchema() {
  return {"--proto=rich.proto", "--message=fuzz.Rich"};
}

/// Loading rich.proto anew for each command would take most of the time.
static void reuseRichSchema(driver::Options &options) {
  static constexpr dialect::BuiltinSchema rich{
      "rich",
      "fuzz.Rich",
      "rich.proto",
#include "rich.proto.inc"
  };
  if (llvm::is_contained(options.settings.schemaFiles.protoFiles,
                         rich.fileName)) {
    options.settings.schemaFiles.protoFiles.clear();
    options.settings.message = "";
    options.settings.builtinSchema = &rich;
  }
}

int fuzz::runDriver(const Words &command, driver::Options &options) {
  std::vector<const char *> arguments;
  std::string line;
  llvm::raw_string_ostream os(line);
  os << "cfgc";
  for (const std::string &word : command) {
    arguments.push_back(word.c_str());
    llvm::sys::printArg(os << ' ', word, /*Quote=*/false);
  }
  writeFile("commands", line + '\n', /*appends=*/true);
  redirect(STDOUT_FILENO, "stdout");
  redirect(STDERR_FILENO, "stderr");

  SourceManager sources;
  DiagnosticOptions defaults;
  DiagnosticEngine diags(sources, defaults);
  options = driver::parseOptions(arguments, diags);
  if (diags.hasErrors())
    return driver::run(arguments);
  reuseRichSchema(options);
  return driver::runCommand(options);
}
