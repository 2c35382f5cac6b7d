//===- Automaton.h - One NFA for any number of patterns -------------------===//
// This is Thompson's construction, except that patterns which begin alike share
// states, as the words of a trie do. So few states are ever active at once,
// however many patterns there are. Rule 0, `ab`, and rule 1, `ac*`, become:
//
//   start --a--> 1 --b--> 2 --accept--> rule 0
//                |
//                +--nothing--> 3 --accept--> rule 1
//                              | ^
//                            c v | nothing
//                               4
//
// A step is shared by its label, and a group or repetition by its source text.
// Sharing is sound because the texts that lead to a state are fixed when it is
// made: later patterns add edges out of it, but never into it.
//
// Dfa.h runs the automaton by the subset construction, and Shadowing.h searches
// the product of two automata.
#pragma once

#include "Regex.h"

namespace cfgc::dialect::acceleration {
class Automaton {
public:
  using State = uint32_t;
  static constexpr State start = 0;

  struct Move {
    Label label; ///< A code point or a class.
    State target;
  };

  /// What can happen next in a set of states.
  struct Frontier {
    SmallVector<Move> moves;
    SmallVector<uint32_t> rules; ///< Those that match if the text ends here.
  };

  Automaton() { clear(); }
  void clear();

  void add(const Regex &regex, uint32_t rule);
  void expand(ArrayRef<State> active, Frontier &frontier);

  /// The work done since the last call, in edges looked at.
  size_t takeWork() { return std::exchange(work, 0); }

private:
  static constexpr uint32_t noEdge = UINT32_MAX;

  struct Node {
    uint32_t firstEdge = noEdge;
    uint32_t lastVisit = 0;
  };
  struct Edge : Move {
    uint32_t next; ///< Of the same state.
  };

  State addState();
  void connect(State from, State to, Label label = label::nothing);

  // Each returns the state that is reached from \p from by reading something.
  State extend(State from, const Expr &expr);
  State extendByStep(State from, Label label);
  State extendByChoice(State from, const Expr &choice);
  State extendByRepetition(State from, const Expr &repetition);

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  /// Where each choice and repetition leads, by its start and its meaning.
  llvm::DenseMap<std::tuple<State, uint8_t, StringRef>, State> shared;
  uint32_t visit = 0;
  size_t work = 0;
};
} // namespace cfgc::dialect::acceleration
