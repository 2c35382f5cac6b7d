//===- Regex.cpp - Patterns as trees --------------------------------------===//
#include "Regex.h"
#include "Engine.h"
#include "RegexGrammar.h"

#include "cfgc/Basic/SortUnique.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::acceleration;
using syntax::RegexGrammar;
using syntax::Token;

/// The code points at which membership of the class \p text can change.
static std::vector<char32_t> findPossibleChanges(StringRef text) {
  // An octal escape reaches furthest of those that are not decoded below.
  std::vector<char32_t> points(text.contains('\\') ? 0777 + 2 : 0x7F + 2);
  std::iota(points.begin(), points.end(), 0);
  auto add = [&](uint32_t point) {
    for (uint32_t change : {point, point + 1})
      if (change < label::endOfCodePoints)
        points.push_back(change);
  };
  add(0x17F);  // The long s, and
  add(0x212A); // the Kelvin sign, are cases of ASCII letters.
  while (!text.empty()) {
    uint32_t point = 0;
    if (!text.consume_front("\\x{") || text.consumeInteger(16, point))
      point = text.empty() ? 0 : takeCodePoint(text).value_or(0);
    add(point);
  }
  sortUnique(points);
  return points;
}

static CharClass probeClass(StringRef text, bool ignoresCase) {
  std::vector<char32_t> points = findPossibleChanges(text);
  std::vector<bool> isMember =
      matchEach(((ignoresCase ? "(?i)" : "") + text).str(), points);
  isMember['\n'] = false;
  CharClass changes;
  for (auto [index, point] : llvm::enumerate(points))
    if (isMember[index] != (changes.size() % 2 == 1))
      changes.push_back(point);
  return changes;
}

std::optional<Label> ClassTable::intern(StringRef text, bool ignoresCase) {
  auto [entry, isNew] = labels[ignoresCase].try_emplace(text);
  if (!isNew)
    return entry->second;
  CharClass changes = probeClass(text, /*ignoresCase=*/false);
  if (ignoresCase) {
    // The other case of a non-ASCII letter may be anywhere.
    if (!changes.empty() && changes.back() > 0x80)
      return std::nullopt;
    changes = probeClass(text, ignoresCase);
  }
  classes.push_back(std::move(changes));
  return entry->second = label::firstClass + classes.size() - 1;
}

namespace {
class RegexBuilder : public syntax::BuilderBase<RegexGrammar> {
public:
  /// The tokens lie in \p copy, and the result's texts in \p pattern.
  RegexBuilder(StringRef pattern, const char *copy, ClassTable &classes)
      : pattern(pattern), copy(copy), classes(classes) {
    open(pattern);
    sequence().reserve(pattern.size());
  }

  void token(Rule, Token token);
  void error(Rule, const syntax::SyntaxError &) { isUnderstood = false; }

  std::optional<Regex> take() {
    if (!isUnderstood)
      return std::nullopt;
    return Regex{std::move(groups[0]), mayHaveDeadEnds};
  }

private:
  std::vector<Expr> &sequence() {
    return groups.back().operands.back().operands;
  }
  void addBranch() { groups.back().operands.push_back({Expr::Sequence}); }
  void addStep(Label label, StringRef text) {
    sequence().push_back({Expr::Step, ignoresCase, text, label});
  }

  void open(StringRef text);
  void close(StringRef text);
  void setFlags(StringRef text);
  void addChar(StringRef text);
  void addClass(StringRef text);
  void repeat(unsigned min, unsigned max, StringRef text);
  void repeatByCount(StringRef text);

  StringRef pattern;
  const char *copy;
  ClassTable &classes;
  SmallVector<Expr, 4> groups; ///< The open choices.
  bool ignoresCase = false;
  bool mayHaveDeadEnds = false;
  bool isUnderstood = true;
};
} // namespace

void RegexBuilder::open(StringRef text) {
  groups.push_back({Expr::Choice, ignoresCase, text});
  addBranch();
  // Automata are built from the tree by recursion.
  if (groups.size() > limits::bracketDepth)
    isUnderstood = false;
}

void RegexBuilder::close(StringRef text) {
  Expr group = groups.pop_back_val();
  group.text = syntax::spanning(group.text, text);
  ignoresCase = group.ignoresCase;
  sequence().push_back(std::move(group));
}

/// The other flags change nothing for a whole text without LF.
void RegexBuilder::setFlags(StringRef text) {
  auto [set, cleared] = text.split('-');
  ignoresCase = (ignoresCase || set.contains('i')) && !cleared.contains('i');
}

void RegexBuilder::addChar(StringRef text) {
  if (ignoresCase && (llvm::isAlpha(text[0]) || !llvm::isASCII(text[0])))
    return addClass(text);
  StringRef rest = text;
  addStep(takeCodePoint(rest).value_or(0), text);
}

void RegexBuilder::addClass(StringRef text) {
  // In `[A-[:digit:]]` RE2 sees a range up to `[`, and ends the class earlier
  // than the grammar does.
  bool isAmbiguous =
      text.substr(text.starts_with("[^") ? 3 : 2).contains("-[:");
  std::optional<Label> label =
      isAmbiguous ? std::nullopt : classes.intern(text, ignoresCase);
  if (!label) {
    isUnderstood = false;
    return;
  }
  mayHaveDeadEnds |= classes[*label].empty();
  addStep(*label, text);
}

void RegexBuilder::repeat(unsigned min, unsigned max, StringRef text) {
  Expr &operand = sequence().back();
  Expr repetition{Expr::Repetition,
                  operand.ignoresCase,
                  syntax::spanning(operand.text, text),
                  0,
                  min,
                  max};
  repetition.operands.push_back(std::move(operand));
  operand = std::move(repetition);
}

void RegexBuilder::repeatByCount(StringRef text) {
  StringRef rest = text.drop_front();
  unsigned min = 0;
  rest.consumeInteger(10, min);
  unsigned max = min;
  if (rest.consume_front(",") && rest.consumeInteger(10, max))
    max = Expr::unbounded;
  repeat(min, max, text);
}

void RegexBuilder::token(Rule, Token token) {
  if (!isUnderstood)
    return;
  StringRef text = pattern.substr(token.begin - copy, token.size);
  switch (token.kind) {
  case Tok::Char:
    return addChar(text);
  case Tok::Punctuation:
    return addStep(text[1], text);
  case Tok::Class:
    return addClass(text);
  case Tok::Start:
  case Tok::End:
    mayHaveDeadEnds = true;
    return addStep(token.kind == Tok::Start ? label::atStart : label::atEnd,
                   text);
  case Tok::Flags:
    return setFlags(text);
  case Tok::Open:
    open(text);
    if (text.ends_with(":"))
      setFlags(text);
    return;
  case Tok::Close:
    return close(text);
  case Tok::Bar:
    return addBranch();
  case Tok::Repeat:
    return repeat(text[0] == '+', text[0] == '?' ? 1 : Expr::unbounded, text);
  case Tok::Count:
    return repeatByCount(text);
  }
}

std::optional<Regex> acceleration::parseRegex(StringRef pattern,
                                              ClassTable &classes,
                                              syntax::ParserKind parser) {
  // The lexer needs the zeros that follow a source buffer.
  llvm::SmallString<256> copy(pattern);
  copy.append(readPadding, '\0');
  RegexBuilder builder(pattern, copy.data(), classes);
  syntax::parse<RegexGrammar>(copy.substr(0, pattern.size()),
                              RegexGrammar::Rule::Regex, builder, parser);
  return builder.take();
}
