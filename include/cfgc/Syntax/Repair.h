//===- Repair.h - Parsing again once a mistake is repaired ----------------===//
#pragma once

#include "cfgc/Basic/Limits.h"
#include "cfgc/Syntax/ParseContext.h"
#include "cfgc/Syntax/Token.h"

namespace cfgc::syntax {
/// Where one parse went wrong. A builder logs the errors after which it may
/// have misread the text; a mistake whose meaning is plain needs no entry.
struct ErrorLog {
  explicit ErrorLog(const DiagnosticEngine &diags) : diags(diags) {}

  /// Call it before reporting the error.
  void add(const char *place) {
    if (!count)
      beforeFirst = diags.checkpoint();
    if (count++ < limits::repairs)
      places.push_back(place);
  }

  void addSkipped(StringRef text) {
    if (skipped.size() <= limits::repairs)
      skipped.push_back(text);
  }

  const DiagnosticEngine &diags;
  DiagnosticEngine::Checkpoint beforeFirst;
  size_t count = 0;
  SmallVector<const char *> places; ///< Of the first few errors.
  SmallVector<StringRef> skipped;   ///< What recovery from them left unread.
  bool isBeyondRepair = false;      ///< As when the file was cut off.
};

/// What the search for repairs needs to know of a language.
struct RepairableLanguage {
  GrammarInfo grammar;
  TokenKind unclosedString;

  /// Parses all of a buffer for nothing but its errors.
  void (*check)(const SourceBuffer &, ParseContext, ErrorLog &);

  /// As reportTemplate, for notation that only this language's files have.
  bool (*reportForeignSyntax)(const SourceBuffer &, DiagnosticEngine &,
                              DiagnosticEngine::Checkpoint) = nullptr;
};

/// Calls \p parse on \p text, which runs to the end of \p buffer. If that logs
/// errors, and a missing bracket or quote or the like explains them, reports
/// this cause in their place, calls \p discard and parses a repaired copy. So
/// the fields that a forgotten `}` swallowed are not errors.
void parseWithRepairs(
    SourceBuffer &buffer, StringRef text, const RepairableLanguage &language,
    ParseContext context,
    function_ref<void(const SourceBuffer &, StringRef, ErrorLog &)> parse,
    function_ref<void()> discard);

/// Reports a string token of \p buffer that has no proper end, by its likely
/// cause.
void reportUnclosedString(Token token, const SourceBuffer &buffer,
                          DiagnosticEngine &diags);
} // namespace cfgc::syntax
