//===- UnifiedDiff.cpp - Comparing two texts line by line -----------------===//
#include "cfgc/Diff/UnifiedDiff.h"
#include "cfgc/Basic/Format.h"
#include "cfgc/Diff/Alignment.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using diff::Gap;

static constexpr size_t contextLines = 3;

namespace {
struct Lines {
  /// \p known numbers the distinct lines of both texts.
  Lines(StringRef text, llvm::DenseMap<StringRef, uint32_t> &known) {
    for (; !text.empty(); text = text.drop_front(texts.back().size())) {
      texts.push_back(
          text.take_front(std::min(text.find('\n'), text.size()) + 1));
      numbers.push_back(
          known.try_emplace(texts.back(), known.size()).first->second);
    }
  }

  void print(char sign, size_t begin, size_t end, std::string &output) const {
    for (StringRef line : ArrayRef(texts).slice(begin, end - begin)) {
      output += sign;
      output += line;
      if (!line.ends_with("\n"))
        output += "\n\\ No newline at end of file\n";
    }
  }

  std::vector<StringRef> texts; ///< Each keeps its line break.
  std::vector<uint64_t> numbers;
};
} // namespace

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
  llvm::DenseMap<StringRef, uint32_t> known;
  Lines oldLines(oldText, known), newLines(newText, known);
  std::vector<Gap> gaps = alignSequences(oldLines.numbers, newLines.numbers);
  bool isTruncated = keepFirstLines(gaps, maxLines);
  size_t oldEnd = isTruncated ? gaps.back().oldEnd : oldLines.texts.size();

  std::string output;
  for (ArrayRef<Gap> rest = gaps; !rest.empty();) {
    size_t count = 1;
    while (count != rest.size() &&
           rest[count].oldBegin - rest[count - 1].oldEnd <= 2 * contextLines)
      ++count;
    printHunk(rest.take_front(count), oldLines, newLines, oldEnd, output);
    rest = rest.drop_front(count);
  }
  return isTruncated ? output + "(more differences follow)\n" : output;
}
