//===- ListPairing.cpp - Pairing the elements of lists without names ------===//
#include "ListPairing.h"
#include "cfgc/Basic/Sort.h"
#include "cfgc/Diff/Alignment.h"
#include "cfgc/Emit/Json.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Passes/Pairing.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::diff;
using passes::PathCursor;

static uint64_t combineHashes(uint64_t first, uint64_t second) {
  uint64_t product = (std::rotl(first, 23) ^ second) * 0x9E3779B97F4A7C15;
  return product ^ (product >> 32);
}

static uint64_t hashText(uint64_t seed, StringRef text) {
  return combineHashes(seed, llvm::xxh3_64bits(text));
}

/// Calls back with a hash of the path of each value within \p value, and for a
/// scalar with another that includes its text. They depend on canonical JSON
/// alone, since the two lists may have different schemas.
static void forEachFeature(ir::Value value, uint64_t path,
                           const PathCursor &ignored,
                           function_ref<void(uint64_t)> onFeature) {
  if (ignored.hasArrived())
    return;
  onFeature(path);
  const schema::Field &field = *value.field();
  if (field.kind == schema::Kind::String)
    return onFeature(hashText(path, value.asString()));
  if (!field.isMessage())
    return onFeature(hashText(path, ir::toString(value)));

  ir::Message message = value.asMessage();
  PathCursor inMessage = ignored;
  if (ir::Message unpacked = passes::structuredContentOf(message)) {
    path = hashText(path, message["type_url"].asString());
    onFeature(path);
    message = unpacked;
    inMessage = ignored.enter(unpacked.type());
  } else if (field.isOpaque()) {
    return onFeature(hashText(path, emit::toJson(value)));
  }
  for (ir::Values values : message.fields()) {
    if (!values.isPresent())
      continue;
    uint64_t inner = hashText(path, values.field()->name);
    PathCursor::Elements cursors =
        inMessage.enter(*values.field()).enter(values);
    for (auto [index, element] : llvm::enumerate(values))
      if (values.field()->isMap())
        forEachFeature(element.mapped(),
                       hashText(inner, ir::toString(element.key())),
                       cursors[index], onFeature);
      else
        forEachFeature(element, inner, cursors[index], onFeature);
  }
}

static std::vector<uint64_t> hashElements(const ListSide &list, size_t begin,
                                          size_t end) {
  std::vector<uint64_t> hashes;
  hashes.reserve(end - begin);
  PathCursor nothing;
  for (size_t index : llvm::seq(begin, end)) {
    // An ignored element still shows where its neighbours belong.
    const PathCursor &ignored = list.ignored[index];
    uint64_t hash = 1;
    forEachFeature(
        list.values[index], 1, ignored.hasArrived() ? nothing : ignored,
        [&](uint64_t feature) { hash = combineHashes(hash, feature); });
    hashes.push_back(hash);
  }
  return hashes;
}

/// The lowest hashes among the features of an element, sorted. They are a
/// random sample that is drawn alike for all elements, so a few tell how much
/// two have in common.
using Sketch = SmallVector<uint32_t, 0>;

static std::vector<Sketch> sketchElements(const ListSide &list,
                                          ArrayRef<uint32_t> indices) {
  constexpr size_t maxFeatures = 48;
  std::vector<Sketch> sketches;
  std::vector<uint32_t> features;
  for (uint32_t index : indices) {
    features.clear();
    forEachFeature(list.values[index], 1, list.ignored[index],
                   [&](uint64_t feature) { features.push_back(feature); });
    sortUnique(features);
    sketches.emplace_back(ArrayRef(features).take_front(maxFeatures));
  }
  return sketches;
}

/// Any pair is worth more than none, and a close one more than two poor ones.
static uint64_t scorePair(const Sketch &left, const Sketch &right) {
  size_t shared = 0;
  for (size_t l = 0, r = 0; l != left.size() && r != right.size();) {
    uint32_t first = left[l], second = right[r];
    shared += first == second;
    l += first <= second;
    r += second <= first;
  }
  uint64_t percent = 200 * shared / (left.size() + right.size());
  return 1 + percent * percent * percent;
}

namespace {
enum class Move : uint8_t { Pair, Remove, Add };
} // namespace

/// The moves that give the highest score, by dynamic programming within a band
/// around the diagonals of the two ends. Empty if there is no choice, or if
/// that would not take linear time.
static std::vector<Move> findBestMoves(const ListSide &before,
                                       ArrayRef<uint32_t> olds,
                                       const ListSide &after,
                                       ArrayRef<uint32_t> news) {
  constexpr size_t slack = 4, cellsPerElement = 128;
  size_t rows = olds.size(), columns = news.size();
  size_t below = slack + rows - std::min(rows, columns);
  size_t above = slack + columns - std::min(rows, columns);
  size_t width = std::min(below + above, columns) + 1;
  if (rows * columns <= 1 || rows * width > cellsPerElement * (rows + columns))
    return {};
  std::vector<Sketch> oldSketches = sketchElements(before, olds),
                      newSketches = sketchElements(after, news);

  // best[column] is the score of what follows this row and column. Beside the
  // band it is that of a later row, which is never too high.
  std::vector<uint64_t> best(columns + 1);
  std::vector<Move> choices(rows * width);
  auto firstOf = [&](size_t row) { return row - std::min(row, below); };
  auto endOf = [&](size_t row) { return std::min(row + above + 1, columns); };
  for (size_t row = rows; row--;) {
    uint64_t diagonal = best[endOf(row)];
    for (size_t column = endOf(row); column-- != firstOf(row);) {
      uint64_t scores[] = {diagonal +
                               scorePair(oldSketches[row], newSketches[column]),
                           best[column], best[column + 1]};
      const uint64_t *highest = llvm::max_element(scores);
      choices[row * width + column - firstOf(row)] = Move(highest - scores);
      diagonal = std::exchange(best[column], *highest);
    }
  }

  std::vector<Move> moves;
  for (size_t row = 0, column = 0; row != rows && column != columns;) {
    Move move = column < firstOf(row) ? Move::Add
                : column >= endOf(row)
                    ? Move::Remove
                    : choices[row * width + column - firstOf(row)];
    moves.push_back(move);
    row += move != Move::Add;
    column += move != Move::Remove;
  }
  return moves;
}

static void pairWithinGap(const ListSide &before, const ListSide &after,
                          Gap gap, std::vector<ElementPair> &pairs) {
  auto keptOf = [](const ListSide &list, size_t begin, size_t end) {
    return llvm::filter_to_vector(
        llvm::seq<uint32_t>(begin, end),
        [&](uint32_t index) { return !list.ignored[index].hasArrived(); });
  };
  auto oldIndices = keptOf(before, gap.oldBegin, gap.oldEnd);
  auto newIndices = keptOf(after, gap.newBegin, gap.newEnd);
  ArrayRef<uint32_t> olds = oldIndices, news = newIndices;
  auto take = [&](Move move) {
    auto next = [](ArrayRef<uint32_t> &indices, bool isTaken) {
      return isTaken && !indices.empty() ? indices.consume_front()
                                         : ElementPair::none;
    };
    pairs.push_back(
        {next(olds, move != Move::Add), next(news, move != Move::Remove)});
  };
  llvm::for_each(findBestMoves(before, olds, after, news), take);
  while (!olds.empty() || !news.empty())
    take(Move::Pair);
}

/// Where elements repeat, a longest common subsequence may shift a run that has
/// only been edited in place.
static std::vector<Gap> findGaps(ArrayRef<uint64_t> olds,
                                 ArrayRef<uint64_t> news) {
  std::vector<Gap> gaps = alignSequences(olds, news);
  if (olds.size() != news.size())
    return gaps;
  size_t changes = 0;
  for (Gap gap : gaps)
    changes += std::max(gap.oldEnd - gap.oldBegin, gap.newEnd - gap.newBegin);
  std::vector<Gap> inPlace;
  for (size_t index = 0; index != olds.size(); ++index)
    if (olds[index] != news[index])
      inPlace.push_back({index, index + 1, index, index + 1});
  return inPlace.size() < changes ? inPlace : gaps;
}

std::vector<ElementPair> diff::pairElements(const ListSide &before,
                                            const ListSide &after) {
  // Most lists are identical, or nearly, and then need no hashes.
  auto isIdentical = [&](size_t oldIndex, size_t newIndex) {
    return ir::areIdentical(before.values[oldIndex].asMessage(),
                            after.values[newIndex].asMessage());
  };
  size_t start = 0, oldEnd = before.values.size(), newEnd = after.values.size();
  while (start != std::min(oldEnd, newEnd) && isIdentical(start, start))
    ++start;
  while (start != std::min(oldEnd, newEnd) &&
         isIdentical(oldEnd - 1, newEnd - 1)) {
    --oldEnd;
    --newEnd;
  }

  std::vector<ElementPair> pairs;
  if ((oldEnd - start) * (newEnd - start) <= 1) {
    pairWithinGap(before, after, {start, oldEnd, start, newEnd}, pairs);
    return pairs;
  }
  // Equal hashes prove nothing, so these pairs are compared too.
  uint32_t oldIndex = start, newIndex = start;
  auto pairUpTo = [&](size_t end) {
    while (oldIndex != end)
      pairs.push_back({oldIndex++, newIndex++});
  };
  for (Gap gap : findGaps(hashElements(before, start, oldEnd),
                          hashElements(after, start, newEnd))) {
    gap = {gap.oldBegin + start, gap.oldEnd + start, gap.newBegin + start,
           gap.newEnd + start};
    pairUpTo(gap.oldBegin);
    pairWithinGap(before, after, gap, pairs);
    oldIndex = gap.oldEnd;
    newIndex = gap.newEnd;
  }
  pairUpTo(oldEnd);
  return pairs;
}
