//===- Arena.cpp - Memory that is freed all at once -----------------------===//
#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/Host.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemAlloc.h"

#include <sys/mman.h>

using namespace cfgc;

static constexpr size_t hugePage = size_t{2} << 20;

/// Below this, clearing a huge page costs more than the faults that it saves.
static bool wantsHugePages(size_t size) { return size >= hugePage / 4; }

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
  host::preferHugePages(aligned, size);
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
  size_t step = std::clamp(2 * allocated, size_t{2048}, 8 * hugePage);
  Block &block = blocks.emplace_back(std::max(step, size + readPadding));
  allocated += block.size();
  next = block.data();
  end = next + block.size() - readPadding;
}
