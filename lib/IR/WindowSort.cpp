//===- WindowSort.cpp - Sorting short pieces of keys ----------------------===//
// This is an in-place most-significant-digit radix sort: American flag sort,
// with the independent swaps of Skarupke's ska_sort. The digit of a bucket is 7
// to 14 bits, and starts at the first bit in which its windows differ. With
// digits of 2 bits, it would go like this:
//
//   windows    digit   counts      after the swaps
//   0110 10 1    2     0: 1        0110 00 1
//   0110 00 1    0     2: 2        0110 10 1  } a bucket, which is sorted
//   0110 11 0    3     3: 1        0110 10 0  } by its next differing bits
//   0110 10 0    2                 0110 11 0
//
// Small buckets get an insertion sort. With std::sort for everything, large
// maps take 30% longer.
#include "WindowSort.h"
#include "cfgc/Basic/Sort.h"

#include <bit>

using namespace cfgc;
using namespace cfgc::ir;

namespace {
/// A range of bits that starts at the first in which the windows of a bucket
/// differ.
struct Digit {
  uint32_t of(const Window &window) const {
    return window.words[word] >> shift & mask;
  }

  size_t word;
  unsigned shift;
  uint32_t mask;
};
} // namespace

/// A digit of \p width bits, or nullopt if all windows have the same bytes.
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

/// Moves the windows of \p bucket into one part per digit, and sorts the parts.
static void distribute(MutableArrayRef<Window> bucket, Digit digit) {
  // First the size of each part, and then its first position that is not final.
  SmallVector<uint32_t, 128> next(digit.mask + 1);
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

  // Each swap puts one window into its bucket. The window that it displaces
  // waits for the next round, so that no swap depends on the one before.
  while (!parts.empty())
    llvm::erase_if(parts, [&](Part part) {
      for (uint32_t at = next[part.digit]; at != part.end; ++at)
        std::swap(bucket[at], bucket[next[digit.of(bucket[at])]++]);
      if (next[part.digit] != part.end)
        return false;
      if (part.end - part.begin > 1)
        sortWindows(bucket.slice(part.begin, part.end - part.begin));
      return true;
    });
}

/// Each level of the recursion uses up at least seven bits of the windows.
void ir::sortWindows(MutableArrayRef<Window> windows) {
  if (windows.size() <= longestInsertionSort) {
    for (Window &window : windows.drop_front())
      insertSorted(windows.begin(), &window, window, std::less());
    return;
  }
  // Use about as many counters as there are windows.
  unsigned width = std::clamp<int>(std::bit_width(windows.size() / 2), 7, 14);
  if (std::optional<Digit> digit = findDigit(windows, width))
    distribute(windows, *digit);
  else
    std::sort(windows.begin(), windows.end());
}
