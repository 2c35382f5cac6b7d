//===- GitProcess.h - Running git and talking to it -----------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <cstdio>
#include <optional>
#include <string>

namespace cfgc::driver {

/// Where git is to run.
struct GitDirectory {
  std::string path;
  /// The variables with which a hook names its repository do not apply to one.
  bool isSubmodule = false;
};

/// A child process, started without a shell. One thread at a time may use it.
class GitProcess {
public:
  GitProcess(const GitDirectory &directory, ArrayRef<StringRef> arguments);
  GitProcess(const GitProcess &) = delete;
  ~GitProcess() { finish(); }

  // Each of these fails once the process has gone.
  bool write(StringRef text);
  bool read(MutableArrayRef<char> bytes);
  /// The text before the next \p terminator, which is skipped.
  std::optional<std::string> readUntil(char terminator);

  /// Waits for the end. Returns why it failed, or nothing if it did not.
  std::string finish();

private:
  int process = 0;
  std::FILE *input = nullptr, *output = nullptr, *errors = nullptr;
  std::string failure;
};

} // namespace cfgc::driver
