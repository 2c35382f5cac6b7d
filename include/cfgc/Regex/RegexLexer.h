//===- RegexLexer.h - The tokens of a pattern -----------------------------===//
#pragma once

#include "RegexGrammar.h"

#include "llvm/ADT/SmallString.h"

namespace cfgc::regex {
using RegexToken = syntax::RegexGrammar::Tok;

/// A copy of a pattern in the form that the lexer needs: zeros follow it, as
/// they do a source buffer, and it holds none.
class LexablePattern {
public:
  explicit LexablePattern(StringRef pattern) : pattern(pattern), copy(pattern) {
    std::ranges::replace(copy, '\0', '\1');
    copy.append(readPadding, '\0');
  }

  StringRef text() const { return copy.substr(0, pattern.size()); }

  /// The piece of the pattern itself that \p token stands for.
  StringRef originalText(syntax::Token token) const {
    return pattern.substr(token.begin - copy.data(), token.size);
  }

private:
  StringRef pattern;
  llvm::SmallString<256> copy;
};

inline void
forEachToken(StringRef pattern,
             function_ref<void(syntax::TokenKind, StringRef)> onToken) {
  LexablePattern lexable(pattern);
  StringRef text = lexable.text();
  syntax::Token token{text.begin()};
  while (!(token = syntax::RegexGrammar::lex(token.end(), text.end())).isEnd())
    onToken(token.kind, lexable.originalText(token));
}

/// In `[A-[:digit:]]` RE2 sees a range up to `[`, and ends the class earlier
/// than the grammar does. Gives what follows such a `[` in a Class token.
inline StringRef disputedPartOf(StringRef text) {
  return text.substr(text.starts_with("[^") ? 3 : 2).split("-[:").second;
}

/// The two numbers of a Count token. `{2,}` has no second.
inline std::pair<unsigned, std::optional<unsigned>>
boundsOfCount(StringRef text) {
  StringRef rest = text.drop_front();
  unsigned min = 0;
  rest.consumeInteger(10, min);
  unsigned max = min;
  if (rest.consume_front(",") && rest.consumeInteger(10, max))
    return {min, std::nullopt};
  return {min, max};
}

inline bool hasUnicodeClass(StringRef text) {
  return text.contains("\\p") || text.contains("\\P");
}
} // namespace cfgc::regex
