//===- TextProtoErrors.h - Naming the cause of a text-format error --------===//
#pragma once

#include "TextProtoGrammar.h"
#include "cfgc/Syntax/AST.h"
#include "cfgc/Syntax/CommonErrors.h"
#include "cfgc/Syntax/Repair.h"

namespace cfgc::syntax {
/// Reports the syntax errors that TextProtoBuilder meets, each by its likely
/// cause and with a fix where one is evident.
class TextProtoErrors : ErrorReporter {
public:
  using Rule = TextProtoGrammar::Rule;
  using Tok = TextProtoGrammar::Tok;

  TextProtoErrors(const SourceBuffer &buffer, DiagnosticEngine &diags,
                  ErrorLog &log)
      : ErrorReporter(buffer, diags), log(log) {}

  /// Reports a token of an error production, or a hidden one.
  void reportToken(Token token);

  /// Reports \p number, which cannot follow the sign at \p minus.
  void reportBadNegation(const char *minus, Token number);

  /// Reports a rule that cannot go on. If the real mistake is in \p last, the
  /// node before, it also marks that node as an error.
  void reportError(Rule rule, const SyntaxError &error, Node &last);

  /// Whether \p name, with its brackets, is a full name or a type URL. Reports
  /// it at \p source if not.
  bool checkBracketedName(StringRef name, StringRef source);

  /// Warns if a comma seems to be missing between two strings in a list, which
  /// are given with their quotes.
  void checkJoinedInList(StringRef first, StringRef second);

  void reportTooDeep(SourceRange range);

  /// Whether a field seems to start at \p next.
  bool startsField(Token previous, Token next) const;

  /// If the last error has shown that a field's name was read as the value of
  /// the field on the line before, the start of that name.
  const char *misreadName = nullptr;

private:
  static constexpr TokenSet numbers{Tok::Decimal, Tok::Octal, Tok::Hex,
                                    Tok::Float, Tok::BadNumber};
  static constexpr TokenSet strings{Tok::AsciiString, Tok::RawString,
                                    Tok::EscapedString};
  static constexpr TokenSet separators{Tok::Comma, Tok::Semicolon};
  static constexpr TokenSet afterName{Tok::Colon,  Tok::Equals, Tok::WideColon,
                                      Tok::LBrace, Tok::LAngle, Tok::LBracket};

  /// The text from \p begin up to one of \p stops, in which further errors are
  /// suppressed.
  StringRef suppressUpTo(const char *begin, StringRef stops);
  Token tokenAfter(Token token) const {
    return lexSignificant<TextProtoGrammar>(token.end(), buffer.text().end());
  }
  Token skipBrackets(Token opener) const;
  Token skipValue(Token first) const;
  DiagnosticBuilder suggestQuotes(DiagnosticBuilder diagnostic,
                                  StringRef text) const;
  std::vector<Replacement> replaceLoneCrs(Token first) const;

  void reportUnquoted(StringRef text) const;
  void reportExpression(StringRef text) const;
  void reportComment(StringRef comment);
  void reportPlaceholders(StringRef text);
  void reportBadNumber(StringRef text);

  bool reportLeftOutValue(const SyntaxError &error, Node &last);
  bool reportMisreadValue(const SyntaxError &error, Node &last);
  bool reportForeignComment(Token token);
  bool reportListInBraces(const SyntaxError &error);
  bool reportGroupedDigits(StringRef first);
  void reportDottedName(StringRef name);
  void reportBadName(const SyntaxError &error, const Node &last);
  void reportValuesWithoutList(const SyntaxError &error, const Node &last);
  void reportAfterName(const SyntaxError &error, const Node &last);
  void reportAfterElement(const SyntaxError &error);
  void reportMissingValue(Rule rule, const SyntaxError &error,
                          const Node &last);

  ErrorLog &log;
  Token lastMistake; ///< An error that touches it is a cascading error.
  const char *suppressedEnd = buffer.text().begin();
  bool wasTooDeep = false;
};

/// As reportTemplate, for TensorFlow's `<<END` strings.
bool reportHereDocuments(const SourceBuffer &buffer, DiagnosticEngine &diags);
} // namespace cfgc::syntax
