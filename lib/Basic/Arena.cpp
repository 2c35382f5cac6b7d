//===- Arena.cpp - Memory that is freed all at once -----------------------===//
#include "cfgc/Basic/Arena.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemAlloc.h"

#include <atomic>
#include <ctime>
#include <sys/mman.h>

using namespace cfgc;

static constexpr size_t hugePage = size_t{2} << 20;

/// Below this, clearing a huge page costs more than the faults that it saves.
static bool wantsHugePages(size_t size) { return size >= hugePage / 4; }

/// Faults in the first huge page's worth of a block, and asks for huge pages
/// for as long as those come quickly. One takes a fifth of the time of its
/// small pages if it is at hand, but five times theirs if the kernel must
/// compact memory for it, or a hypervisor has taken it back.
static void requestPages([[maybe_unused]] char *block,
                         [[maybe_unused]] size_t size) {
#ifdef __linux__
  constexpr int populateForWriting = 23; // Since Linux 5.14; only a hint.
  static std::atomic<bool> areHugePagesQuick = true;
  auto microsecondsWorked = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
  };
  auto start = microsecondsWorked();
  if (areHugePagesQuick)
    madvise(block, hugePage, MADV_HUGEPAGE);
  madvise(block, hugePage, populateForWriting);
  if (microsecondsWorked() - start > 1500)
    areHugePagesQuick = false;
  if (areHugePagesQuick && size > hugePage)
    madvise(block, size, MADV_HUGEPAGE);
#endif
}

static char *mapHugePages(size_t size) {
  void *mapping = mmap(nullptr, size + hugePage, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED)
    llvm::report_bad_alloc_error("mmap");
  // Only aligned ranges get huge pages, so trim the mapping to one.
  size_t slack = -reinterpret_cast<uintptr_t>(mapping) & (hugePage - 1);
  char *aligned = static_cast<char *>(mapping) + slack;
  if (slack)
    munmap(mapping, slack);
  munmap(aligned + size, hugePage - slack);
  requestPages(aligned, size);
  return aligned;
}

Block::Block(size_t size) {
  if (wantsHugePages(size)) {
    size = llvm::alignTo(size, hugePage);
    bytes = {mapHugePages(size), Release{size}};
  } else {
    bytes = {static_cast<char *>(llvm::safe_malloc(size)), Release{size}};
  }
}

void Block::Release::operator()(char *bytes) const {
  if (wantsHugePages(size))
    munmap(bytes, size);
  else
    std::free(bytes);
}

void Arena::grow(size_t size) {
  // A page at a time, unless the objects are so large that much would be left.
  size_t largestStep = std::clamp(8 * size, hugePage, 8 * hugePage);
  size_t step = std::clamp(2 * allocated, size_t{2048}, largestStep);
  Block &block = blocks.emplace_back(std::max(step, size + readPadding));
  allocated += block.size();
  next = block.data();
  end = next + block.size() - readPadding;
}
