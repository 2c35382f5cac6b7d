//===- Token.h - Tokens, and what a grammar says about them ---------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

namespace cfgc::syntax {
/// An enumerator of some grammar's `Tok`. 0 is the end of the input.
using TokenKind = uint32_t;

struct Token {
  const char *begin = nullptr;
  uint32_t size = 0;
  TokenKind kind = 0;

  const char *end() const { return begin + size; }
  StringRef text() const { return {begin, size}; }
  bool isEnd() const { return kind == 0; }
};

/// What a lexer found. Returning two whole words instead of a Token saves up to
/// 3%, where few tokens take the fast path.
struct Match {
  const char *end;
  uint64_t kind;
};

class TokenSet {
public:
  constexpr TokenSet(std::initializer_list<TokenKind> kinds = {}) {
    for (TokenKind kind : kinds)
      bits |= uint64_t{1} << kind;
  }
  static constexpr TokenSet fromBits(uint64_t bits) {
    TokenSet set;
    set.bits = bits;
    return set;
  }

  constexpr TokenSet operator|(TokenSet other) const {
    return fromBits(bits | other.bits);
  }
  constexpr bool contains(TokenKind kind) const { return bits >> kind & 1; }
  constexpr bool intersects(TokenSet other) const { return bits & other.bits; }

private:
  uint64_t bits = 0;
};

/// A generated grammar, for code that serves them all.
struct GrammarInfo {
  ArrayRef<int32_t> lexerAtn;
  ArrayRef<int32_t> parserAtn;
  ArrayRef<StringRef> literals; ///< Each kind's quoted text, if it is fixed.

  /// The token that starts at `begin`, of any kind, in a buffer that ends at
  /// `end`.
  Token (*lex)(const char *begin, const char *end);

  /// The first token from there on that is neither skipped nor hidden.
  Token (*lexSignificant)(const char *begin, const char *end);

  TokenSet skipped; ///< `-> skip`: whitespace and comments.
  TokenSet hidden; ///< `-> channel(HIDDEN)`: mistakes that the builder reports.
  TokenSet openers;
  TokenSet closers;
};

/// The text from the start of one piece of a buffer to the end of another.
inline StringRef spanning(StringRef first, StringRef last) {
  return {first.begin(), size_t(last.end() - first.begin())};
}

/// Whether a line ends between two tokens.
inline bool areOnDifferentLines(Token first, Token second) {
  return StringRef(first.end(), second.begin - first.end())
             .find_first_of("\r\n") != StringRef::npos;
}
} // namespace cfgc::syntax
