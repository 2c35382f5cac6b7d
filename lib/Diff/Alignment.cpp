//===- Alignment.cpp - Finding what two sequences have in common ----------===//
//
// This is Myers's greedy algorithm, which takes time in the square of the
// number of edits. Two heuristics of GNU diff bound that. Elements that only
// one side has are set aside first, and a search that grows too long settles
// for the path that got furthest, from whose end the next search starts.
//
//===----------------------------------------------------------------------===//
#include "cfgc/Diff/Alignment.h"

#include "llvm/ADT/DenseSet.h"

using namespace cfgc;
using Elements = ArrayRef<uint64_t>;

namespace {
/// A position in both sequences.
struct Point {
  size_t progress() const { return oldIndex + newIndex; }

  size_t oldIndex = 0, newIndex = 0;
};

/// The path with a given number of removals and additions that gets furthest.
struct Reach {
  Point end;
  size_t matchCount = 0;       ///< The equal elements that it ends with.
  bool endsInAddition = false; ///< Which edit comes before those.
  bool exists = false;
};

/// The elements of a sequence that the other one has too.
struct SharedElements {
  SharedElements(Elements own, Elements other) {
    // The set reserves its two largest keys.
    llvm::DenseSet<uint64_t> known(other.size());
    for (uint64_t element : other)
      known.insert(element & INT64_MAX);
    for (auto [index, element] : llvm::enumerate(own))
      if (known.contains(element & INT64_MAX)) {
        elements.push_back(element);
        indices.push_back(index);
      }
  }

  std::vector<uint64_t> elements;
  std::vector<size_t> indices; ///< In the whole sequence.
};
} // namespace

/// The steps of the best path from \p start, the last one first.
static std::vector<Reach> findBestPath(Elements oldElements,
                                       Elements newElements, Point start) {
  constexpr size_t maxEdits = 400;
  size_t comparisons = 0;
  auto skipMatches = [&](Reach &reach) {
    for (auto &[oldIndex, newIndex] = reach.end;
         oldIndex < oldElements.size() && newIndex < newElements.size() &&
         oldElements[oldIndex] == newElements[newIndex];
         ++oldIndex, ++newIndex)
      ++reach.matchCount;
    comparisons += reach.matchCount;
  };

  // `rounds[e][a]` has e edits, of which a are additions.
  std::vector<std::vector<Reach>> rounds{{{.end = start, .exists = true}}};
  skipMatches(rounds[0][0]);
  size_t bestEdits = 0, bestAdditions = 0;
  auto bestProgress = [&] {
    return rounds[bestEdits][bestAdditions].end.progress();
  };
  while (bestProgress() != oldElements.size() + newElements.size() &&
         rounds.size() <= maxEdits &&
         comparisons <=
             16 * (bestProgress() - start.progress()) + maxEdits * maxEdits) {
    std::vector<Reach> next(rounds.size() + 1);
    for (auto [additions, reach] : llvm::enumerate(rounds.back()))
      for (bool isAddition : {false, true}) {
        Point end{reach.end.oldIndex + !isAddition,
                  reach.end.newIndex + isAddition};
        Reach &known = next[additions + isAddition];
        if (reach.exists && end.oldIndex <= oldElements.size() &&
            end.newIndex <= newElements.size() &&
            known.end.progress() < end.progress())
          known = {end, 0, isAddition, true};
      }
    rounds.push_back(std::move(next));
    for (auto [additions, reach] : llvm::enumerate(rounds.back()))
      if (reach.exists) {
        skipMatches(reach);
        if (reach.end.progress() > bestProgress()) {
          bestEdits = rounds.size() - 1;
          bestAdditions = additions;
        }
      }
  }

  std::vector<Reach> path;
  for (const std::vector<Reach> &round :
       llvm::reverse(ArrayRef(rounds).take_front(bestEdits + 1))) {
    path.push_back(round[bestAdditions]);
    bestAdditions -= path.back().endsInAddition;
  }
  return path;
}

std::vector<diff::Gap> diff::alignSequences(Elements oldElements,
                                            Elements newElements) {
  std::vector<Gap> gaps;
  Point unmatched;
  auto match = [&](size_t oldIndex, size_t newIndex) {
    if (oldIndex + newIndex != unmatched.progress())
      gaps.push_back(
          {unmatched.oldIndex, oldIndex, unmatched.newIndex, newIndex});
    unmatched = {oldIndex + 1, newIndex + 1};
  };

  SharedElements before(oldElements, newElements),
      after(newElements, oldElements);
  for (Point at; at.oldIndex != before.elements.size() &&
                 at.newIndex != after.elements.size();) {
    std::vector<Reach> path = findBestPath(before.elements, after.elements, at);
    for (const Reach &step : llvm::reverse(path))
      for (size_t back = step.matchCount; back != 0; --back)
        match(before.indices[step.end.oldIndex - back],
              after.indices[step.end.newIndex - back]);
    at = path.front().end;
  }
  match(oldElements.size(), newElements.size());
  return gaps;
}
