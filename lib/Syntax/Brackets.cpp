//===- Brackets.cpp - Recovering from unbalanced brackets -----------------===//
#include "cfgc/Syntax/Brackets.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Syntax/Encoding.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;

static constexpr StringRef openers = "{[(<";
static constexpr StringRef closers = "}])>";

/// Each mend costs a scan, and a file with more faults is beyond guessing.
static constexpr size_t mostMends = 10;

/// Which kind of pair \p bracket belongs to; 4 if it is none of \p brackets.
static size_t pairOf(char bracket, StringRef brackets) {
  return llvm::find(brackets, bracket) - brackets.begin();
}

static char closerOf(char opener) { return closers[pairOf(opener, openers)]; }

namespace {
struct Mend {
  enum Kind : uint8_t { AddCloser, ReplaceCloser, DropCloser, AddOpener };
  Kind kind;
  const char *at; ///< The bracket to change, or the byte to insert before.
  Token opener;   ///< The bracket that it concerns, if there is one.
  Token name;     ///< The word that this bracket belongs to, if there is one.
  bool isQuiet = false; ///< Another error already names the cause.

  /// The bracket that the mended text has at `at`, or 0.
  char bracket() const {
    if (kind == DropCloser)
      return 0;
    return kind == AddOpener ? '{' : closerOf(*opener.begin);
  }
  bool replaces() const { return kind == ReplaceCloser || kind == DropCloser; }
};

/// By closing bracket: how many more openers than closers the text has.
using Surplus = std::array<int, 4>;

/// Finds the first fault that is left once some mends are made.
class FaultFinder {
public:
  FaultFinder(const GrammarInfo &grammar, ArrayRef<Mend> mends,
              const Surplus &surplus)
      : grammar(grammar), mends(mends), surplus(surplus) {}

  std::optional<Mend> find(StringRef text);

private:
  struct Open {
    Mend closing;         ///< How to close it where the indentation falls back.
    unsigned indent;      ///< Of its line.
    bool hasBody = false; ///< Whether anything inside is indented under it.
    std::optional<Mend> inner; ///< An earlier suspect inside it.
  };

  int surplusOf(char closer) const { return surplus[pairOf(closer, closers)]; }
  void watchIndent(Token token);
  std::optional<Mend> visitBracket(char bracket, Token token);
  std::optional<Mend> visitCloser(char closer, Token token);
  Mend blame(const Open &open) const;

  const GrammarInfo &grammar;
  ArrayRef<Mend> mends;
  const Surplus &surplus;
  std::vector<Open> stack;
  Token previous;
  Token name;
  bool isFirstOnLine = true;
  bool isAfterLoneName = false;
  unsigned indent = 0;
  unsigned previousIndent = 0;
  std::optional<Mend> surplusSuspect; ///< Would explain one closer too many.
};
} // namespace

/// Notes where the open brackets would have closed, going by indentation.
void FaultFinder::watchIndent(Token token) {
  bool isCloser = grammar.closers.contains(token.kind);
  if (isFirstOnLine && isAfterLoneName && indent > previousIndent &&
      (llvm::isAlpha(*token.begin) || *token.begin == '"') && !surplusSuspect)
    surplusSuspect = Mend{Mend::AddOpener, previous.end(), {}, name};
  for (Open &open : llvm::reverse(stack)) {
    if (!isFirstOnLine || indent > open.indent) {
      open.hasBody = true;
      break;
    }
    if (!open.closing.at && (isCloser ? indent < open.indent : open.hasBody))
      open.closing.at = previous.end();
  }
}

/// The earliest suspect: \p open itself or a bracket inside it.
Mend FaultFinder::blame(const Open &open) const {
  Mend closing = open.closing;
  if (!closing.at)
    closing.at = previous.end();
  return open.inner && open.inner->at <= closing.at ? *open.inner : closing;
}

std::optional<Mend> FaultFinder::visitCloser(char closer, Token token) {
  if (stack.empty()) {
    if (closer == '}' && surplusSuspect && surplusOf('}') < 0)
      return surplusSuspect;
    return std::nullopt;
  }

  Open open = stack.back();
  char wanted = open.closing.bracket();
  if (closer != wanted) {
    if (surplusOf(wanted) <= 0)
      return std::nullopt; // A stray bracket, which the parser reports.
    if (surplusOf(closer) < 0)
      return Mend{Mend::ReplaceCloser, token.begin, open.closing.opener,
                  open.closing.name, open.closing.isQuiet};
    return blame(open);
  }

  stack.pop_back();
  bool isAligned = !isFirstOnLine || indent == open.indent;
  if (!isAligned && indent > open.indent && !surplusSuspect)
    surplusSuspect = Mend{Mend::DropCloser, token.begin};
  // A closer to the left of its opener was meant for an outer one.
  if (!isAligned && indent < open.indent && !stack.empty() &&
      !stack.back().inner && stack.back().closing.bracket() == wanted)
    stack.back().inner = blame(open);
  return std::nullopt;
}

std::optional<Mend> FaultFinder::visitBracket(char bracket, Token token) {
  if (llvm::is_contained(closers, bracket))
    return visitCloser(bracket, token);
  stack.push_back({{Mend::AddCloser, nullptr, token, name}, indent});
  return std::nullopt;
}

static bool isUnclosedString(StringRef text) {
  return (text[0] == '"' || text[0] == '\'') &&
         (text.size() == 1 || text.back() != text[0]);
}

std::optional<Mend> FaultFinder::find(StringRef text) {
  previous = {text.begin()};
  // A mend may stand at a blank, but the first search has none to meet.
  auto lex = mends.empty() ? grammar.lexParsed : grammar.lex;
  for (Token token = lex(text.begin(), text.end());;
       token = lex(token.end(), text.end())) {
    bool isReplaced = false;
    for (const Mend &mend : mends) {
      if (mend.at != token.begin)
        continue;
      isReplaced |= mend.replaces();
      // An opener that the file lacks has no place to be reported at.
      if (mend.kind == Mend::AddOpener)
        stack.push_back(
            {{Mend::AddCloser, nullptr, {"{", 1}, name, /*isQuiet=*/true},
             indent});
      else if (mend.bracket() && !stack.empty())
        stack.pop_back();
      isAfterLoneName = false;
    }
    if (token.isEnd() || stack.size() > limits::bracketDepth)
      break;
    if (grammar.skipped.contains(token.kind) ||
        grammar.hidden.contains(token.kind) || isReplaced)
      continue;

    const char *lineBegin = token.begin;
    while (lineBegin != previous.end() && lineBegin[-1] != '\n' &&
           lineBegin[-1] != '\r')
      --lineBegin;
    isFirstOnLine = lineBegin != previous.end() || !previous.size;
    if (isFirstOnLine)
      previousIndent = std::exchange(indent, token.begin - lineBegin);
    watchIndent(token);

    if (grammar.openers.contains(token.kind) ||
        grammar.closers.contains(token.kind)) {
      if (std::optional<Mend> mend = visitBracket(*token.begin, token))
        return mend;
    } else if (isUnclosedString(token.text())) {
      auto open = stack.rbegin();
      for (char swallowed : token.text())
        if (open != stack.rend() && swallowed == open->closing.bracket())
          (open++)->closing.isQuiet = true;
    }

    // A field directly in a list lacks the start of its message.
    if (token.text() == ":" && name.size && !stack.empty() &&
        stack.back().closing.bracket() == ']' && surplusOf('}') < 0)
      return Mend{Mend::AddOpener, name.begin, {}, name};

    // In JSON a name has quotes.
    bool isName = llvm::isAlpha(*token.begin) || *token.begin == '_' ||
                  *token.begin == '"';
    if (token.text() != ":") {
      isAfterLoneName = isName && isFirstOnLine;
      name = isName ? token : Token{};
    }
    previous = token;
  }
  if (stack.empty() || stack.size() > limits::bracketDepth)
    return std::nullopt;
  return blame(stack.back());
}

/// Whether \p rest goes on with a field or comment that is not indented. If
/// not, the bracket before it may have closed too early.
static bool isBeforeOutermostLine(StringRef rest) {
  const char *next = std::find_if_not(rest.begin(), rest.end(), llvm::isSpace);
  return next[-1] == '\n' && !llvm::is_contained(closers, *next);
}

/// Counts the brackets, and drops the front of \p text while they nest rightly.
static Surplus measure(StringRef &text, const GrammarInfo &grammar) {
  Surplus surplus{};
  const char *soundEnd = text.begin();
  bool isSound = true;
  for (Token token{text.begin()};
       !(token = grammar.findBracket(token.end(), text.end())).isEnd();) {
    size_t pair = pairOf(*token.begin, openers);
    if (pair != openers.size()) {
      ++surplus[pair];
    } else {
      isSound &= --surplus[pairOf(*token.begin, closers)] >= 0;
      if (isSound && (surplus[0] | surplus[1] | surplus[2] | surplus[3]) == 0 &&
          isBeforeOutermostLine(text.drop_front(token.end() - text.begin())))
        soundEnd = token.end();
    }
  }
  text = text.drop_front(soundEnd - text.begin());
  return surplus;
}

static std::vector<Mend> findMends(StringRef text, const GrammarInfo &grammar) {
  Surplus surplus = measure(text, grammar);
  std::vector<Mend> mends;
  while (surplus != Surplus{} && mends.size() != mostMends) {
    std::optional<Mend> mend = FaultFinder(grammar, mends, surplus).find(text);
    if (!mend)
      break;
    if (mend->replaces())
      ++surplus[pairOf(*mend->at, closers)];
    if (mend->kind == Mend::AddOpener)
      ++surplus[0];
    else if (mend->bracket())
      --surplus[pairOf(mend->bracket(), closers)];
    mends.push_back(*mend);
  }
  return mends;
}

static void report(const Mend &mend, const SourceBuffer &buffer,
                   DiagnosticEngine &diags) {
  StringRef name = mend.name.text().trim('"');
  SourceRange at(buffer.locOf(mend.at), mend.replaces());
  std::string opener = formatText("'{}'", mend.opener.text());
  opener = name.empty() ? "this " + opener
                        : formatText("the {} of '{}'", opener, name);
  switch (mend.kind) {
  case Mend::AddCloser:
    diags
        .report(buffer.rangeOf(mend.opener.text()), rule::Syntax,
                "{} is never closed; a '{}' is missing", opener, mend.bracket())
        .note(at, "going by the indentation, the '{}' belongs after this",
              mend.bracket());
    return;
  case Mend::ReplaceCloser:
    diags
        .report(at, rule::Syntax, "expected '{}', found '{}'", mend.bracket(),
                *mend.at)
        .fix(std::string(1, mend.bracket()))
        .note(buffer.rangeOf(mend.opener.text()), "to close {}", opener);
    return;
  case Mend::DropCloser:
    diags.report(at, rule::Syntax,
                 "there is one '}}' too many; going by the indentation, it is "
                 "this one");
    return;
  case Mend::AddOpener:
    diags
        .report(at, rule::Syntax, "expected '{{' {} '{}'",
                mend.at == mend.name.begin ? "before" : "after", name)
        .fix("{");
    return;
  }
}

/// Whether closers alone were forgotten, at the very end, and the one error
/// since \p start says so. Then no field was swallowed, and a second parse
/// finds nothing.
static bool isOnlyCutShort(ArrayRef<Mend> mends, const SourceBuffer &buffer,
                           DiagnosticEngine::Checkpoint start,
                           DiagnosticEngine &diags) {
  StringRef rest =
      buffer.text().drop_front(mends[0].at - buffer.text().begin());
  if (diags.checkpoint().kept != start.kept + 1 ||
      diags.errorCount() != start.errors + 1 ||
      !rest.ltrim(" \t\r\n}]").empty())
    return false;
  auto [original, offset] =
      diags.sources().decompose(buffer.locOf(rest.begin()));
  return diags.reported().back().order.offset >=
             original->start().offset + offset &&
         llvm::all_of(mends, [](const Mend &mend) {
           return mend.kind == Mend::AddCloser && !mend.isQuiet;
         });
}

static SourceBuffer *applyMends(ArrayRef<Mend> mends, SourceBuffer &buffer,
                                DiagnosticEngine &diags) {
  std::vector<Edit> edits;
  for (const Mend &mend : mends) {
    // An unclosed string would swallow a bracket on its own line.
    std::string text = mend.isQuiet ? "\n" : " ";
    if (mend.bracket())
      text += mend.bracket();
    edits.push_back(
        {size_t(mend.at - buffer.text().begin()), mend.replaces(), text});
  }
  return diags.sources().addEdited(buffer, edits, diags);
}

void syntax::parseMendingBrackets(SourceBuffer &buffer,
                                  const GrammarInfo &grammar,
                                  ParseContext context,
                                  function_ref<bool(SourceBuffer &)> parse) {
  DiagnosticEngine::Checkpoint start = context.diags.checkpoint();
  Arena::Mark arenaStart = context.arena.mark();
  if (parse(buffer) || reportMergeConflict(buffer, context.diags, start) ||
      context.parser == ParserKind::Antlr)
    return;
  std::vector<Mend> mends = findMends(buffer.text(), grammar);
  if (mends.empty())
    return;

  llvm::stable_sort(mends, [](const Mend &left, const Mend &right) {
    return std::pair(left.at, left.replaces()) <
           std::pair(right.at, right.replaces());
  });
  SourceBuffer *mended = nullptr;
  if (!isOnlyCutShort(mends, buffer, start, context.diags) &&
      !(mended = applyMends(mends, buffer, context.diags)))
    return;
  context.diags.rollBack(start);
  for (const Mend &mend : mends)
    if (!mend.isQuiet)
      report(mend, buffer, context.diags);
  if (!mended)
    return;
  context.arena.rewind(arenaStart);
  parse(*mended);
}
