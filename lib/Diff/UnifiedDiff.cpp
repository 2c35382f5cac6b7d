//===- UnifiedDiff.cpp - Comparing two texts line by line -----------------===//
#include "cfgc/Diff/UnifiedDiff.h"
#include "cfgc/Basic/Format.h"

#include <vector>

using namespace cfgc;

using Lines = ArrayRef<StringRef>;

static constexpr size_t mostEdits = 1000;
static constexpr size_t contextLines = 3;

namespace {
/// A position in both texts, as the number of lines before it.
struct Point {
  size_t oldLine = 0;
  size_t newLine = 0;

  size_t progress() const { return oldLine + newLine; }
};

/// Removes or adds the line at a point.
struct LineEdit {
  Point at;
  bool isAddition;

  Point after() const {
    return {at.oldLine + !isAddition, at.newLine + isAddition};
  }
};

struct Script {
  std::vector<LineEdit> edits;
  Point end; ///< How far the edits make the texts agree.
};

/// How far one can get with some removals and additions, and the last of them.
struct Path {
  Point end;
  bool endsInAddition = false;
};
} // namespace

/// Each line keeps its line break.
static std::vector<StringRef> splitLines(StringRef text) {
  std::vector<StringRef> lines;
  while (!text.empty()) {
    lines.push_back(
        text.take_front(std::min(text.find('\n'), text.size()) + 1));
    text = text.drop_front(lines.back().size());
  }
  return lines;
}

/// Myers's algorithm. `rounds[e][a]` is the best path of e edits, of which a
/// are additions, if there is one.
static Script findShortestScript(Lines oldLines, Lines newLines) {
  const size_t goal = oldLines.size() + newLines.size();
  size_t steps = 0;
  auto skipSameLines = [&](Point point) {
    for (; point.oldLine < oldLines.size() && point.newLine < newLines.size() &&
           oldLines[point.oldLine] == newLines[point.newLine];
         ++steps)
      point = {point.oldLine + 1, point.newLine + 1};
    return point;
  };

  std::vector<std::vector<std::optional<Path>>> rounds{
      {Path{skipSameLines({})}}};
  Path best = *rounds[0][0];
  size_t bestAdditions = 0;
  while (best.end.progress() != goal && rounds.size() <= mostEdits &&
         steps <= 16 * goal + mostEdits * mostEdits) {
    std::vector<std::optional<Path>> next(rounds.size() + 1);
    for (auto [additions, path] : llvm::enumerate(rounds.back()))
      for (bool isAddition : {false, true}) {
        if (!path)
          continue;
        Point end = LineEdit{path->end, isAddition}.after();
        std::optional<Path> &known = next[additions + isAddition];
        if (end.oldLine <= oldLines.size() && end.newLine <= newLines.size() &&
            (!known || known->end.progress() < end.progress()))
          known = Path{end, isAddition};
      }
    for (auto [additions, path] : llvm::enumerate(next)) {
      if (!path)
        continue;
      path->end = skipSameLines(path->end);
      if (path->end.progress() > best.end.progress())
        std::tie(best, bestAdditions) = std::pair(*path, additions);
    }
    rounds.push_back(std::move(next));
  }

  Script script{.end = best.end};
  for (rounds.pop_back(); !rounds.empty(); rounds.pop_back()) {
    bool isAddition = best.endsInAddition;
    bestAdditions -= isAddition;
    best = rounds.back()[bestAdditions].value_or(Path());
    script.edits.push_back({best.end, isAddition});
  }
  std::ranges::reverse(script.edits);
  return script;
}

static std::string formatRange(size_t begin, size_t end) {
  if (end - begin == 1)
    return std::to_string(end);
  return formatText("{},{}", begin + (begin != end), end - begin);
}

static void appendLine(char sign, StringRef line, std::string &text) {
  text += sign;
  text += line;
  if (!line.ends_with("\n"))
    text += "\n\\ No newline at end of file\n";
}

static void appendHunk(ArrayRef<LineEdit> edits, Lines oldLines, Lines newLines,
                       std::string &text) {
  Point begin = edits.front().at;
  Point end = edits.back().after();
  size_t before = std::min(contextLines, begin.oldLine);
  size_t after = std::min(contextLines, oldLines.size() - end.oldLine);
  text += formatText("@@ -{} +{} @@\n",
                     formatRange(begin.oldLine - before, end.oldLine + after),
                     formatRange(begin.newLine - before, end.newLine + after));

  size_t line = begin.oldLine - before;
  for (const LineEdit &edit : edits) {
    while (line < edit.at.oldLine)
      appendLine(' ', oldLines[line++], text);
    if (edit.isAddition)
      appendLine('+', newLines[edit.at.newLine], text);
    else
      appendLine('-', oldLines[line++], text);
  }
  for (StringRef same : oldLines.slice(line, after))
    appendLine(' ', same, text);
}

std::string diff::formatHunks(StringRef oldText, StringRef newText) {
  std::vector<StringRef> oldLines = splitLines(oldText);
  std::vector<StringRef> newLines = splitLines(newText);
  Script script = findShortestScript(oldLines, newLines);

  std::string text;
  for (ArrayRef<LineEdit> rest = script.edits; !rest.empty();) {
    size_t count = 1;
    while (count != rest.size() &&
           rest[count].at.oldLine - rest[count - 1].after().oldLine <=
               2 * contextLines)
      ++count;
    appendHunk(rest.take_front(count),
               Lines(oldLines).take_front(script.end.oldLine), newLines, text);
    rest = rest.drop_front(count);
  }
  if (script.end.progress() != oldLines.size() + newLines.size())
    text += "(more differences follow)\n";
  return text;
}
