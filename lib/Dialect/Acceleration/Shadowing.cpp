//===- Shadowing.cpp - Whether earlier patterns cover a later one ---------===//
#include "Shadowing.h"

#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/SortUnique.h"

using namespace cfgc;
using namespace cfgc::dialect::acceleration;

static bool isClass(Automaton::Move move) {
  return move.label >= label::firstClass;
}

/// Sets `codePoints` to one of each kind that the moves tell apart.
void ShadowFinder::chooseCodePoints(Goal goal) {
  codePoints.clear();
  if (llvm::none_of(ownMoves, isClass)) {
    for (Move move : ownMoves)
      codePoints.push_back(move.label);
    return sortUnique(codePoints);
  }

  // Within an interval between two bounds, code points differ only in that
  // earlier rules spell some of them out. One that none spells is the hardest
  // to cover, so it stands for the whole interval.
  SmallVector<char32_t, 32> bounds{label::endOfCodePoints}, spelled;
  auto addBounds = [&](Move move) {
    if (isClass(move))
      llvm::append_range(bounds, classes[move.label]);
    else
      bounds.append({move.label, move.label + 1});
  };
  llvm::for_each(ownMoves, addBounds);
  for (Move move : earlierMoves) {
    if (goal == Proof && !isClass(move))
      spelled.push_back(move.label);
    else
      addBounds(move);
  }
  work += bounds.size() + spelled.size();
  sortUnique(bounds);
  sortUnique(spelled);

  for (auto [first, end] : llvm::zip(bounds, llvm::drop_begin(bounds))) {
    char32_t unspelled = first;
    for (const char32_t *next = llvm::lower_bound(spelled, first);
         unspelled != end && next != spelled.end() && *next == unspelled;
         ++next)
      ++unspelled;
    if (unspelled != end)
      codePoints.push_back(unspelled);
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
  credit[goal] -= std::exchange(work, 0) + own.takeWork() + earlier.takeWork();
}

/// Breadth first. Also false when it gives up.
bool ShadowFinder::isCovered(const Regex &regex, Goal goal, Takers &takers) {
  queue.clear();
  seen.clear();
  storage.Reset();
  enqueue({Automaton::start, Automaton::start});

  SmallVector<State> ownTargets, earlierTargets;
  for (size_t next = 0; next != queue.size(); ++next) {
    bool matches = own.expand(queue[next].first, ownMoves) != Automaton::noRule;
    uint32_t taker = earlier.expand(queue[next].second, earlierMoves);
    if (matches && taker == Automaton::noRule)
      return false;
    if (matches)
      takers.push_back(taker);

    chooseCodePoints(goal);
    for (char32_t codePoint : codePoints) {
      payForWork(goal);
      if (credit[goal] < 0 || queue.size() > limits::shadowingStates)
        return false;
      follow(ownMoves, codePoint, ownTargets);
      if (ownTargets.empty())
        continue;
      follow(earlierMoves, codePoint, earlierTargets);
      if (earlierTargets.empty() && !regex.mayHaveDeadEnds)
        return false;
      enqueue({ownTargets, earlierTargets});
    }
  }
  return true;
}

std::optional<Takers> ShadowFinder::add(StringRef pattern, uint32_t rule) {
  payForWork(Proof);
  for (int64_t &left : credit)
    left += creditPerByte * (pattern.size() + 1);
  if (credit[Proof] < 0)
    return std::nullopt;
  std::optional<Regex> regex = parseRegex(pattern, classes, parser);
  if (!regex)
    return std::nullopt;

  own.clear();
  own.add(*regex, rule);
  Takers takers;
  if (!isCovered(*regex, Proof, takers)) {
    earlier.add(*regex, rule);
    return std::nullopt;
  }
  // A shadowed rule covers nothing new, so it need not join the earlier ones.
  if (credit[Explanation] > 0) {
    isCovered(*regex, Explanation, takers);
    payForWork(Explanation);
  }
  sortUnique(takers);
  return takers;
}
