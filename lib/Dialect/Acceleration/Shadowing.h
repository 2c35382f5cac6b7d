//===- Shadowing.h - Whether earlier patterns cover a later one -----------===//
#pragma once

#include "Automaton.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

namespace cfgc::dialect::acceleration {
/// The sorted numbers of the earlier rules that decide the ids of a shadowed
/// one.
using ShadowingRules = SmallVector<uint32_t, 4>;

/// Tests language inclusion by a breadth-first search of the product of two
/// automata: a rule's own, and that of all earlier rules. It looks for an id
/// that only the rule matches, and if there is none, the rule is shadowed.
/// After `Conv/.*`, the rule `Conv/Int8` is, and `Conv.*` is not because of
/// "Conv".
class ShadowFinder {
public:
  explicit ShadowFinder(syntax::ParserKind parser) : parser(parser) {}

  enum class Verdict : uint8_t {
    Decides,
    Shadowed,
    TooHard,    ///< The search passed its limits.
    Unsupported ///< The pattern has no exact automaton.
  };

  /// Adds the next rule, whose \p pattern RE2 accepts. Fills in \p shadowing if
  /// it is shadowed.
  Verdict add(StringRef pattern, uint32_t rule, ShadowingRules &shadowing);

private:
  using State = Automaton::State;
  using Move = Automaton::Move;
  /// A state of the product: what is active in `own`, and in `earlier`.
  using Pair = std::pair<ArrayRef<State>, ArrayRef<State>>;

  enum Goal : uint8_t {
    Proof,      ///< Tries only the ids that are hardest to cover.
    Explanation ///< Tries all ids, to find every shadowing rule.
  };

  Verdict search(const Regex &regex, Goal goal, ShadowingRules &shadowing);
  void chooseCodePoints(Goal goal);
  void follow(ArrayRef<Move> moves, char32_t codePoint,
              SmallVectorImpl<State> &targets);
  void enqueue(Pair pair);
  void payForWork(Goal goal);

  syntax::ParserKind parser;
  Budget budgets[2] = {Budget(50'000'000), Budget(5'000'000)}; ///< By goal.
  size_t work = 0;
  ClassTable classes{budgets[Proof]};
  Automaton own;
  Automaton earlier;

  // These belong to the current search, and are members to reuse their memory.
  std::vector<Pair> queue;
  llvm::DenseSet<Pair> seen;
  llvm::BumpPtrAllocator storage;
  Automaton::Frontier ownNext, earlierNext;
  SmallVector<char32_t> codePoints;
};
} // namespace cfgc::dialect::acceleration
