//===- Lsp.cpp - `cfgc lsp` -----------------------------------------------===//
#include "Commands/Commands.h"
#include "Output/OutputFile.h"
#include "cfgc/LSP/Server.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <cstdlib>
#include <poll.h>
#include <unistd.h>

using namespace cfgc;
using namespace cfgc::driver;

static bool hasPendingInput() {
  pollfd input{STDIN_FILENO, POLLIN};
  return poll(&input, 1, /*timeout=*/0) > 0 && input.revents & POLLIN;
}

/// The directory goes by the text, so that several versions can run at once.
static std::string saveInCache(StringRef name, StringRef text) {
  // Without HOME, LLVM would ask the user database, which a static executable
  // cannot read.
  llvm::SmallString<128> path;
  if (!std::getenv("HOME") || !llvm::sys::path::cache_directory(path))
    return "";
  llvm::sys::path::append(path, "cfgc", "schemas",
                          formatText("{:016x}", llvm::xxh3_64bits(text)), name);
  SourceManager noSources;
  DiagnosticEngine unread(noSources);
  if (llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path)) ||
      !writeOutput(path, [&](raw_ostream &os) { os << text; }, unread))
    return "";
  return path.str().str();
}

void driver::runLanguageServer(Session &session) {
  // What lies in a buffer of the C library, `poll` would not see.
  std::setvbuf(stdin, nullptr, _IONBF, 0);
  llvm::raw_fd_ostream out(STDOUT_FILENO, /*shouldClose=*/false);
  session.isNegative =
      !lsp::serve(stdin, out,
                  {session.files, session.options.settings, CFGC_VERSION,
                   hasPendingInput, saveInCache});
  // A client that has gone needs no more replies.
  out.clear_error();
}
