//===- UnifiedDiff.cpp - Comparing two texts line by line -----------------===//
#include "cfgc/Diff/UnifiedDiff.h"
#include "cfgc/Basic/Format.h"
#include "cfgc/Diff/Alignment.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using diff::Gap;

static constexpr size_t contextLines = 3;

namespace {
/// The lines of a text. Each keeps its line break.
class Lines {
public:
  explicit Lines(StringRef text) : text(text) {
    starts.reserve(text.count('\n') + 2);
    for (size_t at = 0; at != text.size();
         at = std::min(text.find('\n', at), text.size() - 1) + 1)
      starts.push_back(at);
    starts.push_back(text.size());
  }

  size_t size() const { return starts.size() - 1; }
  StringRef operator[](size_t index) const {
    return text.slice(starts[index], starts[index + 1]);
  }

  /// Up to \p count lines from \p begin on, as their numbers in \p known.
  std::vector<uint64_t>
  number(size_t begin, size_t count,
         llvm::DenseMap<StringRef, uint32_t> &known) const {
    std::vector<uint64_t> numbers;
    for (size_t index = begin; index != std::min(begin + count, size());
         ++index)
      numbers.push_back(
          known.try_emplace((*this)[index], known.size()).first->second);
    return numbers;
  }

  void print(char sign, size_t begin, size_t end, std::string &output) const {
    for (size_t index = begin; index != end; ++index) {
      StringRef line = (*this)[index];
      output += sign;
      output += line;
      if (!line.ends_with("\n"))
        output += "\n\\ No newline at end of file\n";
    }
  }

private:
  StringRef text;
  std::vector<uint32_t> starts; ///< The last is the text's size.
};
} // namespace

/// Aligns a window of lines at a time, since the tables for a whole large text
/// would take eight times its size. The end of a window cuts its sides at
/// unrelated lines, so only the gaps in its first half are kept.
static std::vector<Gap> alignLines(const Lines &before, const Lines &after) {
  constexpr size_t usualWindow = 16384;
  std::vector<Gap> gaps;
  size_t oldAt = 0, newAt = 0;
  for (size_t window = usualWindow;;) {
    while (oldAt != before.size() && newAt != after.size() &&
           before[oldAt] == after[newAt])
      ++oldAt, ++newAt;
    bool isLast =
        oldAt + window >= before.size() && newAt + window >= after.size();
    llvm::DenseMap<StringRef, uint32_t> known;
    std::vector<uint64_t> oldNumbers = before.number(oldAt, window, known);
    std::vector<Gap> found =
        diff::alignSequences(oldNumbers, after.number(newAt, window, known));
    size_t changedLines = 0;
    for (const Gap &gap : found)
      changedLines += gap.oldEnd - gap.oldBegin + gap.newEnd - gap.newBegin;
    if (!isLast)
      std::erase_if(found, [&](const Gap &gap) {
        return std::max(gap.oldEnd, gap.newEnd) > window / 2;
      });
    // Few matches may be by chance, within a gap that is longer than the
    // window.
    if (!isLast && (found.empty() || changedLines > window / 2)) {
      window *= 2;
      continue;
    }
    for (const Gap &gap : found)
      gaps.push_back({oldAt + gap.oldBegin, oldAt + gap.oldEnd,
                      newAt + gap.newBegin, newAt + gap.newEnd});
    if (isLast)
      return gaps;
    oldAt = gaps.back().oldEnd;
    newAt = gaps.back().newEnd;
    window = usualWindow;
  }
}

static std::string formatRange(size_t begin, size_t end) {
  if (end - begin == 1)
    return std::to_string(end);
  return formatText("{},{}", begin + (begin != end), end - begin);
}

/// The old lines from \p oldEnd on are not shown as context.
static void printHunk(ArrayRef<Gap> gaps, const Lines &oldLines,
                      const Lines &newLines, size_t oldEnd,
                      std::string &output) {
  const Gap &first = gaps.front(), &last = gaps.back();
  size_t before = std::min(contextLines, first.oldBegin);
  size_t after = std::min(contextLines, oldEnd - last.oldEnd);
  output +=
      formatText("@@ -{} +{} @@\n",
                 formatRange(first.oldBegin - before, last.oldEnd + after),
                 formatRange(first.newBegin - before, last.newEnd + after));
  size_t printed = first.oldBegin - before;
  for (const Gap &gap : gaps) {
    oldLines.print(' ', std::exchange(printed, gap.oldEnd), gap.oldBegin,
                   output);
    oldLines.print('-', gap.oldBegin, gap.oldEnd, output);
    newLines.print('+', gap.newBegin, gap.newEnd, output);
  }
  oldLines.print(' ', printed, printed + after, output);
}

/// Cuts \p gaps down to about \p maxLines lines. Returns whether there were
/// more.
static bool keepFirstLines(std::vector<Gap> &gaps, size_t maxLines) {
  size_t count = 0;
  for (auto [index, gap] : llvm::enumerate(gaps)) {
    size_t removed = gap.oldEnd - gap.oldBegin,
           added = gap.newEnd - gap.newBegin;
    if (count + removed + added > maxLines) {
      size_t share = (maxLines - count) / 2 + 1;
      gap.oldEnd = gap.oldBegin + std::min(removed, share);
      gap.newEnd = gap.newBegin + std::min(added, share);
      bool hasMore =
          index + 1 != gaps.size() || std::max(removed, added) > share;
      gaps.resize(index + 1);
      return hasMore;
    }
    count += removed + added;
  }
  return false;
}

std::string diff::formatHunks(StringRef oldText, StringRef newText,
                              size_t maxLines) {
  Lines oldLines(oldText), newLines(newText);
  std::vector<Gap> gaps = alignLines(oldLines, newLines);
  bool isTruncated = keepFirstLines(gaps, maxLines);
  size_t oldEnd = isTruncated ? gaps.back().oldEnd : oldLines.size();

  std::string output;
  for (ArrayRef<Gap> rest = gaps; !rest.empty();) {
    size_t count = 1;
    while (count != rest.size() &&
           rest[count].oldBegin - rest[count - 1].oldEnd <= 2 * contextLines)
      ++count;
    printHunk(rest.take_front(count), oldLines, newLines, oldEnd, output);
    rest = rest.drop_front(count);
  }
  if (isTruncated)
    output += "(more differences follow)\n";
  return output;
}
