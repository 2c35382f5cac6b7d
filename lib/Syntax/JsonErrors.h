//===- JsonErrors.h - Naming the cause of a syntax error in JSON ----------===//
#pragma once

#include "JsonGrammar.h"
#include "cfgc/Syntax/CommonErrors.h"

namespace cfgc::syntax {
/// Meant as values, but no rule of the grammar takes them for one.
inline constexpr TokenSet badJsonValues{JsonGrammar::Tok::BareWord,
                                        JsonGrammar::Tok::BadNumber};

/// Where in its object or array the parser stands.
struct JsonPosition {
  /// Whether the last thing read was a whole value, which a comma must follow.
  bool isAfterValue() const {
    using Tok = JsonGrammar::Tok;
    return !TokenSet{Tok::Eof,   Tok::LeftBrace, Tok::LeftBracket,
                     Tok::Colon, Tok::Equals,    Tok::Comma}
                .contains(last.kind);
  }
  char closer() const { return *opener == '{' ? '}' : ']'; }

  const char *opener = nullptr; ///< The innermost open bracket, if any.
  Token last; ///< The last token but for a key; empty after an error.
  Token key;  ///< A key whose colon is still to come.
};

class JsonErrorReporter : ErrorReporter {
public:
  using ErrorReporter::ErrorReporter;

  /// Reports a token of an error production, or a hidden one.
  void reportToken(Token token);
  /// Reports one of badJsonValues.
  void reportBadValue(Token token) const;
  void reportMissingComma(Token value) const;
  void reportTrailingComma(Token comma, char closer) const;
  /// Reports a file that ends inside brackets.
  void reportCutOff(const char *opener) const;
  void reportError(const SyntaxError &error,
                   const JsonPosition &position) const;

private:
  void reportComment(StringRef comment) const;
  void reportBadNumber(StringRef text) const;
  void reportBareWord(StringRef word) const;
  void reportAfterValue(Token found, const JsonPosition &position) const;
  void reportAfterKey(const SyntaxError &error) const;
  void reportInPlaceOfKey(const SyntaxError &error) const;

  const char *strayEnd = buffer.text().begin(); ///< Of the last odd spaces.
};

/// What stands between the quotes of a MisquotedString.
StringRef stripMisplacedQuotes(StringRef text);
} // namespace cfgc::syntax
