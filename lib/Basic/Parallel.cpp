//===- Parallel.cpp - Doing independent work on all cores -----------------===//
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Basic/Host.h"

#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/Threading.h"

#include <atomic>

using namespace cfgc;

/// How many threads to work on, the calling one included.
static size_t countThreads(unsigned jobs) {
  llvm::ThreadPoolStrategy strategy = llvm::hardware_concurrency(jobs);
  strategy.Limit = true;
  // A thread's stack and malloc arena reserve address space that the inputs
  // would then lack under `ulimit -v`.
  constexpr size_t spacePerThread = 256 << 20;
  return std::min<size_t>(strategy.compute_thread_count(),
                          host::addressSpaceLimit() / spacePerThread);
}

void cfgc::parallelFor(size_t count, unsigned jobs,
                       function_ref<void(size_t)> work) {
  // Work that is already on a thread of its own stays there.
  static thread_local bool isWorking = false;
  if (count == 1 || isWorking) {
    for (size_t index = 0; index != count; ++index)
      work(index);
    return;
  }
  std::atomic<size_t> next = 0;
  auto drain = [&] {
    llvm::SaveAndRestore working(isWorking, true);
    for (size_t index = next++; index < count; index = next++)
      work(index);
  };
  size_t threads = std::min(count, countThreads(jobs));
  host::runOnThreads(std::max<size_t>(threads, 1) - 1, drain);
}
