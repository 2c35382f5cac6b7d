//===- Parser.h - What all generated parsers share ------------------------===//
#pragma once

// `cfgc_add_grammar` turns grammar/X.g4 into "XGrammar.h", whose struct
// XGrammar has the enumerations `Tok` and `Rule`, the lexer `lex`, `info()` and
// the parser. A language supplies a builder, which both parsers feed:
//
//   void enter(Rule);          A rule begins.
//   void token(Rule, Token);   The rule itself matched a token.
//   void exit(Rule);           The rule is complete.
//   void hidden(Token);        The lexer passed over a hidden token.
//   void error(Rule, const SyntaxError &);
//                              The rule cannot go on.
//   void abandon(Rule);        Replaces exit, out to a recovery rule.
//   bool canResume(Rule, Token previous, Token next);
//                              Whether that rule may stop skipping.
//
// The fast parser passes rules and most token kinds as constants, so a switch
// in an always-inline builder function costs nothing.
#include "cfgc/Basic/Limits.h"
#include "cfgc/Syntax/ParseContext.h"
#include "cfgc/Syntax/ReferenceParser.h"
#include "cfgc/Syntax/SyntaxError.h"

#include <bit>

// Without optimisation, or with a sanitiser, inlining makes the frames of the
// recursive rules too large for the stack.
#if defined(__OPTIMIZE__) && !LLVM_ADDRESS_SANITIZER_BUILD
#define CFGC_INLINE_RULE LLVM_ATTRIBUTE_ALWAYS_INLINE
#else
#define CFGC_INLINE_RULE
#endif

namespace cfgc::syntax {
/// Callbacks that do nothing, for a builder to hide as it needs.
template <typename Grammar> struct BuilderBase {
  using Rule = typename Grammar::Rule;
  using Tok = typename Grammar::Tok;

  void enter(Rule) {}
  void exit(Rule) {}
  void hidden(Token) {}
  void abandon(Rule) {}
  bool canResume(Rule, Token, Token) { return false; }
};

template <typename Grammar, typename Builder> class ParserBase {
  using Rule = typename Grammar::Rule;

public:
  /// \p text runs to the end of a SourceBuffer.
  ParserBase(StringRef text, Builder &builder)
      : builder(builder), begin(text.begin()), end(text.end()), next{begin} {
    advance();
    previousBegin = nullptr;
  }

protected:
  bool at(TokenSet tokens) const { return tokens.contains(next.kind); }

  /// Consumes the next token if it is one of \p Bits.
  template <Rule InRule, uint64_t Bits>
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool match() {
    constexpr TokenSet tokens = TokenSet::fromBits(Bits);
    if (!at(tokens))
      return false;
    Token token{next.begin, next.size, next.kind};
    if constexpr (std::has_single_bit(Bits))
      token.kind = std::countr_zero(Bits);
    if (tokens.intersects(Grammar::openers) &&
        Grammar::openers.contains(token.kind)) {
      if (depth == limits::bracketDepth) [[unlikely]]
        return false;
      ++depth;
    } else if (tokens.intersects(Grammar::closers) &&
               Grammar::closers.contains(token.kind) && depth) {
      --depth;
    }
    builder.token(InRule, token);
    advance();
    return true;
  }

  LLVM_ATTRIBUTE_NOINLINE bool fail(Rule rule, TokenSet expected) {
    // A second error before anything has matched only echoes the first.
    if (next.begin != lastTrouble)
      builder.error(rule,
                    {previous(), next, expected, /*isTooDeep=*/at(expected)});
    lastTrouble = next.begin;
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
  Mark mark() const { return {next.begin, depth}; }

  /// Skips the rest of a rule that began at \p mark: past the brackets that it
  /// opened, up to a closing one or a token at which the builder can resume.
  LLVM_ATTRIBUTE_NOINLINE void recover(Rule rule, Mark mark) {
    for (; !next.isEnd(); advance()) {
      if (depth <= mark.depth && next.begin != mark.begin &&
          (at(Grammar::closers) || builder.canResume(rule, previous(), next)))
        break;
      if (at(Grammar::openers))
        ++depth;
      else if (at(Grammar::closers) && depth > mark.depth)
        --depth;
    }
    depth = mark.depth;
    lastTrouble = next.begin;
  }

  Builder &builder;

private:
  LLVM_ATTRIBUTE_ALWAYS_INLINE void advance() {
    previousBegin = next.begin;
    next = Grammar::lexNext(next.end(), end);
    if (at(Grammar::skipped | Grammar::hidden)) [[unlikely]]
      skipUnparsed();
  }

  LLVM_ATTRIBUTE_NOINLINE void skipUnparsed() {
    do {
      if (at(Grammar::hidden))
        builder.hidden(next);
      next = Grammar::lexNext(next.end(), end);
    } while (at(Grammar::skipped | Grammar::hidden));
  }

  /// Only errors need it, so it is lexed again rather than kept.
  Token previous() const {
    return previousBegin ? Grammar::lex(previousBegin, end) : Token{begin};
  }

  const char *begin;
  const char *end;
  const char *previousBegin = nullptr;
  Token next;
  unsigned depth = 0;
  const char *lastTrouble = nullptr;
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

template <typename Grammar>
Token findBracket(const char *begin, const char *end) {
  constexpr TokenSet stops = Grammar::openers | Grammar::closers | TokenSet{0};
  Token token{begin};
  do
    token = Grammar::lexNext(token.end(), end);
  while (!stops.contains(token.kind));
  return token;
}

/// A CommentScanner for a grammar whose comments are tokens of \p Kind.
template <typename Grammar, TokenKind Kind>
void scanComments(StringRef text, function_ref<void(StringRef)> onComment) {
  Token token{text.begin()};
  while (
      !(token = Grammar::template lex<true>(token.end(), text.end())).isEnd())
    if (token.kind == Kind)
      onComment(token.text());
}
} // namespace cfgc::syntax
