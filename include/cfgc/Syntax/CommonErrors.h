//===- CommonErrors.h - Mistakes that every language has ------------------===//
#pragma once

#include "cfgc/Syntax/SyntaxError.h"

namespace cfgc::syntax {
inline constexpr size_t curlyQuoteSize = 3;

/// Whether \p text is one typographic quote, single or double.
bool isCurlyQuote(StringRef text);

/// Whether \p token starts with a character that looks like a space, or like
/// nothing at all.
bool standsForWhitespace(Token token);

/// \p text with each single backslash doubled, as a path or a pattern needs.
/// An escaped quote stays one.
std::string doubleBackslashes(StringRef text);

/// Reports syntax errors at pieces of one buffer, and writes their fixes.
class ErrorReporter {
public:
  ErrorReporter(const SourceBuffer &buffer, DiagnosticEngine &diags)
      : buffer(buffer), diags(diags) {}

  template <typename... Args>
  DiagnosticBuilder report(StringRef piece,
                           fmt::format_string<const Args &...> pattern,
                           const Args &...args) const {
    return diags.report(buffer.rangeOf(piece), rule::Syntax, pattern, args...);
  }
  /// For a mistake that a file tends to repeat, such as `//` comments.
  template <typename... Args>
  DiagnosticBuilder reportRecurring(StringRef piece,
                                    fmt::format_string<const Args &...> pattern,
                                    const Args &...args) const {
    return diags.reportRecurring(buffer.rangeOf(piece), rule::Syntax,
                                 Severity::Error, pattern, args...);
  }
  DiagnosticBuilder expect(StringRef what, const SyntaxError &error) const {
    return reportExpected(what, error, buffer, diags);
  }

  Replacement replace(StringRef piece, StringRef text) const {
    return {buffer.rangeOf(piece), text};
  }
  Replacement remove(StringRef piece) const { return replace(piece, ""); }
  Replacement insertBefore(StringRef piece, StringRef text) const {
    return replace(piece.take_front(0), text);
  }
  Replacement insertAfter(StringRef piece, StringRef text) const {
    return replace(piece.take_back(0), text);
  }

  /// These write \p separator, which is ": " or ", ", so that it touches the
  /// token before it and is followed by whitespace.
  Replacement separateAfter(Token token, StringRef separator) const;
  Replacement replaceBySeparator(Token token, StringRef separator) const;

  /// Reports `=`, or another character where a colon belongs.
  void reportWrongColon(Token token) const;

  /// Reports a character that is invalid outside strings and comments. One
  /// error covers a run of the same character. Returns the end of that run.
  const char *reportStrayCharacter(Token token);

  /// Reports the first line of the file that ends in a CR without an LF.
  DiagnosticBuilder reportLoneCr(Token token, StringRef message);

  /// Reports a string that starts with a curly quote. \p string has the closing
  /// quote, if there is one.
  void reportCurlyString(StringRef string) const;

  /// Reports a string token that has no proper end, by its likely cause.
  void reportUnclosedString(Token token) const;

  const SourceBuffer &buffer;
  DiagnosticEngine &diags;

private:
  const char *strayEnd = buffer.text().begin();
  bool sawLoneCr = false;
};
} // namespace cfgc::syntax
