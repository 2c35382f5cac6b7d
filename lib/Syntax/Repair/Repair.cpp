//===- Repair.cpp - Searching for the edits that explain errors -----------===//
//
// Some mistakes, such as a lost bracket or quote, change how all that follows
// is read, so the parser's errors are many and far from their cause:
//
//   1  input {
//   2    name: "a"
//   3  output {
//   4    name: "b"
//   5  }
//
// The parser fails at the end of the file, and Sema at `output`, but the cause
// is a `}` that is missing after line 2. This file finds such causes by a
// least-cost error repair. As in Burke and Fisher's method, it tries small
// edits and parses again to judge each. The search is greedy:
//
// 1. Excerpt.cpp cuts out the long stretches in which nothing is wrong.
// 2. Typos.cpp and Brackets.cpp propose edits near the errors.
// 3. Each edit is applied to the excerpt, as a Trial. Its cost is that of its
//    syntax errors, plus how far its brackets disagree with its indentation
//    (Layout.cpp). Above, a `}` after line 5 would parse too, but costs more.
// 4. The cheapest edit is kept, and the search repeats from step 2 while the
//    cost falls, within the limits of Basic/Limits.h.
//
// The edits are then mapped back to the whole text and reported, instead of the
// first parse's diagnostics, and a repaired copy is parsed.
//
//===----------------------------------------------------------------------===//
#include "Layout.h"
#include "Lines.h"
#include "cfgc/Basic/TextEdits.h"
#include "cfgc/Syntax/Encoding.h"

using namespace cfgc;
using namespace cfgc::syntax;

/// Maps \p offset of a text with \p edits to one of the text without them.
/// Returns nothing for an offset inside a replacement.
static std::optional<size_t> offsetBefore(ArrayRef<Edit> edits, size_t offset) {
  for (const Edit &edit : edits) {
    if (offset < edit.offset)
      break;
    if (offset < edit.offset + edit.replacement.size())
      return offset == edit.offset ? std::optional(offset) : std::nullopt;
    offset += edit.size - edit.replacement.size();
  }
  return offset;
}

namespace {
/// One version of the excerpt, parsed and measured.
struct Trial {
  Trial(StringRef text, const RepairableLanguage &language)
      : buffer(sources.addText("", text)), layout(buffer.text(), language) {}

  void parse(const RepairableLanguage &language) {
    Arena arena;
    language.check(buffer, {ignored, arena}, errors);
  }

  /// Of two ways to close a string, the one that leaves more tokens to the
  /// parser, and still parses, explains more.
  std::pair<size_t, size_t> cost(unsigned penalty = 0) const {
    return {errors.count * Layout::Error + layout.cost + penalty,
            layout.stringBytes};
  }

  bool hasErrorIn(StringRef piece) const {
    return llvm::any_of(errors.positions, [&](const char *position) {
      return position >= piece.begin() && position < piece.end();
    });
  }

  bool hasSkipped(size_t offset) const {
    const char *position = buffer.text().begin() + offset;
    return llvm::any_of(errors.skipped, [&](StringRef text) {
      return position >= text.begin() && position <= text.end();
    });
  }

  /// The part of its line that lies near \p offset, with the byte after it.
  StringRef surroundings(size_t offset) const {
    constexpr size_t reach = 80;
    StringRef text = buffer.text();
    size_t begin =
        offset - lastLine(text.take_front(offset).take_back(reach)).size();
    return text.slice(
        begin, offset + firstLine(text.substr(offset, reach)).size() + 1);
  }

  SourceManager sources;
  const SourceBuffer &buffer;
  Layout layout;
  DiagnosticEngine ignored{sources};
  ErrorLog errors{ignored};
};

class RepairSearch {
public:
  RepairSearch(StringRef excerpt, std::vector<Edit> omitted,
               const RepairableLanguage &language)
      : language(language), current(std::make_unique<Trial>(excerpt, language)),
        history{std::move(omitted)} {
    current->parse(language);
  }

  /// The repairs of the whole text, in the order in which they were found.
  std::vector<Repair> run();

private:
  std::optional<Repair> applyBest(ArrayRef<Repair> candidates);
  std::optional<Repair> applyNextRepair();
  std::optional<size_t> toTextOffset(size_t offset) const;
  bool moveToText(Repair &repair) const;

  const RepairableLanguage &language;
  std::unique_ptr<Trial> current;
  /// The rounds of edits that led from the whole text to `current`.
  std::vector<std::vector<Edit>> history;
  size_t bytesLeft = limits::repairSearchBytes;
};
} // namespace

/// Whether \p repair explains errors, and does not just happen to lower a cost.
static bool isCredible(const Repair &repair, const Trial &before,
                       const Trial &after) {
  const Edit &edit = repair.edit;
  switch (repair.kind) {
  case Repair::MissingCloser:
  case Repair::ExtraBracket:
    // Several of these make one error, until the last is repaired.
    return after.errors.count <= before.errors.count;
  case Repair::MissingOpener:
  case Repair::WrongBracket:
    return after.errors.count < before.errors.count &&
           !after.hasErrorIn(after.buffer.text().substr(
               edit.offset, edit.replacement.size()));
  default:
    // Unbalanced brackets are evidence in themselves, but a typo must explain
    // all that is wrong around it.
    return !after.hasErrorIn(after.surroundings(edit.offset)) &&
           !after.hasSkipped(edit.offset);
  }
}

/// Makes the cheapest result of a candidate the current text, if it is better.
std::optional<Repair> RepairSearch::applyBest(ArrayRef<Repair> candidates) {
  StringRef text = current->buffer.text();
  std::optional<Repair> best;
  std::unique_ptr<Trial> bestTrial;
  std::pair<size_t, size_t> bestCost{current->cost().first, 0};
  // Errors that lie close together propose the same repairs.
  std::set<std::tuple<size_t, size_t, StringRef>> tried;
  for (const Repair &candidate : candidates) {
    const Edit &edit = candidate.edit;
    if (!tried.emplace(edit.offset, edit.size, edit.replacement).second)
      continue;
    if (bytesLeft < text.size())
      break;
    bytesLeft -= text.size();
    auto trial =
        std::make_unique<Trial>(applySortedEdits(text, edit), language);
    // The layout alone rules out most, and errors could only add to its cost.
    if (trial->cost(candidate.penalty) >= bestCost)
      continue;
    trial->parse(language);
    if (trial->cost(candidate.penalty) >= bestCost ||
        !isCredible(candidate, *current, *trial))
      continue;
    best = candidate;
    bestCost = trial->cost(candidate.penalty);
    bestTrial = std::move(trial);
  }
  if (best) {
    history.push_back({best->edit});
    current = std::move(bestTrial);
  }
  return best;
}

/// Typos come first, since a lost quote hides brackets or uncovers false ones.
std::optional<Repair> RepairSearch::applyNextRepair() {
  std::vector<Repair> typos, brackets;
  for (const char *position : current->errors.positions)
    proposeTypoRepairs(current->buffer.text(), position, typos);
  if (std::optional<Repair> repair = applyBest(typos))
    return repair;
  proposeBracketRepairs(current->layout, current->errors.positions, brackets);
  return applyBest(brackets);
}

/// Maps an offset of the current text to one of the whole text.
std::optional<size_t> RepairSearch::toTextOffset(size_t offset) const {
  std::optional<size_t> mapped = offset;
  for (ArrayRef<Edit> edits : llvm::reverse(history))
    if (mapped)
      mapped = offsetBefore(edits, *mapped);
  return mapped;
}

/// Gives \p repair, the last one made, its offsets in the whole text. Fails if
/// it changes what an earlier repair wrote.
bool RepairSearch::moveToText(Repair &repair) const {
  Edit &edit = repair.edit;
  if (repair.concernsBracket() && !edit.replacement.empty()) {
    const Layout &layout = current->layout;
    const char *begin = layout.text.begin();
    unsigned partner =
        layout.items[layout.indexAt(begin + edit.offset)].partner;
    if (partner != Layout::none)
      repair.partner = toTextOffset(layout.items[partner].begin - begin);
  }
  for (ArrayRef<Edit> edits : llvm::drop_begin(llvm::reverse(history))) {
    size_t extent = edit.size - (edit.size != 0);
    std::optional<size_t> first = offsetBefore(edits, edit.offset);
    if (!first || offsetBefore(edits, edit.offset + extent) != *first + extent)
      return false;
    edit.offset = *first;
  }
  return true;
}

std::vector<Repair> RepairSearch::run() {
  std::vector<Repair> repairs;
  size_t useful =
      0; // Repairs after the last that removed an error are dropped.
  while (current->errors.count && repairs.size() != limits::repairs) {
    size_t errorsBefore = current->errors.count;
    std::optional<Repair> repair = applyNextRepair();
    if (!repair || !moveToText(*repair))
      break;
    repairs.push_back(*repair);
    if (current->errors.count < errorsBefore || !repair->concernsBracket())
      useful = repairs.size();
  }
  repairs.erase(repairs.begin() + useful, repairs.end());
  return repairs;
}

/// The repairs of \p text, as edits of \p buffer that are in order and do not
/// overlap.
static std::vector<Repair> findRepairs(const SourceBuffer &buffer,
                                       StringRef text,
                                       const RepairableLanguage &language,
                                       const ErrorLog &errors) {
  std::vector<Edit> omitted =
      findCleanStretches(text, language, errors.positions);
  size_t size = text.size();
  for (const Edit &edit : omitted)
    size -= edit.size;
  // With too few trials, the best of them would be a guess.
  constexpr size_t fewestTrials = 64;
  if (size > limits::repairSearchBytes / fewestTrials)
    return {};

  std::string excerpt = applySortedEdits(text, omitted);
  std::vector<Repair> repairs =
      RepairSearch(excerpt, std::move(omitted), language).run();
  llvm::stable_sort(repairs, [](const Repair &left, const Repair &right) {
    return std::pair(left.edit.offset, left.edit.size) <
           std::pair(right.edit.offset, right.edit.size);
  });
  size_t start = text.begin() - buffer.text().begin(), end = 0;
  for (Repair &repair : repairs) {
    if (repair.edit.offset < end)
      return {};
    end = repair.edit.offset + repair.edit.size;
    repair.edit.offset += start;
    if (repair.partner)
      *repair.partner += start;
  }
  return repairs;
}

static constexpr size_t lastLineBytes = 1024;

/// Whether \p repair affects only the last line of \p text, and the closing
/// brackets after that.
static bool isAtVeryEnd(const Repair &repair, StringRef text) {
  StringRef rest = text.substr(repair.edit.offset + repair.edit.size);
  if (!repair.concernsBracket())
    rest = rest.drop_front(firstLine(rest.take_front(lastLineBytes)).size());
  return rest.ltrim(" \t\r\n}]").empty();
}

static void reportRepairs(ArrayRef<Repair> repairs,
                          const ErrorReporter &errors) {
  for (const Repair &repair : repairs)
    (repair.concernsBracket() ? reportBracketRepair : reportTypoRepair)(repair,
                                                                        errors);
}

void syntax::parseWithRepairs(
    SourceBuffer &buffer, StringRef text, const RepairableLanguage &language,
    ParseContext context,
    function_ref<void(const SourceBuffer &, StringRef, ErrorLog &)> parse,
    function_ref<void()> discard) {
  DiagnosticEngine &diags = context.diags;
  TentativeDiagnostics firstParse(diags);
  Arena::Mark arenaStart = context.arena.mark();
  ErrorLog errors(diags);
  parse(buffer, text, errors);
  if (!errors.count)
    return;
  // If the file has another notation in it, that is the only error to report.
  auto reportForeignSyntax = [&](DiagnosticEngine &to) {
    return reportMergeConflict(buffer, to) ||
           (language.reportForeignSyntax &&
            language.reportForeignSyntax(buffer, to)) ||
           reportTemplate(buffer, language.grammar, to);
  };
  if (DiagnosticEngine trial(context.sources()); reportForeignSyntax(trial)) {
    firstParse.discard();
    reportForeignSyntax(diags);
    return discard();
  }

  if (errors.isBeyondRepair || context.parser == ParserKind::Antlr)
    return;
  std::vector<Repair> repairs = findRepairs(buffer, text, language, errors);
  if (repairs.empty())
    return;

  // A large file is not parsed again for the sake of its last line.
  constexpr size_t largeFile = 1 << 20;
  if (text.size() >= largeFile &&
      textFrom(text, errors.positions.front()).size() <= lastLineBytes &&
      isAtVeryEnd(repairs.front(), buffer.text())) {
    errors.sinceFirst->discard();
    return reportRepairs(repairs, {buffer, diags});
  }
  firstParse.discard();
  discard();
  context.arena.rewind(arenaStart);
  reportRepairs(repairs, {buffer, diags});
  std::vector<Edit> edits;
  for (const Repair &repair : repairs)
    edits.push_back(repair.edit);
  if (SourceBuffer *repaired =
          diags.sources().addEdited(buffer, edits, diags)) {
    ErrorLog remaining(diags);
    parse(*repaired,
          repaired->text().drop_front(buffer.text().size() - text.size()),
          remaining);
  }
}
