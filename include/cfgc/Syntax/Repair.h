//===- Repair.h - Parsing again once a mistake is repaired ----------------===//
#pragma once

#include "cfgc/Basic/Limits.h"
#include "cfgc/Syntax/ParseContext.h"
#include "cfgc/Syntax/Token.h"

namespace cfgc::syntax {
/// Where one parse went wrong. A builder logs the errors after which it may
/// have misread the text. A mistake whose meaning is certain needs no entry.
struct ErrorLog {
  explicit ErrorLog(DiagnosticEngine &diags) : diags(diags) {}

  /// Call it before reporting the error.
  void add(const char *position) {
    if (!count)
      sinceFirst.emplace(diags);
    if (count++ < limits::repairs)
      positions.push_back(position);
  }

  void addSkipped(StringRef text) {
    if (skipped.size() <= limits::repairs)
      skipped.push_back(text);
  }

  DiagnosticEngine &diags;
  /// The diagnostics from the first logged error on.
  std::optional<TentativeDiagnostics> sinceFirst;
  size_t count = 0;
  SmallVector<const char *> positions; ///< Where the first few errors are.
  SmallVector<StringRef> skipped;      ///< What recovery from them left unread.
  bool isBeyondRepair = false; ///< Set if the file was cut off, for example.
};

/// What the search for repairs needs to know of a language.
struct RepairableLanguage {
  GrammarInfo grammar;
  TokenKind unclosedString;

  /// Parses all of a buffer only to log its errors.
  void (*check)(const SourceBuffer &, ParseContext, ErrorLog &);

  /// As reportTemplate, for notation that only this language's files have.
  bool (*reportForeignSyntax)(const SourceBuffer &,
                              DiagnosticEngine &) = nullptr;
};

/// Calls \p parse on \p text, which runs to the end of \p buffer. If that logs
/// errors, and a missing bracket or quote or the like explains them, reports
/// that cause instead, calls \p discard and parses a repaired copy. So the
/// fields after a forgotten `}` are not reported as unknown.
void parseWithRepairs(
    SourceBuffer &buffer, StringRef text, const RepairableLanguage &language,
    ParseContext context,
    function_ref<void(const SourceBuffer &, StringRef, ErrorLog &)> parse,
    function_ref<void()> discard);
} // namespace cfgc::syntax
