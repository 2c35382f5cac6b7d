//===- TextProtoSlips.h - Naming the cause of a text-format error ---------===//
#pragma once

#include "TextProtoGrammar.h"
#include "cfgc/Syntax/AST.h"

namespace cfgc::syntax {
/// The slow half of the text format's AST builder: all that is wrong.
class TextProtoSlips {
public:
  using Rule = TextProtoGrammar::Rule;
  using Tok = TextProtoGrammar::Tok;

  TextProtoSlips(const SourceBuffer &buffer, DiagnosticEngine &diags)
      : buffer(buffer), diags(diags) {}

  /// Reports a token that the grammar takes only in order to go on.
  void reportToken(Token token);

  /// Reports the sign of \p number, which follows a `-`.
  void reportSecondSign(Token number);

  /// Reports a rule that cannot go on. If the real fault is in \p last, the
  /// node before, marks that as an error too.
  void reportError(Rule rule, const SyntaxError &error, Node &last);

  /// Whether \p name, with its brackets, is a full name or a type URL. Reports
  /// it if not.
  bool checkBracketedName(StringRef name, SourceRange range);

  void reportTooDeep(SourceRange range);

  /// Whether a field seems to start at \p next.
  bool startsField(Token previous, Token next) const;

private:
  template <typename... Args>
  DiagnosticBuilder report(StringRef piece,
                           fmt::format_string<const Args &...> pattern,
                           const Args &...args) {
    return diags.report(buffer.rangeOf(piece), rule::Syntax, pattern, args...);
  }
  DiagnosticBuilder expect(StringRef what, const SyntaxError &error) {
    return reportExpected(what, error, buffer, diags);
  }

  /// The text from \p begin up to one of \p stops, in which nothing more will
  /// be reported.
  StringRef excuse(const char *begin, StringRef stops);

  void reportInvisible(Token token);
  void reportPlaceholders(StringRef text);
  void reportBadNumber(StringRef text);
  void reportBadString(Token token);
  bool blameValue(const SyntaxError &error, Node &last);
  void reportBadName(const SyntaxError &error, const Node &last);

  const SourceBuffer &buffer;
  DiagnosticEngine &diags;
  Token lastSlip; ///< An error that touches it is only its echo.
  const char *excusedEnd = buffer.text().begin();
  bool sawLoneCr = false;
  bool wasTooDeep = false;
};
} // namespace cfgc::syntax
