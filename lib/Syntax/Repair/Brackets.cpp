//===- Brackets.cpp - Repairs for brackets that do not balance ------------===//
//
// A parser notices a missing bracket late, often at the end of the file, but
// the indentation shows where it was meant to be:
//
//   1  step {
//   2    size {
//   3      width: 1
//   4    batch: 8
//   5  }
//
// As written, line 4 falls back to the level of `size` while that is open, the
// `}` of line 5 is not below `size`, and `step` is never closed. These are the
// suspects of the text's Layout. There is one `{` too many, so this file
// proposes a `}` in the gaps around each suspect. Repair.cpp then tries them.
// After line 5 it would make the text parse, but leave the first two suspects;
// after line 3 it removes all three, and so that is the repair.
//
// A candidate is written as a person would write it, because the same edit is
// measured, parsed and published as the fix.
//
//===----------------------------------------------------------------------===//
#include "Layout.h"
#include "Lines.h"

#include "llvm/ADT/SetVector.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Item = Layout::Item;
using llvm::Twine;

namespace {
/// The penalty of a bracket's position, by how unlikely it is.
enum BracketPenalty : unsigned {
  AtTrace,   ///< The whitespace that was around the bracket is still there.
  AtLineEnd, ///< It ends a line, or starts one.
  WithinLine,
  WithComma = 2, ///< Added for a comma that was lost with the bracket.
  Removal = 6    ///< More brackets are forgotten than written in excess.
};

/// Proposes repairs at one item and in the gap before it.
class BracketProposer {
public:
  BracketProposer(const Layout &layout, unsigned index,
                  std::vector<Repair> &repairs)
      : layout(layout), text(layout.text), index(index),
        previous(index ? layout.items[index - 1] : Item{{text.begin()}}),
        next(layout.items[index]),
        gap(previous.end(), next.begin - previous.end()), repairs(repairs) {}

  void insertCloser();
  void insertOpener(char opener);
  void changeBracket();

private:
  void insert(Repair::Kind kind, const char *position, const Twine &inserted,
              unsigned penalty) {
    repairs.emplace_back(kind, text, StringRef(position, 0), inserted.str(),
                         penalty);
  }
  void insertCloserOnLine(const Item &opener, StringRef closer);
  void insertCloserBelow(const Item &opener, StringRef closer);
  const char *findEmptiedLine(StringRef indentation) const;

  const Layout &layout;
  StringRef text;
  unsigned index;
  Item previous, next;
  StringRef gap;
  std::vector<Repair> &repairs;
};
} // namespace

/// The end of a line of the gap that holds \p indentation alone, or null.
const char *BracketProposer::findEmptiedLine(StringRef indentation) const {
  SmallVector<StringRef> lines;
  gap.split(lines, '\n');
  for (size_t i = 1; i + 1 < lines.size(); ++i)
    if (StringRef line = lines[i].rtrim('\r'); line == indentation)
      return line.end();
  return nullptr;
}

void BracketProposer::insertCloserOnLine(const Item &opener, StringRef closer) {
  bool endsLine = next.startsLine || next.isEnd();
  bool isPadded = *opener.end() == ' ' && previous.begin != opener.begin;
  if (isPadded && gap.starts_with(" ") &&
      (gap.starts_with("  ") || isLineBreak(gap.begin()[1]) ||
       (next.text() == "," && gap.size() == 1)))
    return insert(Repair::MissingCloser, gap.begin() + 1, closer, AtTrace);
  insert(Repair::MissingCloser, gap.begin(), (isPadded ? " " : "") + closer,
         endsLine ? AtLineEnd : WithinLine);
}

void BracketProposer::insertCloserBelow(const Item &opener, StringRef closer) {
  StringRef indentation = indentationAt(text, opener.begin);
  // The line may start with what is left of `},` or `}]`.
  if (next.startsLine && (next.text() == "," || next.closes) &&
      next.indent - opener.indent <= 1 &&
      (!next.closes ||
       (opener.enclosing != Layout::none &&
        !areOnDifferentLines(layout.items[opener.enclosing], opener))))
    return insert(Repair::MissingCloser,
                  next.begin - (next.indent - opener.indent), closer, AtTrace);
  const char *emptied = findEmptiedLine(indentation);
  if (emptied && !indentation.empty())
    return insert(Repair::MissingCloser, emptied, closer, AtTrace);

  // The comments that are indented like the body stay in it.
  const char *position = firstLine(gap).end();
  for (StringRef line : llvm::drop_begin(llvm::split(gap, '\n'))) {
    if (line.trim().empty())
      continue;
    if (line.take_while(isSpaceOrTab).size() <= indentation.size())
      break;
    position = firstLine(line).end();
  }
  insert(Repair::MissingCloser, position,
         lineEndingAt(text, position) + indentation + closer,
         emptied ? AtTrace : AtLineEnd + (previous.begin == opener.begin));
}

void BracketProposer::insertCloser() {
  if (next.enclosing == Layout::none)
    return;
  const Item &opener = layout.items[next.enclosing];
  size_t pair = pairOf(*opener.begin);
  if (layout.surplus[pair] <= 0)
    return;
  bool endsLine = next.startsLine || next.isEnd() ||
                  (next.text() == "," && layout.items[index + 1].startsLine);
  // A body that starts below its opener ends above its closer, unless the
  // closer joins another one, as in `}]`.
  const Item &first = layout.items[next.enclosing + 1];
  bool joinsCloser = previous.closes && previous.startsLine &&
                     previous.indent == opener.indent &&
                     previous.partner == next.enclosing + 1 &&
                     !first.startsLine;
  bool isLongMessage = *opener.begin != '[' && previous.begin != opener.begin &&
                       !previous.closes &&
                       areOnDifferentLines(opener, previous);
  bool goesBelow =
      endsLine && !joinsCloser && (first.startsLine || isLongMessage);
  if (goesBelow)
    insertCloserBelow(opener, closingBrackets.substr(pair, 1));
  else
    insertCloserOnLine(opener, closingBrackets.substr(pair, 1));

  if (next.startsLine && !next.isEnd() && !next.closes && next.text() != ",") {
    repairs.push_back(repairs.back());
    repairs.back().edit.replacement += ',';
    repairs.back().penalty += WithComma;
  }
}

void BracketProposer::insertOpener(char opener) {
  auto add = [&](const char *position, const Twine &inserted,
                 unsigned penalty) {
    insert(Repair::MissingOpener, position, inserted, penalty);
  };
  // In `name: ]`, it is the value that is missing.
  if (opener == '[' && next.closes)
    return;
  StringRef bracket(&opener, 1);
  StringRef padding = opener == '{' && *next.begin != '"' ? " " : "";
  if (!next.startsLine) {
    if (gap.starts_with("  "))
      return add(gap.begin() + 1, bracket, AtTrace);
    return add(next.begin, bracket + padding, WithinLine);
  }

  // It may end the line before, start the next one, or stand between them.
  if (index && gap.starts_with(" ") && isLineBreak(gap.begin()[1]))
    add(gap.begin() + 1, bracket, AtTrace);
  else if (index)
    add(gap.begin(), (previous.opens ? "" : " ") + bracket, AtLineEnd);

  if (next.indent % 2)
    add(next.begin - 1, bracket, AtTrace);
  else
    add(next.begin, bracket + padding, WithinLine);

  const Item *closer =
      llvm::find_if(ArrayRef(layout.items).drop_front(index), [&](Item item) {
        return item.isEnd() || item.indent < next.indent;
      });
  StringRef indentation = indentationAt(text, closer->begin);
  if (const char *emptied = findEmptiedLine(indentation);
      emptied && !indentation.empty())
    add(emptied, bracket, AtTrace);
  else
    add(lastLine(textBefore(text, next.begin)).begin(),
        indentation + bracket + lineEndingAt(text, next.begin), AtLineEnd);
}

void BracketProposer::changeBracket() {
  if (!next.opens && !next.closes)
    return;
  int sign = next.opens ? 1 : -1;
  if (sign * layout.surplus[pairOf(*next.begin)] <= 0)
    return;
  StringRef others = next.opens ? openingBrackets : closingBrackets;
  for (auto [pair, other] : llvm::enumerate(others))
    if (sign * layout.surplus[pair] < 0)
      repairs.emplace_back(Repair::WrongBracket, text, next.text(),
                           std::string(1, other));

  // An opener is only taken for an extra one if it is doubled, and a closer
  // within a word, as in `a>b`, is not a bracket at all.
  if (next.opens ? previous.kind != next.kind
                 : gap.empty() && isWordByte(*next.end()))
    return;
  repairs.emplace_back(Repair::ExtraBracket, text,
                       withItsLine(text, next.text()), "", Removal);
}

/// Adds the items from the start of the line before \p suspect to that of the
/// next line, and the openers of the closers among them.
static void addNeighborhood(const Layout &layout, unsigned suspect,
                            llvm::SetVector<unsigned> &nearby) {
  constexpr unsigned reach = 24; // Items on either side, for long lines.
  auto add = [&](unsigned index) {
    nearby.insert(index);
    if (const Item &item = layout.items[index]; item.partner < index)
      nearby.insert(item.partner);
    return layout.items[index].startsLine;
  };
  unsigned lineStarts = 0;
  for (unsigned back = 0; back <= std::min(suspect, reach) && lineStarts != 2;
       ++back)
    lineStarts += add(suspect - back);
  size_t end = std::min<size_t>(layout.items.size(), suspect + reach);
  for (unsigned index = suspect + 1; index < end; ++index)
    if (add(index))
      break;
}

/// Proposes to swap the brackets of `[{ ]}` and `{[ }]`, which are as many as
/// they should be.
static void proposeUncrossing(const Layout &layout,
                              std::vector<Repair> &repairs) {
  for (unsigned suspect : layout.suspects) {
    const Item &closer = layout.items[suspect];
    if (!closer.closes || closer.enclosing == Layout::none ||
        pairOf(*closer.begin) == pairOf(*layout.items[closer.enclosing].begin))
      continue;
    if (closingBrackets.contains(*closer.end()))
      proposeSwap(layout.text, closer.begin, repairs);
    if (const char *opener = layout.items[closer.enclosing].begin;
        opener != layout.text.begin() && openingBrackets.contains(opener[-1]))
      proposeSwap(layout.text, opener - 1, repairs);
    return;
  }
}

void syntax::proposeBracketRepairs(const Layout &layout,
                                   ArrayRef<const char *> errors,
                                   std::vector<Repair> &repairs) {
  if (llvm::all_of(layout.surplus, [](int surplus) { return surplus == 0; }))
    return proposeUncrossing(layout, repairs);
  std::vector<unsigned> suspects = layout.suspects;
  for (const char *error : errors)
    suspects.push_back(layout.indexAt(error));
  int64_t firstError = layout.indexAt(errors.front());
  llvm::stable_sort(suspects, [&](unsigned left, unsigned right) {
    return std::abs(left - firstError) < std::abs(right - firstError);
  });

  // More than these could not be tried anyway.
  constexpr size_t maxItems = 2000;
  llvm::SetVector<unsigned> nearby;
  for (unsigned suspect : suspects)
    if (nearby.size() < maxItems)
      addNeighborhood(layout, suspect, nearby);
  for (unsigned index : nearby) {
    BracketProposer proposer(layout, index, repairs);
    proposer.insertCloser();
    proposer.changeBracket();
    for (auto [pair, opener] : llvm::enumerate(openingBrackets))
      if (layout.surplus[pair] < 0)
        proposer.insertOpener(opener);
  }
}

/// The name that ends \p text, ignoring a colon and any quotes. It may be
/// empty.
static StringRef nameAtEnd(StringRef text) {
  text = text.rtrim();
  if (text.consume_back(":"))
    text = text.rtrim().rtrim('"');
  StringRef name = text.take_back(
      llvm::find_if_not(llvm::reverse(text), isWordByte) - text.rbegin());
  // The line before may end in a comment.
  StringRef line = lastLine(text);
  return isIdentifier(name) && !line.contains('#') && !line.contains("//")
             ? name
             : "";
}

void syntax::reportBracketRepair(const Repair &repair,
                                 const ErrorReporter &errors) {
  StringRef text = errors.buffer.text();
  StringRef replaced = text.substr(repair.edit.offset, repair.edit.size);
  StringRef bracket = StringRef(repair.edit.replacement).ltrim().take_front();
  auto report = [&](StringRef piece, StringRef message) {
    DiagnosticBuilder diagnostic =
        errors.report(piece, "{}", message)
            .suggestFix(errors.replace(replaced, repair.edit.replacement));
    if (repair.partner) {
      StringRef partner = text.substr(*repair.partner, 1);
      diagnostic.note(errors.buffer.rangeOf(partner), "to match this '{}'",
                      partner);
    }
  };
  auto expectedFor = [&](StringRef relation, size_t opener) {
    StringRef name = nameAtEnd(text.take_front(opener));
    return name.empty()
               ? formatText("expected '{}'", bracket)
               : formatText("expected '{}' {} '{}'", bracket, relation, name);
  };

  if (repair.kind == Repair::MissingCloser)
    report(replaced, expectedFor("to close", repair.partner.value_or(0)));
  else if (repair.kind == Repair::MissingOpener)
    report(replaced, expectedFor("after", repair.edit.offset));
  else if (repair.kind == Repair::WrongBracket)
    report(replaced,
           formatText("expected '{}', found '{}'", bracket, replaced));
  else
    report(replaced.trim(),
           formatText("there is one '{}' too many", replaced.trim()));
}
