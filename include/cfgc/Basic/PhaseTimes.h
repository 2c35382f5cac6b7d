//===- PhaseTimes.h - What `--time-report` records ------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <chrono>

namespace cfgc {
struct PhaseTime {
  using Clock = std::chrono::steady_clock;

  StringRef name;
  Clock::time_point start;
  Clock::time_point stop;
};

/// Appends the span of its own life to a list.
class PhaseTimer {
public:
  PhaseTimer(StringRef name, SmallVectorImpl<PhaseTime> &times)
      : name(name), times(times) {}
  PhaseTimer(const PhaseTimer &) = delete;
  ~PhaseTimer() { times.push_back({name, start, PhaseTime::Clock::now()}); }

private:
  StringRef name;
  SmallVectorImpl<PhaseTime> &times;
  PhaseTime::Clock::time_point start = PhaseTime::Clock::now();
};
} // namespace cfgc
