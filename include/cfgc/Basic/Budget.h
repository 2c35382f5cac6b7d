//===- Budget.h - A bound on work that could outgrow the input ------------===//
#pragma once

#include <cstddef>
#include <cstdint>

namespace cfgc {
/// The work that a job may still take. A unit is one look at an automaton's
/// edge, or a few nanoseconds. Each piece of input adds to it by its size,
/// which keeps the time for a whole list linear.
class Budget {
public:
  explicit Budget(int64_t initial) : left(initial) {}

  void earn(size_t inputBytes) { left += perByte * int64_t(inputBytes + 1); }
  void spend(size_t work) { left -= int64_t(work); }
  void exhaust() { left = INT64_MIN / 2; }
  bool isSpent() const { return left < 0; }

private:
  static constexpr int64_t perByte = 256;
  int64_t left;
};
} // namespace cfgc
