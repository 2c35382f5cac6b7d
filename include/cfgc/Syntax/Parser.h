//===- Parser.h - What all generated parsers share ------------------------===//
#pragma once

// `cfgc_add_grammar` turns grammar/X.g4 into "XGrammar.h", whose struct
// XGrammar has the enumerations `Tok` and `Rule`, the lexer `lex`, `info()` and
// the parser. A language supplies a builder, which both parsers feed:
//
//   void enter(Rule);          A rule begins.
//   void token(Rule, Token);   The rule itself matched a token.
//   void exit(Rule);           The rule is complete.
//   void hidden(Token);        The lexer skipped a hidden token.
//   void error(Rule, const SyntaxError &);
//                              The rule cannot go on.
//   void abandon(Rule);        Replaces exit after an error, for each rule out
//                              to the innermost one that `@recover` names.
//   const char *takeResumePoint();
//                              If not null, recovery goes back there.
//   bool canResume(Rule, Token previous, Token next);
//                              Whether recovery may stop skipping at `next`.
//   void skipped(StringRef);   Recovery has skipped this text.
//
// The fast parser passes rules and most token kinds as constants, so a switch
// in an always-inline builder function costs nothing.
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/ParseContext.h"
#include "cfgc/Syntax/ReferenceParser.h"
#include "cfgc/Syntax/SyntaxError.h"

#include <bit>

// Forced inlining saves 15% to 25% on text format, and keeping the error paths
// out of line up to 5% more. Without optimisation, or with a sanitiser,
// inlining makes the frames of the recursive rules too large for the stack.
#if defined(__OPTIMIZE__) && !LLVM_ADDRESS_SANITIZER_BUILD
#define CFGC_INLINE_RULE LLVM_ATTRIBUTE_ALWAYS_INLINE
#else
#define CFGC_INLINE_RULE
#endif

namespace cfgc::syntax {
/// Callbacks that do nothing, so that a builder defines only those it needs.
template <typename Grammar> struct BuilderBase {
  using Rule = typename Grammar::Rule;
  using Tok = typename Grammar::Tok;

  void enter(Rule) {}
  void exit(Rule) {}
  void hidden(Token) {}
  void abandon(Rule) {}
  const char *takeResumePoint() { return nullptr; }
  bool canResume(Rule, Token, Token) { return false; }
  void skipped(StringRef) {}
};

/// The parser's next token. Rules keep it in a local, and so in registers.
struct Lookahead {
  Lookahead(Token token)
      : begin(token.begin), end(token.end()), kind(token.kind) {}

  Token token() const { return {begin, uint32_t(end - begin), kind}; }
  bool isIn(TokenSet tokens) const { return tokens.contains(kind); }

  const char *begin;
  const char *end;
  TokenKind kind;
};

template <typename Grammar, typename Builder> class ParserBase {
  using Rule = typename Grammar::Rule;

public:
  /// \p text runs to the end of a SourceBuffer.
  ParserBase(StringRef text, Builder &builder)
      : builder(builder), begin(text.begin()), end(text.end()),
        savedToken(lexFrom(begin)) {}

protected:
  /// Consumes \p next if it is one of \p Bits. One of \p Expected will likely
  /// follow.
  template <Rule InRule, uint64_t Bits, uint64_t Expected>
  CFGC_INLINE_RULE bool match(Lookahead &next) {
    constexpr TokenSet tokens = TokenSet::fromBits(Bits);
    if (!next.isIn(tokens))
      return false;
    if constexpr (std::has_single_bit(Bits))
      next.kind = std::countr_zero(Bits);
    if (tokens.intersects(Grammar::openers) && next.isIn(Grammar::openers)) {
      if (depth == limits::bracketDepth) [[unlikely]]
        return false;
      ++depth;
    } else if (tokens.intersects(Grammar::closers) &&
               next.isIn(Grammar::closers) && depth) {
      --depth;
    }
    builder.token(InRule, next.token());
    previousBegin = next.begin;
    if (!Grammar::template lexFastPath<Expected>(next.end, next)) [[unlikely]]
      next = lexFrom(next.begin);
    return true;
  }

  /// Calls a rule that is not inlined.
  template <auto Parse> CFGC_INLINE_RULE bool call(Lookahead &next) {
    using Parser = typename Grammar::template Parser<Builder>;
    savedToken = next.token();
    bool isComplete = (static_cast<Parser *>(this)->*Parse)();
    next = savedToken;
    return isComplete;
  }

  LLVM_ATTRIBUTE_NOINLINE bool fail(Rule rule, TokenSet expected, Token next) {
    // A second error before anything has matched is a cascading error.
    if (next.begin != lastErrorAt)
      builder.error(rule, {previous(), next, expected,
                           /*isTooDeep=*/expected.contains(next.kind)});
    lastErrorAt = next.begin;
    return abandon(rule);
  }

  LLVM_ATTRIBUTE_NOINLINE bool abandon(Rule rule) {
    builder.abandon(rule);
    return false;
  }

  struct Mark {
    const char *begin;
    unsigned depth;
  };
  Mark mark(Lookahead next) const { return {next.begin, depth}; }

  /// Skips the rest of a rule that began at \p mark: past the brackets that it
  /// opened, up to a closing one or a token at which the builder can resume.
  LLVM_ATTRIBUTE_NOINLINE Token recover(Rule rule, Mark mark, Token next) {
    if (const char *point = builder.takeResumePoint()) {
      depth = mark.depth;
      return lexFrom(point);
    }
    const char *first = next.begin;
    for (; !next.isEnd(); next = lexFrom(next.end())) {
      bool closes = Grammar::closers.contains(next.kind);
      if (depth <= mark.depth && next.begin != mark.begin &&
          (closes || builder.canResume(rule, previous(), next)))
        break;
      if (Grammar::openers.contains(next.kind))
        ++depth;
      else if (closes && depth > mark.depth)
        --depth;
      previousBegin = next.begin;
    }
    if (next.begin != first)
      builder.skipped(spanning({first, 0}, previous().text()));
    depth = mark.depth;
    lastErrorAt = next.begin;
    return next;
  }

private:
  LLVM_ATTRIBUTE_NOINLINE Token lexFrom(const char *from) {
    Token token = Grammar::lex(from, end);
    for (; Grammar::hidden.contains(token.kind);
         token = Grammar::lex(token.end(), end))
      builder.hidden(token);
    return token;
  }

  /// Only errors need it, so it is lexed again rather than kept.
  Token previous() const {
    return previousBegin ? Grammar::lex(previousBegin, end) : Token{begin};
  }

protected:
  Builder &builder;
  const char *begin;
  const char *end;
  Token savedToken; ///< The lookahead, on its way into or out of a call.

private:
  const char *previousBegin = nullptr;
  unsigned depth = 0;
  const char *lastErrorAt = nullptr;
};

/// Parses \p text, which runs to the end of a SourceBuffer, from a rule that
/// no other rule calls.
template <typename Grammar, typename Builder>
void parse(StringRef text, typename Grammar::Rule start, Builder &builder,
           ParserKind kind) {
  using Rule = typename Grammar::Rule;
  if (kind == ParserKind::Fast)
    return
        typename Grammar::template Parser<Builder>(text, builder).parse(start);
  if constexpr (hasAntlrRuntime)
    parseWithAntlr(
        Grammar::info(), text, size_t(start),
        {[&](size_t rule) { builder.enter(Rule(rule)); },
         [&](size_t rule, Token token) { builder.token(Rule(rule), token); },
         [&](size_t rule) { builder.exit(Rule(rule)); },
         [&](Token token) { builder.hidden(token); },
         [&](size_t rule, const SyntaxError &error) {
           builder.error(Rule(rule), error);
         },
         [&](size_t rule) { builder.abandon(Rule(rule)); }});
}

/// The first token from \p begin on that is neither skipped nor hidden.
template <typename Grammar>
Token lexSignificant(const char *begin, const char *end) {
  Lookahead next(Token{});
  if (Grammar::template lexFastPath<~uint64_t{0}>(begin, next))
    return next.token();
  Token token = Grammar::lex(next.begin, end);
  while (Grammar::hidden.contains(token.kind))
    token = Grammar::lex(token.end(), end);
  return token;
}

/// Calls \p visit with each token of \p text, whitespace and comments included,
/// until it returns false.
template <typename Grammar> void forEachToken(StringRef text, auto visit) {
  Token token{text.begin()};
  do
    token = Grammar::template lex<true>(token.end(), text.end());
  while (!token.isEnd() && visit(token));
}

/// A CommentScanner for a grammar whose comments are tokens of \p Kind.
template <typename Grammar, TokenKind Kind>
void scanComments(StringRef text, function_ref<void(StringRef)> onComment) {
  text.consume_front(byteOrderMark);
  forEachToken<Grammar>(text, [&](Token token) {
    if (token.kind == Kind)
      onComment(token.text());
    return true;
  });
}

/// Calls back with each string of \p text, quotes included.
template <typename Grammar>
void scanStrings(StringRef text, function_ref<void(StringRef)> onString) {
  forEachToken<Grammar>(text, [&](Token token) {
    if (*token.begin == '"' || *token.begin == '\'')
      onString(token.text());
    return true;
  });
}
} // namespace cfgc::syntax
