//===- Alignment.h - Finding what two sequences have in common ------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <vector>

namespace cfgc::diff {
/// A range of the old sequence, and the range of the new one that takes its
/// place. One of them may be empty.
struct Gap {
  size_t oldBegin, oldEnd;
  size_t newBegin, newEnd;
};

/// The gaps, in order, between the elements of a long common subsequence. It
/// takes linear time, and so the subsequence is certain to be a longest one
/// only if few elements that both sides have are out of place.
std::vector<Gap> alignSequences(ArrayRef<uint64_t> oldElements,
                                ArrayRef<uint64_t> newElements);
} // namespace cfgc::diff
