//===- States.cpp - The states that Caffe may build a net for -------------===//
#include "States.h"

#include "cfgc/Basic/Sort.h"

using namespace cfgc;
using namespace cfgc::dialect::caffe;

static std::vector<StringRef> stagesOf(ir::Message message) {
  std::vector<StringRef> stages;
  for (ir::Value stage : message.all("stage"))
    stages.push_back(stage.asString());
  sortUnique(stages);
  return stages;
}

static std::optional<Phase> writtenPhase(ir::Message message) {
  ir::Value phase = message["phase"];
  if (!phase)
    return std::nullopt;
  return phase.enumName() == "TRAIN" ? Phase::Train : Phase::Test;
}

StateSpace::StateSpace(ArrayRef<ir::Message> rules, ir::Message own,
                       std::optional<Phase> phase)
    : levels{own["level"].asInt()}, stageSets(1),
      phases{Phase::Train, Phase::Test}, ownStages(stagesOf(own)) {
  if (std::optional<Phase> ownPhase = writtenPhase(own))
    phase = ownPhase;
  if (phase)
    phases = {*phase};

  for (ir::Message rule : rules) {
    if (std::vector<StringRef> stages = stagesOf(rule); !stages.empty())
      stageSets.push_back(std::move(stages));
    for (ir::Value stage : rule.all("not_stage"))
      stageSets.push_back({stage.asString()});
    for (ir::Value level : {rule["min_level"], rule["max_level"]})
      if (level)
        levels.push_back(level.asInt());
  }
  namesStageOrLevel = stageSets.size() > 1 || levels.size() > 1;
  sortUnique(stageSets);
  sortUnique(levels);

  for (auto [index, stages] : llvm::enumerate(stageSets))
    for (StringRef stage : stages)
      setsWithStage[stage].push_back(index);
}

const StateSet &StateSpace::withPhase(Phase phase) {
  StateSet &states = byPhase[size_t(phase)];
  for (size_t state = states.size(); state != size(); ++state)
    states.push_back(phaseOf(state) == phase);
  return states;
}

const StateSet &StateSpace::withStage(StringRef stage) {
  auto [entry, isNew] =
      byStage.try_emplace(stage, size(), llvm::binary_search(ownStages, stage));
  StateSet &states = entry->second;
  if (isNew)
    for (size_t set : setsWithStage[stage])
      for (size_t first = set * phases.size(); first < size();
           first += statesPerLevel())
        states.set(first, first + phases.size());
  return states;
}

StateSet StateSpace::matching(ir::Message rule) {
  auto first = levels.begin();
  auto last = levels.end();
  if (ir::Value least = rule["min_level"])
    first = llvm::lower_bound(levels, least.asInt());
  if (ir::Value most = rule["max_level"])
    last = llvm::upper_bound(levels, most.asInt());

  StateSet states(size());
  if (first < last)
    states.set((first - levels.begin()) * statesPerLevel(),
               (last - levels.begin()) * statesPerLevel());
  if (std::optional<Phase> phase = writtenPhase(rule))
    states &= withPhase(*phase);
  for (ir::Value stage : rule.all("stage"))
    states &= withStage(stage.asString());
  for (ir::Value stage : rule.all("not_stage"))
    states.reset(withStage(stage.asString()));
  return states;
}

StringRef StateSpace::describePhases(const StateSet &states) const {
  if (states.none())
    return "none";
  Phase first = phaseOf(states.find_first());
  for (size_t state : states.set_bits())
    if (phaseOf(state) != first)
      return "all";
  return toString(first);
}
