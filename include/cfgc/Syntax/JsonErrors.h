//===- JsonErrors.h - Naming the cause of a syntax error in JSON ----------===//
#pragma once

#include "JsonGrammar.h"
#include "cfgc/Syntax/CommonErrors.h"

namespace cfgc::syntax {
using JsonTok = JsonGrammar::Tok;

/// The tokens that start a valid value.
inline constexpr TokenSet jsonValues{
    JsonTok::AsciiString, JsonTok::String,    JsonTok::Integer,
    JsonTok::Float,       JsonTok::True,      JsonTok::False,
    JsonTok::Null,        JsonTok::LeftBrace, JsonTok::LeftBracket};

/// The tokens that are meant as values, but that the grammar does not accept.
inline constexpr TokenSet badJsonValues{JsonTok::BareWord, JsonTok::BadNumber};

/// Where in its object or array the parser stands.
struct JsonPosition {
  /// Whether the last thing read was a whole value, which a comma must follow.
  bool isAfterValue() const {
    return !TokenSet{JsonTok::Eof,   JsonTok::LeftBrace, JsonTok::LeftBracket,
                     JsonTok::Colon, JsonTok::Equals,    JsonTok::Comma}
                .contains(last.kind);
  }
  char closer() const { return *opener == '{' ? '}' : ']'; }

  const char *opener = nullptr; ///< The innermost open bracket, if any.
  Token last; ///< The last token other than a key. An error clears it.
  Token key;  ///< A key whose colon is still to come.
};

class JsonErrorReporter : public ErrorReporter {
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
  using Tok = JsonTok;

  void reportComment(StringRef comment) const;
  void reportBadNumber(StringRef text) const;
  void reportBareWord(StringRef word) const;
  void reportAfterValue(Token found, const JsonPosition &position) const;
  void reportAfterKey(const SyntaxError &error) const;
  void reportBadKey(const SyntaxError &error) const;
};

/// The bytes that \p body, the text between two quotes, stands for. Reports a
/// bad escape, a control character or bad UTF-8, and returns nothing.
std::optional<StringRef>
decodeJsonString(StringRef body, const ErrorReporter &errors, Arena &arena);

/// What stands between the quotes of a MisquotedString.
StringRef stripMisplacedQuotes(StringRef text);
} // namespace cfgc::syntax
