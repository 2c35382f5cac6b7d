//===- workspace.cpp - The compiler as a library --------------------------===//
//
// Compiles a config and its schema from memory, twice on each of two threads.
// Meanwhile no file can be opened, and no signal handler may change.
//
//===----------------------------------------------------------------------===//
#include "cfgc/Frontend/Workspace.h"

#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <sys/resource.h>
#include <thread>

using namespace cfgc;
using namespace cfgc::frontend;

static std::vector<void (*)(int)> signalHandlers() {
  std::vector<void (*)(int)> handlers;
  for (int number = 1; number != NSIG; ++number) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    handlers.push_back(action.sa_handler);
  }
  return handlers;
}

static void printComments(const schema::MessageType &type) {
  llvm::outs() << type.name() << ": " << commentOf(type.file, type.loc) << '\n';
  for (const schema::Field &field : type.fields) {
    PresumedLoc location = type.pool->sources->describe(field.loc);
    llvm::outs() << location.file << ':' << location.line << ": " << field.name
                 << ": " << commentOf(type.file, field.loc) << '\n';
  }
}

int main() {
  // Large enough that the command line would map it.
  std::string config =
      "# proto-file: job.proto\n# proto-message: Job\nname: 'web'" +
      std::string(2 << 20, ' ') + "wait { seconds: 3 }";
  llvm::vfs::InMemoryFileSystem files;
  std::ignore = files.setCurrentWorkingDirectory("/memory");
  files.addFile("job.txtpb", 0, llvm::MemoryBuffer::getMemBuffer(config));
  files.addFile("job.proto", 0,
                llvm::MemoryBuffer::getMemBuffer(R"(syntax = "proto3";
import "google/protobuf/duration.proto";
// Not about the job.

/* One job,
 * which runs once. */
message Job {
  // What it is called.
  string name = 1 [json_name = "a;//b"];
  google.protobuf.Duration wait = 2; // How long to wait.
  int32 zone = 3 [json_name = "c//d"];
})"));

  std::vector<void (*)(int)> handlers = signalHandlers();
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  // UBSan needs a pipe to look at an object.
  rlimit none{LLVM_ADDRESS_SANITIZER_BUILD ? usual.rlim_cur : 0,
              usual.rlim_max};
  setrlimit(RLIMIT_NOFILE, &none);

  std::array<std::unique_ptr<Document>, 4> documents;
  {
    Workspace workspace(files);
    auto compileTwice = [&](size_t first) {
      for (size_t index : {first, first + 1})
        documents[index] = workspace.compile("job.txtpb", {});
    };
    std::thread other(compileTwice, 2);
    compileTwice(0);
    other.join();
    workspace.forget();
  }
  setrlimit(RLIMIT_NOFILE, &usual);

  for (const std::unique_ptr<Document> &document : documents) {
    if (!document->root() || document->schema.type != documents[0]->schema.type)
      return 1;
    emit::printJson(document->result(), {.isCompact = true}, llvm::outs());
  }
  printComments(*documents[0]->schema.type);
  return signalHandlers() != handlers;
}
