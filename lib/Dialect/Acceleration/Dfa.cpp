//===- Dfa.cpp - Running an automaton over many test ids ------------------===//
#include "Dfa.h"

#include "cfgc/Basic/Sort.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::dialect::acceleration;

Dfa::Dfa(Automaton &automaton, const ClassTable &classes, Budget &budget)
    : automaton(automaton), classes(classes), budget(budget) {
  forgetStates();
}

void Dfa::forgetStates() {
  states.clear();
  storage.Reset();
  start = intern(Automaton::start);
}

Dfa::State *Dfa::intern(ArrayRef<Automaton::State> active) {
  if (State *known = states.lookup(active))
    return known;
  automaton.expand(active, frontier);
  sortUnique(frontier.rules);
  constexpr size_t workPerState = 128;
  budget.spend(workPerState + automaton.takeWork());
  return states[active.copy(storage)] =
             new (storage) State{ArrayRef(frontier.moves).copy(storage),
                                 ArrayRef(frontier.rules).copy(storage)};
}

Dfa::State *Dfa::follow(State &from, unsigned symbol) {
  SmallVector<Automaton::State, 32> targets;
  for (Automaton::Move move : from.moves)
    if (symbol == beyondAscii ? move.label >= beyondAscii
                              : classes.matches(move.label, symbol))
      targets.push_back(move.target);
  sortUnique(targets);
  budget.spend(from.moves.size() + 8 * targets.size());

  constexpr size_t maxBytes = size_t{64} << 20;
  if (storage.getBytesAllocated() <= maxBytes)
    return from.next[symbol] = intern(targets);
  forgetStates();
  return intern(targets);
}

ArrayRef<uint32_t> Dfa::findCandidates(StringRef id) {
  State *state = start;
  for (char byte : id) {
    if (isContinuationByte(byte))
      continue;
    unsigned symbol = std::min<unsigned>(uint8_t(byte), beyondAscii);
    if (State *next = state->next[symbol]) [[likely]]
      state = next;
    else if (budget.isSpent())
      return {};
    else
      state = follow(*state, symbol);
  }
  return state->rules;
}
