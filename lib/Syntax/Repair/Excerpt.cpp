//===- Excerpt.cpp - Shortening a text for the search for repairs ---------===//
//
// Each candidate repair costs a parse, which a large file cannot afford. But
// most of such a file is long runs of fields or elements with nothing wrong.
// Where two of them start alike, in the same brackets and at the same
// indentation, the parser is in the same state at both, and all from the first
// up to the second can be left out without changing what else it finds.
//
//===----------------------------------------------------------------------===//
#include "Layout.h"

using namespace cfgc;
using namespace cfgc::syntax;

/// Shorter stretches stay, so that a small file is searched whole.
static constexpr ptrdiff_t shortestStretch = 2048;

namespace {
class StretchFinder {
public:
  explicit StretchFinder(StringRef text) : text(text) {}

  /// \p token starts a line, or follows a comma or a closer.
  void visitStart(Token token, unsigned indent);
  /// Returns false if the brackets nest too deep.
  bool open(char opener, unsigned indent);
  void close(char closer, unsigned indent, bool startsLine);
  /// Ends the runs that would otherwise go on over the current token.
  void suspect() { suspectDepth = blocks.size(); }

  std::vector<Edit> stretches;

private:
  /// Items of one block that start with the same token and indentation.
  struct Run {
    const char *first = nullptr; ///< Null if there is no run.
    const char *last = nullptr;
    TokenKind kind = 0;
    unsigned indent = 0;
  };
  struct Block {
    char closer = 0;
    unsigned indent = 0; ///< That of the opener's line.
    Run run;
  };

  StringRef text;
  SmallVector<Block, 16> blocks{Block()};
  size_t suspectDepth = 0; ///< The runs of this many outer blocks have ended.
};
} // namespace

void StretchFinder::visitStart(Token token, unsigned indent) {
  for (; suspectDepth; --suspectDepth)
    if (suspectDepth <= blocks.size())
      blocks[suspectDepth - 1].run = {};
  Run &run = blocks.back().run;
  if (run.first && token.kind == run.kind && indent == run.indent) {
    run.last = token.begin;
    if (run.last - run.first < shortestStretch)
      return;
    size_t offset = run.first - text.begin();
    while (!stretches.empty() && stretches.back().offset > offset)
      stretches.pop_back();
    if (stretches.empty() || stretches.back().offset != offset)
      stretches.push_back({offset});
    stretches.back().size = run.last - run.first;
    return;
  }
  // Any other line is a part of the run's last item, unless it is indented
  // less.
  if (run.first && indent < run.indent && blocks.size() > 1 &&
      indent <= blocks.back().indent)
    suspectDepth = blocks.size() - 1;
  if (!run.first || indent < run.indent ||
      token.begin - run.last > shortestStretch)
    run = {token.begin, token.begin, token.kind, indent};
}

bool StretchFinder::open(char opener, unsigned indent) {
  // In ASCII, `)` directly follows `(`, and each other closer is two further
  // on.
  blocks.push_back({char(opener + (opener == '(' ? 1 : 2)), indent});
  return blocks.size() <= limits::bracketDepth;
}

void StretchFinder::close(char closer, unsigned indent, bool startsLine) {
  bool matches = closer == blocks.back().closer;
  if (!matches || (startsLine && indent != blocks.back().indent))
    suspect();
  if (matches)
    blocks.pop_back();
}

std::vector<Edit> syntax::findCleanStretches(StringRef text,
                                             const RepairableLanguage &language,
                                             ArrayRef<const char *> errors) {
  const GrammarInfo &grammar = language.grammar;
  StretchFinder finder(text);
  unsigned indent = 0;
  bool isAfterItem = true;
  const char *previousEnd = text.begin();
  for (Token token{text.begin()};
       !(token = grammar.lexSignificant(token.end(), text.end())).isEnd();) {
    std::optional<unsigned> column = columnIfFirstOnLine(previousEnd, token);
    indent = column.value_or(indent);
    previousEnd = token.end();
    for (; !errors.empty() && errors.front() < token.end();
         errors = errors.drop_front())
      finder.suspect();
    if (token.kind == language.unclosedString)
      finder.suspect();

    bool closes = grammar.closers.contains(token.kind);
    bool isComma = *token.begin == ',';
    if (closes)
      finder.close(*token.begin, indent, column.has_value());
    else if ((column || isAfterItem) && !isComma)
      finder.visitStart(token, indent);
    isAfterItem = closes || isComma;
    if (grammar.openers.contains(token.kind) &&
        !finder.open(*token.begin, indent))
      break;
  }
  return std::move(finder.stretches);
}
