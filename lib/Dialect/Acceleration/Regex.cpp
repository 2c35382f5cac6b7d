//===- Regex.cpp - Patterns as trees --------------------------------------===//
#include "Regex.h"
#include "cfgc/Regex/Engine.h"
#include "cfgc/Regex/RegexLexer.h"

#include "cfgc/Basic/Sort.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace cfgc;
using namespace cfgc::regex;
using namespace cfgc::dialect;
using namespace cfgc::dialect::acceleration;
using syntax::RegexGrammar;
using syntax::Token;

/// The code points at which membership of the class \p text can change.
static std::vector<char32_t> findPossibleChanges(StringRef text) {
  // Of the escapes that are not decoded below, an octal one has the highest
  // values.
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

static CharClass probeClass(StringRef text, bool ignoresCase, Budget &budget) {
  CompiledPattern compiled(((ignoresCase ? "(?i)" : "") + text).str(), budget);
  CharClass changes;
  for (char32_t point : findPossibleChanges(text)) {
    char bytes[4];
    StringRef character(bytes, writeCodePoint(point, bytes) - bytes);
    bool isMember = point != '\n' && compiled.matchesWhole(character, budget);
    if (isMember != (changes.size() % 2 == 1))
      changes.push_back(point);
  }
  return changes;
}

ClassTable::Entry ClassTable::intern(StringRef text, bool ignoresCase) {
  if (auto known = entries[ignoresCase].find(text);
      known != entries[ignoresCase].end())
    return known->second;
  CharClass changes = probeClass(text, /*ignoresCase=*/false, budget);
  // The other case of a non-ASCII letter may be anywhere.
  bool hasFarCases = ignoresCase && !changes.empty() && changes.back() > 0x80;
  bool isExact = !hasUnicodeClass(text) && !hasFarCases;
  if (ignoresCase)
    changes = probeClass(text, ignoresCase, budget);
  Entry entry{Label(label::firstClass + classes.size()),
              isExact ? Precision::Exact : Precision::ExactOnAscii};
  // An answer that the budget cut short must not be found again.
  if (budget.isSpent())
    entry.precision = Precision::Loose;
  else
    entries[ignoresCase][text] = entry;
  classes.push_back(std::move(changes));
  return entry;
}

namespace {
class RegexBuilder : public syntax::BuilderBase<RegexGrammar> {
public:
  RegexBuilder(StringRef pattern, const LexablePattern &lexable,
               ClassTable &classes)
      : lexable(lexable), classes(classes) {
    open(pattern);
    sequence().reserve(pattern.size());
  }

  void token(Rule, Token token);
  void error(Rule, const syntax::SyntaxError &) { isUnderstood = false; }

  std::optional<Regex> take() {
    if (!isUnderstood)
      return std::nullopt;
    return Regex{std::move(groups[0]), mayHaveDeadEnds, precision};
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
  void addQuote(StringRef text);
  void addClass(StringRef text);
  void repeat(unsigned min, unsigned max, StringRef text);

  const LexablePattern &lexable;
  ClassTable &classes;
  SmallVector<Expr, 4> groups; ///< The open choices.
  bool ignoresCase = false;
  bool mayHaveDeadEnds = false;
  Precision precision = Precision::Exact;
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

void RegexBuilder::addQuote(StringRef text) {
  text.consume_back("\\E");
  StringRef rest = text.drop_front(2);
  // A repetition behind an empty quote would go to what comes before that.
  isUnderstood = !rest.empty();
  while (!rest.empty()) {
    StringRef character = rest;
    takeCodePoint(rest);
    addChar(character.drop_back(rest.size()));
  }
}

void RegexBuilder::addClass(StringRef text) {
  if (!disputedPartOf(text).empty()) {
    isUnderstood = false;
    return;
  }
  ClassTable::Entry entry = classes.intern(text, ignoresCase);
  precision = std::max(precision, entry.precision);
  mayHaveDeadEnds |= classes[entry.label].empty();
  addStep(entry.label, text);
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

void RegexBuilder::token(Rule, Token token) {
  if (!isUnderstood)
    return;
  StringRef text = lexable.originalText(token);
  switch (token.kind) {
  case Tok::Char:
    return addChar(text);
  case Tok::Punctuation:
    return addStep(text[1], text);
  case Tok::Quote:
    return addQuote(text);
  case Tok::Boundary:
    precision = Precision::Loose;
    return addStep(label::nothing, text);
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
    auto [min, max] = boundsOfCount(text);
    return repeat(min, max.value_or(Expr::unbounded), text);
  }
}

/// How many parts \p expr has once its counts are written out.
static size_t expandedSizeOf(const Expr &expr) {
  size_t size = 1;
  for (const Expr &operand : expr.operands)
    size += expandedSizeOf(operand);
  return size *
         std::max({1U, expr.min, expr.max == Expr::unbounded ? 0 : expr.max});
}

Regex acceleration::parseRegex(StringRef pattern, ClassTable &classes,
                               syntax::ParserKind parser) {
  LexablePattern lexable(pattern);
  RegexBuilder builder(pattern, lexable, classes);
  syntax::parse<RegexGrammar>(lexable.text(), RegexGrammar::Rule::Regex,
                              builder, parser);
  // RE2 may have simplified what would fill the memory here.
  constexpr size_t largestTree = 2'000'000;
  if (std::optional<Regex> regex = builder.take();
      regex && expandedSizeOf(regex->root) <= largestTree)
    return std::move(*regex);
  Regex anything = parseRegex(".*", classes, parser);
  anything.precision = Precision::Loose;
  return anything;
}
