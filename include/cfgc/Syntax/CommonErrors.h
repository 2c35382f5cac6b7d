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

protected:
  template <typename... Args>
  DiagnosticBuilder report(StringRef piece,
                           fmt::format_string<const Args &...> pattern,
                           const Args &...args) const {
    return diags.report(buffer.rangeOf(piece), rule::Syntax, pattern, args...);
  }
  /// For a habit, such as `//` comments, which a file has all over.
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

  /// Write \p separator, which is ": " or ", ", so that it touches the token
  /// before it and is followed by whitespace.
  Replacement separateAfter(Token token, StringRef separator) const;
  Replacement replaceBySeparator(Token token, StringRef separator) const;

  /// Reports `=`, or another character in the place of a colon.
  void reportWrongColon(Token token) const;

  /// Reports a character that has no place outside strings and comments, with
  /// its repetitions. Returns the text that it has dealt with.
  StringRef reportStrayCharacter(Token token) const;

  /// Reports a string that starts with a curly quote. \p string has the closing
  /// quote, if there is one.
  void reportCurlyString(StringRef string) const;

  const SourceBuffer &buffer;
  DiagnosticEngine &diags;
};
} // namespace cfgc::syntax
