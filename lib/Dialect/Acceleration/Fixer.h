//===- Fixer.h - The edits that correct a line of a list ------------------===//
#pragma once

#include "Acceleration.h"

namespace cfgc::dialect::acceleration {
/// Gives a diagnostic its fix. It does nothing unless the entry was written as
/// a line in an acceleration config, and so not for one from JSON or `--set`.
class Fixer {
public:
  Fixer(DiagnosticBuilder diagnostic, const Entry &entry,
        const SourceManager &sources);

  // Every offset counts from the start of the pattern.

  /// Makes `//` a `#`.
  void markAsComment();
  /// Gives the comment at \p offset a line of its own.
  void moveCommentUp(size_t offset);
  void removeWhitespace();
  void replaceDash();
  void removeLine(bool isSafe);
  void removeValue();
  void trimValueToNumber();

  /// Makes `*Int8*` into `.*Int8.*`.
  void convertGlob();
  /// Makes `a{2,3}` into `a{2}a?`.
  void expandCount();
  /// Writes `\x2c` for each comma before \p end.
  void escapeCommas(size_t end);

private:
  SourceRange rangeOf(StringRef piece) const;
  void apply(ArrayRef<Replacement> edits, bool isSafe) const;

  DiagnosticBuilder diagnostic;
  SourceLoc start; ///< Of `marker`.
  // The pieces of the saved line, which are empty if there is none.
  StringRef indent, marker, pattern, commaAndValue, lineEnd;
};
} // namespace cfgc::dialect::acceleration
