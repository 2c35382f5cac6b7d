//===- Shadowing.cpp - Whether earlier patterns cover a later one ---------===//
#include "Shadowing.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Sort.h"

using namespace cfgc;
using namespace cfgc::dialect::acceleration;

static bool isClass(Automaton::Move move) {
  return move.label >= label::firstClass;
}

/// Sets `codePoints` to one of each kind that the moves tell apart.
void ShadowFinder::chooseCodePoints(Goal goal) {
  codePoints.clear();
  if (llvm::none_of(ownNext.moves, isClass)) {
    for (Move move : ownNext.moves)
      codePoints.push_back(move.label);
    return sortUnique(codePoints);
  }

  // Within an interval between two bounds, code points differ only in that
  // earlier rules have some of them as literals. One that no rule has is the
  // hardest to cover, so it stands for the whole interval.
  SmallVector<char32_t, 32> bounds{label::endOfCodePoints}, literals;
  auto addBounds = [&](Move move) {
    if (isClass(move))
      llvm::append_range(bounds, classes[move.label]);
    else
      bounds.append({move.label, move.label + 1});
  };
  llvm::for_each(ownNext.moves, addBounds);
  for (Move move : earlierNext.moves) {
    if (goal == Proof && !isClass(move))
      literals.push_back(move.label);
    else
      addBounds(move);
  }
  work += bounds.size() + literals.size();
  sortUnique(bounds);
  sortUnique(literals);

  for (auto [first, end] : llvm::zip(bounds, llvm::drop_begin(bounds))) {
    char32_t nonLiteral = first;
    for (const char32_t *next = llvm::lower_bound(literals, first);
         nonLiteral != end && next != literals.end() && *next == nonLiteral;
         ++next)
      ++nonLiteral;
    if (nonLiteral != end)
      codePoints.push_back(nonLiteral);
    else
      for (char32_t codePoint = first; codePoint != end; ++codePoint)
        codePoints.push_back(codePoint);
  }
}

void ShadowFinder::follow(ArrayRef<Move> moves, char32_t codePoint,
                          SmallVectorImpl<State> &targets) {
  work += moves.size();
  targets.clear();
  for (Move move : moves)
    if (classes.matches(move.label, codePoint))
      targets.push_back(move.target);
  sortUnique(targets);
}

void ShadowFinder::enqueue(Pair pair) {
  work += 8 + pair.first.size() + pair.second.size();
  if (seen.contains(pair))
    return;
  queue.emplace_back(pair.first.copy(storage), pair.second.copy(storage));
  seen.insert(queue.back());
}

void ShadowFinder::payForWork(Goal goal) {
  budgets[goal].spend(std::exchange(work, 0) + own.takeWork() +
                      earlier.takeWork());
}

/// Searches the product breadth first.
ShadowFinder::Verdict ShadowFinder::search(const Regex &regex, Goal goal,
                                           ShadowingRules &shadowing) {
  queue.clear();
  seen.clear();
  storage.Reset();
  enqueue({Automaton::start, Automaton::start});

  SmallVector<State> ownTargets, earlierTargets;
  for (size_t next = 0; next != queue.size(); ++next) {
    own.expand(queue[next].first, ownNext);
    earlier.expand(queue[next].second, earlierNext);
    if (!ownNext.rules.empty()) {
      if (earlierNext.rules.empty())
        return Verdict::Decides;
      shadowing.push_back(*llvm::min_element(earlierNext.rules));
    }

    chooseCodePoints(goal);
    for (char32_t codePoint : codePoints) {
      payForWork(goal);
      if (budgets[goal].isSpent() || queue.size() > limits::shadowingStates)
        return Verdict::TooHard;
      follow(ownNext.moves, codePoint, ownTargets);
      if (ownTargets.empty())
        continue;
      follow(earlierNext.moves, codePoint, earlierTargets);
      if (earlierTargets.empty() && !regex.mayHaveDeadEnds)
        return Verdict::Decides;
      enqueue({ownTargets, earlierTargets});
    }
  }
  return Verdict::Shadowed;
}

ShadowFinder::Verdict ShadowFinder::add(StringRef pattern, uint32_t rule,
                                        ShadowingRules &shadowing) {
  payForWork(Proof);
  for (Budget &budget : budgets)
    budget.earn(pattern.size());
  if (budgets[Proof].isSpent())
    return Verdict::TooHard;
  Regex regex = parseRegex(pattern, classes, parser);
  if (regex.precision != Precision::Exact)
    return budgets[Proof].isSpent() ? Verdict::TooHard : Verdict::Unsupported;

  own.clear();
  own.add(regex, rule);
  if (Verdict verdict = search(regex, Proof, shadowing);
      verdict != Verdict::Shadowed) {
    earlier.add(regex, rule);
    return verdict;
  }
  // A shadowed rule covers nothing new, so it need not join the earlier ones.
  if (!budgets[Explanation].isSpent()) {
    search(regex, Explanation, shadowing);
    payForWork(Explanation);
  }
  sortUnique(shadowing);
  return Verdict::Shadowed;
}
