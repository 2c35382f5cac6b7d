//===- TemporaryFile.cpp - A file that is renamed or removed --------------===//
#include "TemporaryFile.h"
#include "Output/OutputFile.h"
#include "cfgc/Basic/Format.h"
#include "cfgc/Basic/Host.h"

#include "llvm/Support/Error.h"

#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <unistd.h>
#include <utility>

using namespace cfgc;
using namespace cfgc::driver;

static std::atomic<unsigned> liveFiles;
static thread_local Unfinished *ownFile;

/// A signal, or the negative of an exit status.
static std::atomic<int> waitingSignal;

[[noreturn]] static void dieOf(int number) {
  if (number < 0)
    _exit(-number);
  std::signal(number, SIG_DFL);
  std::raise(number);
  _exit(128 + number); // The first process of a container outlives its signals.
}

static void onSignal(int number) {
  waitingSignal = number;
  if (liveFiles == 0)
    dieOf(number);
}

static bool catchSignals() {
  struct sigaction action = {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  for (int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU}) {
    // One that the caller ignores, as nohup does, stays ignored.
    struct sigaction old = {};
    if (sigaction(number, nullptr, &old) == 0 && old.sa_handler == SIG_DFL)
      sigaction(number, &action, nullptr);
  }
  return true;
}

/// Counts a file as gone. Of the threads that see a signal wait, the last one
/// delivers it.
static void countAsGone() {
  ownFile = nullptr;
  bool wasLast = --liveFiles == 0;
  if (!waitingSignal)
    return;
  if (wasLast)
    dieOf(waitingSignal);
  while (true)
    pause();
}

void Unfinished::holdSignals() {
  [[maybe_unused]] static const bool isCatching = catchSignals();
  ++liveFiles;
  isHolding = true;
  ownFile = this;
}

void Unfinished::releaseSignals() {
  if (std::exchange(isHolding, false))
    countAsGone();
}

void Unfinished::stopIfSignalled() {
  if (waitingSignal && isHolding)
    discard();
}

static StringRef directoryOf(StringRef target) {
  return target.take_front(target.rfind('/') + 1);
}

std::string driver::temporaryNameFor(StringRef target) {
  static const pid_t process = getpid();
  static std::atomic<unsigned> serial;
  // The name is not made from the target's, which may be as long as names get.
  return formatText("{}.cfgc-{}-{}.tmp", directoryOf(target), process,
                    serial++);
}

std::error_code TemporaryFile::create(StringRef target, unsigned mode) {
  return takeName(target, [&](const std::string &name) {
    file = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return file >= 0;
  });
}

std::error_code
TemporaryFile::takeName(StringRef target,
                        function_ref<bool(const std::string &)> tryName) {
  std::error_code error;
  do {
    std::string name = temporaryNameFor(target);
    holdSignals();
    if (!waitingSignal && tryName(name)) {
      path = std::move(name);
      return {};
    }
    error = llvm::errnoAsErrorCode();
    releaseSignals();
  } while (error == std::errc::file_exists);
  return error;
}

bool TemporaryFile::createUnnamed(StringRef target) {
  file = host::openUnnamedFile((directoryOf(target) + ".").str());
  return file >= 0;
}

std::error_code TemporaryFile::linkTo(const std::string &target) {
  auto link = [&](const std::string &name) {
    return host::linkUnnamedFile(file, name);
  };
  if (link(target)) {
    // Some file systems tell of a full disk only on closing.
    if (close(std::exchange(file, -1)) == 0)
      return {};
    std::error_code error = llvm::errnoAsErrorCode();
    unlink(target.c_str());
    return error;
  }
  if (errno != EEXIST)
    return llvm::errnoAsErrorCode();
  // Another run got there first, and only renaming replaces a file.
  std::error_code error = takeName(target, link);
  return error ? error : renameTo(target);
}

std::error_code TemporaryFile::renameTo(const std::string &target) {
  if (path.empty())
    return linkTo(target);
  stopIfSignalled();
  // A network file system may tell of a full disk only on closing.
  if (close(std::exchange(file, -1)) != 0 ||
      rename(path.c_str(), target.c_str()) != 0)
    return llvm::errnoAsErrorCode();
  path.clear();
  releaseSignals();
  return {};
}

void TemporaryFile::discard() {
  if (file >= 0)
    close(std::exchange(file, -1));
  if (path.empty())
    return;
  unlink(path.c_str());
  path.clear();
  releaseSignals();
}

void driver::abandonOutputsAndExit(int status) {
  ++liveFiles;
  waitingSignal = -status;
  if (ownFile) {
    --liveFiles;
    ownFile->stopIfSignalled();
  }
  countAsGone();
  llvm_unreachable("an exit is waiting");
}
