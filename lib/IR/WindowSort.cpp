//===- WindowSort.cpp - Sorting short pieces of keys ----------------------===//
// A radix sort, first bits first. Each pass takes a bucket to the same place in
// the other of two arrays.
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

  WindowSorter(Window *home, Window *spare) : home(home), spare(spare) {}

  void sort(Bucket all);

private:
  Window *otherPlaceOf(Bucket bucket) const {
    return bucket.data() < spare ? spare + (bucket.data() - home)
                                 : home + (bucket.data() - spare);
  }
  void insertAtHome(Bucket bucket) const;
  void schedule(Bucket bucket);
  void distribute(Bucket bucket, Digit digit);

  Window *home, *spare;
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

/// An insertion sort, for a bucket that is tiny or nearly in order.
void WindowSorter::insertAtHome(Bucket bucket) const {
  Window *first = std::min(bucket.data(), otherPlaceOf(bucket)), *end = first;
  for (Window window : bucket) {
    Window *place = end++;
    for (; place != first && window < place[-1]; --place)
      *place = place[-1];
    *place = window;
  }
}

void WindowSorter::schedule(Bucket bucket) {
  if (bucket.size() > fewWindows)
    return pending.push_back(bucket);
  // Five bits of an int32_t tell equal digits apart.
  if (auto digit = bucket.size() > 4 ? findDigit(bucket, 26) : std::nullopt) {
    copyRanked(bucket, *digit, otherPlaceOf(bucket));
    bucket = {otherPlaceOf(bucket), bucket.size()};
  }
  insertAtHome(bucket);
}

void WindowSorter::distribute(Bucket bucket, Digit digit) {
  places.assign(digit.mask + 1, 0);
  uint32_t *next = places.data();
  for (const Window &window : bucket)
    ++next[digit.of(window)];
  SmallVector<uint32_t, 256> ends;
  uint32_t start = 0;
  for (uint32_t &count : places)
    if (count)
      ends.push_back(start += std::exchange(count, start));
  Window *other = otherPlaceOf(bucket);
  for (const Window &window : bucket)
    other[next[digit.of(window)]++] = window;

  start = 0;
  for (uint32_t end : ends)
    schedule({other + std::exchange(start, end), other + end});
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
      insertAtHome(bucket);
  }
}

void ir::sortWindows(MutableArrayRef<Window> windows, Window *spare) {
  WindowSorter(windows.data(), spare).sort(windows);
}
