//===- PhaseTimes.h - What `--time-report` records ------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <chrono>
#include <optional>
#include <vector>

namespace cfgc {
struct PhaseTime {
  using Clock = std::chrono::steady_clock;

  StringRef name;
  Clock::time_point start;
  Clock::time_point stop;
};

/// This is nullopt unless times are wanted, because in a static binary, reading
/// the clock is a system call.
using PhaseTimes = std::optional<std::vector<PhaseTime>>;

/// Records the time from its construction to its destruction.
class PhaseTimer {
public:
  PhaseTimer(StringRef name, PhaseTimes &times) : phase{name}, times(times) {
    if (times)
      phase.start = PhaseTime::Clock::now();
  }
  PhaseTimer(const PhaseTimer &) = delete;
  ~PhaseTimer() {
    if (times)
      times->emplace_back(phase).stop = PhaseTime::Clock::now();
  }

private:
  PhaseTime phase;
  PhaseTimes &times;
};
} // namespace cfgc
