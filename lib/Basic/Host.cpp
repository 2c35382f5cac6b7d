//===- Host.cpp - What differs between operating systems ------------------===//
#include "cfgc/Basic/Host.h"
#include "cfgc/Basic/Format.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace cfgc;

void host::preferHugePages([[maybe_unused]] void *begin,
                           [[maybe_unused]] size_t size) {
#ifdef __linux__
  madvise(begin, size, MADV_HUGEPAGE);
#endif
}

size_t host::addressSpaceLimit() {
  rlimit space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &space);
  return space.rlim_cur;
}

void host::putHeapOnHugePages() {
#ifdef __GLIBC__
  constexpr size_t usualHeap = 512 << 10, hugePage = 2 << 20;
  // Only the pages that are used cost memory, but all count for `ulimit -v`.
  size_t size =
      std::clamp(addressSpaceLimit() / 16, 8 * hugePage, 128 * hugePage);
  // With these, the block comes from the heap and stays in it once freed.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, int(2 * size));
  if (char *block = static_cast<char *>(std::malloc(size))) {
    char *first = block + usualHeap;
    first += -reinterpret_cast<uintptr_t>(first) % hugePage;
    preferHugePages(first, size - 2 * hugePage);
    std::free(block);
  }
  // Later blocks may again be mapped if they are large, as glibc would have it.
  mallopt(M_MMAP_MAX, 1 << 16);
  mallopt(M_MMAP_THRESHOLD, 8 * hugePage);
#endif
}

void host::releaseFilePages(void *begin, size_t size) {
  // glibc's posix_madvise ignores this advice.
  madvise(begin, size, MADV_DONTNEED);
}

bool host::isMissingPage([[maybe_unused]] const siginfo_t &fault) {
#ifdef __linux__
  return fault.si_code == BUS_ADRERR;
#else
  return true; // Only the address tells.
#endif
}

timespec host::modificationTime(const struct stat &status) {
#ifdef __APPLE__
  return status.st_mtimespec;
#else
  return status.st_mtim;
#endif
}

int host::openUnnamedFile([[maybe_unused]] const std::string &directory) {
#ifdef __linux__
  static const bool canLink = access("/proc/self/fd", F_OK) == 0;
  if (canLink)
    return open(directory.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#endif
  return -1;
}

bool host::linkUnnamedFile(int file, const std::string &name) {
  return linkat(AT_FDCWD, formatText("/proc/self/fd/{}", file).c_str(),
                AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void host::runOnThreads(size_t others, function_ref<void()> work) {
  // The limits on nesting count on the stack of a main thread. A std::thread
  // gets only 512 KiB on macOS, and less with musl.
  constexpr size_t stackSize = 8 << 20;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize);
  auto start = [](void *function) -> void * {
    (*static_cast<function_ref<void()> *>(function))();
    return nullptr;
  };
  std::vector<pthread_t> threads;
  for (pthread_t thread{};
       threads.size() != others &&
       pthread_create(&thread, &attributes, start, &work) == 0;)
    threads.push_back(thread);
  pthread_attr_destroy(&attributes);
  work();
  for (pthread_t thread : threads)
    pthread_join(thread, nullptr);
}
