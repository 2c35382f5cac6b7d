//===- MappedFile.cpp - A large input that need not stay in memory --------===//
#include "MappedFile.h"
#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/Host.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace cfgc;
using namespace cfgc::driver;
namespace fs = llvm::sys::fs;

static constexpr size_t smallestMappedFile = 1 << 20;

/// What is released at once. It is a whole number of pages on any machine.
static constexpr size_t releaseStep = 256 << 10;

/// What the signal handler knows of one mapping.
struct MappedFile::Registration {
  std::atomic<char *> begin, end;
  std::atomic<bool> hasLostPages;
};

/// Each mapping keeps a descriptor, of which a process may have as few as 256.
static std::array<MappedFile::Registration, 64> registrations;

bool driver::hasChangedSince(const fs::file_status &before, int file) {
  fs::file_status now;
  return fs::is_regular_file(before) && !fs::status(file, now) &&
         (now.getSize() != before.getSize() ||
          now.getLastModificationTime() != before.getLastModificationTime());
}

static bool mapZeros(void *page, size_t size) {
  return mmap(page, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
              -1, 0) != MAP_FAILED;
}

/// Reading a page that the file no longer has would kill the process.
static void onBusError(int, siginfo_t *info, void *) {
  size_t pageSize = getpagesize();
  char *address = static_cast<char *>(info->si_addr);
  char *page = address - reinterpret_cast<uintptr_t>(address) % pageSize;
  for (MappedFile::Registration &mapping : registrations)
    if (host::isMissingPage(*info) && address >= mapping.begin &&
        address < mapping.end && mapZeros(page, pageSize)) {
      mapping.hasLostPages = true;
      return;
    }
  std::signal(SIGBUS, SIG_DFL);
  std::raise(SIGBUS);
}

/// Null if there are too many.
static MappedFile::Registration *registerMapping(char *begin, size_t size) {
  for (MappedFile::Registration &mapping : registrations)
    if (char *unused = nullptr;
        mapping.begin.compare_exchange_strong(unused, begin)) {
      mapping.hasLostPages = false;
      mapping.end = begin + size;
      return &mapping;
    }
  return nullptr;
}

MappedFile::~MappedFile() {
  if (registration) {
    registration->end = nullptr;
    registration->begin = nullptr;
  }
  munmap(data, size + readPadding);
  if (file >= 0)
    close(file);
}

std::unique_ptr<MappedFile> MappedFile::map(int file,
                                            const fs::file_status &status) {
  size_t size = status.getSize();
  if (!fs::is_regular_file(status) || size < smallestMappedFile)
    return nullptr;
  void *range = mmap(nullptr, size + readPadding, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (range == MAP_FAILED)
    return nullptr;
  auto mapped = std::make_unique<MappedFile>();
  mapped->init(static_cast<char *>(range), static_cast<char *>(range) + size,
               /*RequiresNullTerminator=*/false);
  mapped->data = static_cast<char *>(range);
  mapped->size = size;
  mapped->registration = registerMapping(mapped->data, size);
  mapped->file = fcntl(file, F_DUPFD_CLOEXEC, 0);
  mapped->status = status;

  // The last piece is a copy, so the zeros behind it stay if the file grows.
  size_t front = llvm::alignDown(size, releaseStep);
  if (!mapped->registration || mapped->file < 0 ||
      mmap(range, front, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) ==
          MAP_FAILED ||
      pread(file, mapped->data + front, size - front, off_t(front)) !=
          ssize_t(size - front))
    return nullptr;

  struct sigaction action = {};
  action.sa_sigaction = onBusError;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, nullptr);
  return mapped;
}

bool MappedFile::hasChanged() const {
  return registration->hasLostPages || hasChangedSince(status, file);
}

const char *MappedFile::releaseUpTo(const char *byte) {
  size_t end = llvm::alignDown(size_t(byte - data), releaseStep);
  // From the start, because a fault also maps pages before the one it needs.
  if (end != released)
    host::releaseFilePages(data, end);
  released = end;
  return data + std::min(end + releaseStep, size);
}
