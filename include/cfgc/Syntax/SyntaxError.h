//===- SyntaxError.h - Putting a syntax error into words ------------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"
#include "cfgc/Syntax/Token.h"

namespace cfgc::syntax {
struct SyntaxError {
  Token previous; ///< Empty at the start of the input.
  Token found;
  TokenSet expected;
  bool isTooDeep; ///< `found` fits, but is past limits::bracketDepth.
};

/// A character that an editor or a web page puts in, and that looks like an
/// ASCII one or like nothing.
struct Confusable {
  StringRef name;                   ///< Empty if it has none in messages.
  std::optional<std::string> ascii; ///< What it stands for, if that is known.
};
/// Looks up the first character of \p text. Most have neither property.
Confusable findConfusable(StringRef text);

/// "'x'", "the end of the file", or "U+00A0 (a no-break space)".
std::string describeToken(Token token);
inline std::string describeCharacter(StringRef character) {
  return describeToken({character.data(), uint32_t(character.size()), 1});
}

/// The expected tokens that have a fixed text: "':', '{' or '['".
std::string describeLiterals(TokenSet expected, const GrammarInfo &grammar);

/// Reports "expected \p what, found ...", or the nesting limit. What is
/// missing at the end of a line is reported there, not on the next line.
DiagnosticBuilder reportExpected(StringRef what, const SyntaxError &error,
                                 const SourceBuffer &buffer,
                                 DiagnosticEngine &diags);

/// Reports \p placeholder, a `${NAME}` in \p buffer that no `-D` replaced.
void reportPlaceholder(StringRef placeholder, const SourceBuffer &buffer,
                       DiagnosticEngine &diags);

/// Reports messages that nest deeper than limits::messageDepth.
void reportTooDeep(SourceRange range, DiagnosticEngine &diags);
} // namespace cfgc::syntax
