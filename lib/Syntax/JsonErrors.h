//===- JsonErrors.h - Naming the cause of a syntax error in JSON ----------===//
#pragma once

#include "JsonGrammar.h"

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
  /// Whether the key ran on to the quote of its value, as in `"name: "x"`.
  bool lacksQuoteAfterKey() const {
    return key.size && key.text().drop_back().rtrim().ends_with(":");
  }
  char closer() const { return *opener == '{' ? '}' : ']'; }

  const char *opener = nullptr; ///< The innermost open bracket, if any.
  Token last; ///< The last token but for a key; empty after an error.
  Token key;  ///< A key whose colon is still to come.
};

class JsonErrorReporter {
public:
  JsonErrorReporter(const SourceBuffer &buffer, DiagnosticEngine &diags)
      : buffer(buffer), diags(diags) {}

  /// Reports a token that the grammar has only so that parsing can go on.
  void reportSlip(Token token) const;
  /// Reports one of badJsonValues.
  void reportBadValue(Token token) const;
  void reportMissingComma(Token value) const;
  void reportTrailingComma(Token comma, char closer) const;
  /// Reports a file that ends inside brackets.
  void reportCutOff(const SyntaxError &error, const char *opener) const;
  void report(const SyntaxError &error, const JsonPosition &position) const;

private:
  template <typename... Args>
  DiagnosticBuilder reportAt(StringRef piece,
                             fmt::format_string<const Args &...> pattern,
                             const Args &...args) const {
    return diags.report(buffer.rangeOf(piece), rule::Syntax, pattern, args...);
  }
  bool reportCurlyQuoteIn(Token token) const;
  void reportUnclosedString(Token token) const;
  void reportBadNumber(StringRef text) const;
  void reportBareWord(StringRef word) const;
  void reportAfterValue(Token found, const JsonPosition &position) const;
  void reportInPlaceOfKey(const SyntaxError &error) const;

  const SourceBuffer &buffer;
  DiagnosticEngine &diags;
};

/// What stands between the quotes of a MisquotedString.
StringRef stripMisplacedQuotes(StringRef text);
} // namespace cfgc::syntax
