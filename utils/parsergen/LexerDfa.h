//===- LexerDfa.h - From a lexer's ATN to a minimal byte DFA --------------===//
#pragma once

#include "Grammar.h"

#include <array>
#include <bitset>
#include <map>

namespace cfgc::parsergen {
using ByteSet = std::bitset<256>;

struct LexerDfa {
  static constexpr int noState = -1;

  struct State {
    std::array<int, 256> next; ///< By byte.
    size_t token = 0;          ///< The type that it accepts; 0 for none.
    auto operator<=>(const State &) const = default;
  };

  /// For each successor of \p state, the bytes that lead to it.
  std::map<int, ByteSet> edgesOf(int state) const;

  std::vector<State> states; ///< The first is the start.
  TokenSet skipped = 0;      ///< `-> skip`
  TokenSet hidden = 0;       ///< `-> channel(HIDDEN)`
};

/// The bytes of all the edges.
ByteSet unite(const std::map<int, ByteSet> &edges);

/// Like ANTLR's lexer, the DFA prefers the longest match, then the earliest
/// rule. Every byte starts some token, and byte 0 continues none, so the zero
/// after a buffer stops the lexer without a bounds check.
LexerDfa buildLexerDfa(const Grammar &grammar);
} // namespace cfgc::parsergen
