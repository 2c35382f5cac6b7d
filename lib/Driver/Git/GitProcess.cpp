//===- GitProcess.cpp - Running git and talking to it ---------------------===//
#include "Git/GitProcess.h"
#include "cfgc/Basic/Format.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>
#include <vector>

using namespace cfgc;
using namespace cfgc::driver;

// POSIX leaves this declaration to the program.
extern char **environ; // NOLINT(readability-redundant-declaration)

static std::vector<char *> environmentFor(const GitDirectory &directory) {
  static constexpr StringRef ofRepository[] = {
      "GIT_DIR", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
      "GIT_WORK_TREE"};
  std::vector<char *> variables;
  for (char **variable = environ; *variable; ++variable)
    if (!directory.isSubmodule ||
        !llvm::is_contained(ofRepository,
                            StringRef(*variable).split('=').first))
      variables.push_back(*variable);
  variables.push_back(nullptr);
  return variables;
}

GitProcess::GitProcess(const GitDirectory &directory,
                       ArrayRef<StringRef> arguments) {
  std::vector<std::string> words = {"git", "-C", directory.path};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char *> argv;
  for (std::string &word : words)
    argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  SmallVector<int, 3> childEnds;
  int error = 0;
  auto connect = [&](int stream, int flags) -> std::FILE * {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
      error = errno;
      return nullptr;
    }
    for (int end : ends) {
      fcntl(end, F_SETFD, FD_CLOEXEC);
      fcntl(end, F_SETFL, flags);
    }
    bool isInput = stream == STDIN_FILENO;
    childEnds.push_back(ends[!isInput]);
    posix_spawn_file_actions_adddup2(&actions, childEnds.back(), stream);
    return fdopen(ends[isInput], isInput ? "w" : "r");
  };
  input = connect(STDIN_FILENO, 0);
  output = connect(STDOUT_FILENO, 0);
  // Nobody reads this pipe before the end, so git must not wait for room in it.
  errors = connect(STDERR_FILENO, O_NONBLOCK);
  if (!error)
    error = posix_spawnp(&process, "git", &actions, nullptr, argv.data(),
                         environmentFor(directory).data());
  posix_spawn_file_actions_destroy(&actions);
  for (int end : childEnds)
    close(end);
  if (error) {
    process = 0;
    failure = formatText("cannot run 'git': {}", llvm::sys::StrError(error));
  }
}

bool GitProcess::write(StringRef text) {
  return process &&
         std::fwrite(text.data(), 1, text.size(), input) == text.size() &&
         std::fflush(input) == 0;
}

bool GitProcess::read(MutableArrayRef<char> bytes) {
  return process &&
         std::fread(bytes.data(), 1, bytes.size(), output) == bytes.size();
}

/// Appends the text before \p terminator. Returns whether there was one.
static bool readPiece(std::FILE *stream, int terminator, std::string &text) {
  int next = 0;
  while ((next = getc_unlocked(stream)) != EOF && next != terminator)
    text.push_back(char(next));
  return next == terminator;
}

std::optional<std::string> GitProcess::readUntil(char terminator) {
  std::string text;
  if (process && readPiece(output, terminator, text))
    return text;
  return std::nullopt;
}

/// The line in which git says why it stopped.
static StringRef findComplaint(StringRef log) {
  size_t fatal = log.find("fatal: ");
  StringRef line = log.substr(fatal == StringRef::npos ? 0 : fatal);
  line.consume_front("fatal: ");
  return line.split('\n').first;
}

std::string GitProcess::finish() {
  auto closeStream = [](std::FILE *&stream) {
    if (stream)
      std::fclose(std::exchange(stream, nullptr));
  };
  closeStream(input);
  closeStream(output);
  int status = 0;
  if (process &&
      llvm::sys::RetryAfterSignal(-1, waitpid, process, &status, 0) ==
          process &&
      status != 0) {
    std::string log;
    readPiece(errors, EOF, log);
    failure = log.empty() ? "git failed"
                          : formatText("git failed: {}", findComplaint(log));
  }
  process = 0;
  closeStream(errors);
  return failure;
}
