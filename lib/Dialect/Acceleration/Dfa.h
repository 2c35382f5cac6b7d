//===- Dfa.h - Running an automaton over many test ids --------------------===//
#pragma once

#include "Automaton.h"

#include "llvm/Support/Allocator.h"

namespace cfgc::dialect::acceleration {
/// A lazy DFA: it runs the subset construction only as far as the ids reach.
/// It tells ASCII characters apart, and lets any other character take every
/// edge that one of them could.
class Dfa {
public:
  Dfa(Automaton &automaton, const ClassTable &classes, Budget &budget);

  /// The sorted rules that may match \p id, which is UTF-8 without LF. They are
  /// valid until the next call, and mean nothing once the budget is spent.
  ArrayRef<uint32_t> findCandidates(StringRef id);

private:
  static constexpr unsigned beyondAscii = 0x80;

  struct State {
    ArrayRef<Automaton::Move> moves;
    ArrayRef<uint32_t> rules;
    State *next[beyondAscii + 1] = {}; ///< Null until it is needed.
  };

  void forgetStates();
  State *intern(ArrayRef<Automaton::State> active);
  State *follow(State &from, unsigned symbol);

  Automaton &automaton;
  const ClassTable &classes;
  Budget &budget;

  llvm::BumpPtrAllocator storage;
  llvm::DenseMap<ArrayRef<Automaton::State>, State *> states;
  State *start = nullptr;
  Automaton::Frontier frontier;
};
} // namespace cfgc::dialect::acceleration
