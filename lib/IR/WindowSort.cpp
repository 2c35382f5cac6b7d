//===- WindowSort.cpp - Sorting short pieces of keys ----------------------===//
// A radix sort, first bits first, and in place.
#include "WindowSort.h"

#include "llvm/Support/MathExtras.h"

#include <bit>
#include <limits>

using namespace cfgc;
using namespace cfgc::ir;

static constexpr size_t fewWindows = 32;

namespace {
/// Some bits from the first in which any two windows of a bucket differ.
struct Digit {
  uint32_t of(const Window &window) const {
    return window.words[word] >> shift & mask;
  }

  size_t word;
  unsigned shift;
  uint32_t mask;
};

class WindowSorter {
public:
  using Bucket = MutableArrayRef<Window>;

  void sort(Bucket all);

private:
  void schedule(Bucket bucket);
  void distribute(Bucket bucket, Digit digit);

  SmallVector<Bucket> pending;
  SmallVector<uint32_t, 0> places; ///< By digit.
};
} // namespace

/// A digit of \p width bits, or nothing if all windows show the same.
static std::optional<Digit> findDigit(ArrayRef<Window> windows,
                                      unsigned width) {
  for (size_t word = 0; word != 3; ++word) {
    uint64_t differing = 0;
    for (const Window &window : windows)
      differing |= window.words[word] ^ windows[0].words[word];
    unsigned lowest = word == 2 ? 32 : 0;
    unsigned highest = std::bit_width(differing);
    if (highest > lowest)
      return Digit{word, std::max(highest, lowest + width) - width,
                   (1U << width) - 1};
  }
  return std::nullopt;
}

/// Copies a few windows in the order of a wide digit. It counts for each how
/// many are lower, which takes vector compares and no branch.
static void copyRanked(ArrayRef<Window> windows, Digit digit, Window *ranked) {
  std::array<int32_t, fewWindows> digits;
  digits.fill(std::numeric_limits<int32_t>::max());
  for (size_t i = 0; i != windows.size(); ++i)
    digits[i] = int32_t(digit.of(windows[i]) * fewWindows + i);
  for (size_t i = 0; i != windows.size(); ++i) {
    uint32_t rank = 0;
    for (size_t other = 0; other != llvm::alignTo(windows.size(), 4); ++other)
      rank += digits[other] < digits[i];
    ranked[rank] = windows[i];
  }
}

static void sortFewWindows(MutableArrayRef<Window> windows) {
  // What is left of an int32_t beside the place of a window.
  constexpr unsigned width = 31 - std::bit_width(fewWindows - 1);
  std::array<Window, fewWindows> ranked;
  ArrayRef<Window> nearlySorted = windows;
  if (auto digit =
          windows.size() > 4 ? findDigit(windows, width) : std::nullopt) {
    copyRanked(windows, *digit, ranked.data());
    nearlySorted = {ranked.data(), windows.size()};
  }
  Window *end = windows.begin();
  for (Window window : nearlySorted) {
    Window *place = end++;
    for (; place != windows.begin() && window < place[-1]; --place)
      *place = place[-1];
    *place = window;
  }
}

void WindowSorter::schedule(Bucket bucket) {
  if (bucket.size() > fewWindows)
    pending.push_back(bucket);
  else if (bucket.size() > 1)
    sortFewWindows(bucket);
}

void WindowSorter::distribute(Bucket bucket, Digit digit) {
  places.assign(digit.mask + 1, 0);
  uint32_t *next = places.data();
  for (const Window &window : bucket)
    ++next[digit.of(window)];
  struct Part {
    uint32_t digit, begin, end;
  };
  SmallVector<Part, 64> parts;
  for (uint32_t value = 0, end = 0; value <= digit.mask; ++value)
    if (uint32_t count = next[value]) {
      parts.push_back({value, next[value] = end, end + count});
      end += count;
    }

  // Each swap settles one window. What comes in its place waits for the next
  // round, so that no swap depends on the one before.
  while (!parts.empty())
    llvm::erase_if(parts, [&](Part part) {
      for (uint32_t at = next[part.digit]; at != part.end; ++at)
        std::swap(bucket[at], bucket[next[digit.of(bucket[at])]++]);
      if (next[part.digit] != part.end)
        return false;
      schedule(bucket.slice(part.begin, part.end - part.begin));
      return true;
    });
}

void WindowSorter::sort(Bucket all) {
  schedule(all);
  while (!pending.empty()) {
    Bucket bucket = pending.pop_back_val();
    // About as many counters as windows.
    unsigned width = std::clamp<int>(std::bit_width(bucket.size() / 2), 7, 14);
    if (std::optional<Digit> digit = findDigit(bucket, width))
      distribute(bucket, *digit);
    else
      std::sort(bucket.begin(), bucket.end());
  }
}

void ir::sortWindows(MutableArrayRef<Window> windows) {
  WindowSorter().sort(windows);
}
