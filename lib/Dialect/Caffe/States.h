//===- States.h - The states that Caffe may build a net for ---------------===//
#pragma once

#include "cfgc/IR/Message.h"

#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringMap.h"

#include <optional>

namespace cfgc::dialect::caffe {
enum class Phase : uint8_t { Train, Test };

/// A bit for each state of a StateSpace. Rules work on whole sets, so one walk
/// over the layers checks all states, most often in a single machine word.
using StateSet = llvm::SmallBitVector;

/// Every combination of a phase, a set of stages and a level that the
/// `include` and `exclude` rules of a net point to.
class StateSpace {
public:
  /// \p own is the net's `state`, whose phase overrides \p phase.
  StateSpace(ArrayRef<ir::Message> rules, ir::Message own,
             std::optional<Phase> phase);

  size_t size() const {
    return llvm::SaturatingMultiply(levels.size(), statesPerLevel());
  }

  /// Whether a rule names a stage or level, so that some of the combinations
  /// may be ones that nobody runs.
  bool isSpeculative() const { return namesStageOrLevel; }

  StateSet matching(ir::Message rule);

  Phase phaseOf(size_t state) const { return phases[state % phases.size()]; }
  /// "TRAIN", "TEST", "all" or "none".
  StringRef describePhases(const StateSet &states) const;

private:
  size_t statesPerLevel() const { return stageSets.size() * phases.size(); }
  const StateSet &withPhase(Phase phase);
  const StateSet &withStage(StringRef stage);

  // A state's number has these as its digits, so a range of levels is a range
  // of states.
  std::vector<int64_t> levels;
  std::vector<std::vector<StringRef>> stageSets;
  SmallVector<Phase, 2> phases;

  bool namesStageOrLevel = false;
  std::vector<StringRef> ownStages; ///< Sorted; every state has them.
  llvm::StringMap<std::vector<size_t>> setsWithStage;
  // These are filled on demand, after the size has been checked against its
  // limit.
  StateSet byPhase[2];
  llvm::StringMap<StateSet> byStage;
};

inline StringRef toString(Phase phase) {
  return phase == Phase::Train ? "TRAIN" : "TEST";
}
} // namespace cfgc::dialect::caffe
