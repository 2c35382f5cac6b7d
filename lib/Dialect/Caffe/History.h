//===- History.h - What has happened in which states ----------------------===//
#pragma once

#include "Net.h"

namespace cfgc::dialect::caffe {
/// The states in which something has happened so far, and where it did.
class History {
public:
  explicit History(const Net &net) : happened(net.checkedStates.size()) {}

  const StateSet &states() const { return happened; }

  /// \p states outlives the history.
  void add(const StateSet &states, SourceLoc loc) {
    if (!states.test(happened))
      return;
    happened |= states;
    events.push_back({&states, loc});
  }
  void forget(const StateSet &states) {
    if (happened.reset(states).none())
      events.clear();
  }

  SourceLoc first(size_t state) const { return find(events, state); }
  SourceLoc last(size_t state) const {
    return find(llvm::reverse(events), state);
  }

private:
  struct Event {
    const StateSet *states;
    SourceLoc loc;
  };
  static SourceLoc find(const auto &events, size_t state) {
    return llvm::find_if(
               events,
               [&](const Event &event) { return event.states->test(state); })
        ->loc;
  }

  StateSet happened;
  SmallVector<Event, 1> events;
};
} // namespace cfgc::dialect::caffe
