//===- TemporaryFile.h - A file that is renamed or removed ----------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <system_error>

namespace cfgc::driver {
/// Something on disk that must not be left behind. While any exists, a signal
/// that would end the process waits until the owner of each has called
/// stopIfSignalled() or is done. That needs no list of paths that a handler and
/// many threads would have to share. A thread has one at a time.
class Unfinished {
public:
  Unfinished() = default;
  Unfinished(const Unfinished &) = delete;

  /// Does not return if a signal is waiting.
  void stopIfSignalled();

protected:
  ~Unfinished() = default;

  void holdSignals();
  /// Does not return if a signal is waiting.
  void releaseSignals();
  /// Removes what it has made, and releases the signals.
  virtual void discard() = 0;

private:
  bool isHolding = false;
};

/// A hidden name beside \p target that no earlier call has given.
std::string temporaryNameFor(StringRef target);

/// A new file that takes another's place once it is complete, and is otherwise
/// removed.
class TemporaryFile final : public Unfinished {
public:
  ~TemporaryFile() { discard(); }

  /// Creates it in the directory of \p target, with \p mode less the umask.
  std::error_code create(StringRef target, unsigned mode);
  /// For a \p target that does not exist, where the system can: a file that has
  /// no name until renameTo. That changes the directory once, not three times.
  bool createUnnamed(StringRef target);

  /// Negative before create().
  int descriptor() const { return file; }

  std::error_code renameTo(const std::string &target);

private:
  std::error_code takeName(StringRef target,
                           function_ref<bool(const std::string &)> tryName);
  std::error_code linkTo(const std::string &target);
  void discard() override;

  std::string path;
  int file = -1;
};
} // namespace cfgc::driver
