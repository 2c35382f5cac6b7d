//===- Diagnostics.h - Reporting errors and warnings ----------------------===//
#pragma once

#include "cfgc/Basic/Format.h"
#include "cfgc/Basic/Rules.h"
#include "cfgc/Basic/SourceLocation.h"
#include "cfgc/Basic/Suggest.h"
#include "cfgc/Basic/Wording.h"

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace cfgc {
class SourceBuffer;
class SourceManager;

struct Note {
  Place place;
  std::string message;
};

struct Diagnostic {
  const Rule *rule;
  Severity severity;
  Place place;
  std::string message;
  std::string fix; ///< What to write in place of the range, if known.
  std::vector<Note> notes;
  std::string details; ///< Whole lines to print as they are, such as a diff.
  SourceLoc order;     ///< The place in the unedited input, for sorting.
};

/// The `-W` options and `--error-limit`.
struct DiagnosticOptions {
  std::map<const Rule *, bool> isEnabled;
  std::map<const Rule *, bool> isFatal;
  bool hidesWarnings = false;
  bool failsOnWarnings = false;
  unsigned errorLimit = 20; ///< 0 is no limit.
};

/// Where a diagnostic points: a range of the engine's sources, or a Place, for
/// a whole file or another compilation's. `{}` is nowhere.
struct Anchor {
  Anchor() = default;
  Anchor(SourceLoc loc) : range(loc) {}
  Anchor(SourceRange range) : range(range) {}
  Anchor(Place place) : place(std::move(place)) {}

  SourceRange range;
  std::optional<Place> place;
};

class DiagnosticEngine;

/// Adds to the diagnostic that was just reported. When that was dropped, all
/// calls do nothing.
class DiagnosticBuilder {
public:
  /// Whether the diagnostic was kept, so that costly extras are worth making.
  explicit operator bool() const { return diagnostic; }

  template <typename... Args>
  DiagnosticBuilder note(const Anchor &anchor,
                         fmt::format_string<const Args &...> pattern,
                         const Args &...args) const {
    if (diagnostic)
      addNote(anchor, formatText(pattern, args...));
    return *this;
  }

  /// Shows \p replacement under the range.
  DiagnosticBuilder fix(StringRef replacement) const;

  /// Adds "; did you mean ...?" unless \p name is empty. It is also the fix,
  /// if the range was given with a size.
  DiagnosticBuilder suggest(StringRef name) const;

  /// Suggests the nearest of a range of names, if one is close.
  template <typename Range>
  DiagnosticBuilder suggest(StringRef written, const Range &candidates) const {
    return wantsSuggestion() ? suggest(nearestName(written, candidates))
                             : *this;
  }

  /// False once there are so many diagnostics that searching for each one's
  /// nearest name would take quadratic time.
  bool wantsSuggestion() const;

  DiagnosticBuilder details(std::string lines) const;

private:
  friend DiagnosticEngine;
  void addNote(const Anchor &anchor, std::string message) const;

  DiagnosticEngine *engine = nullptr;
  Diagnostic *diagnostic = nullptr;
  bool hasExactRange = false;
};

/// Collects the diagnostics of one compilation. Messages start in lower case,
/// have no full stop, and put users' text in single quotes.
class DiagnosticEngine {
public:
  DiagnosticEngine(SourceManager &sources, const DiagnosticOptions &options)
      : sourceManager(sources), options(options) {}

  SourceManager &sources() const { return sourceManager; }

  template <typename... Args>
  DiagnosticBuilder report(const Anchor &anchor, const Rule &rule,
                           fmt::format_string<const Args &...> pattern,
                           const Args &...args) {
    return add(anchor, rule, rule.severity, pattern.get(),
               fmt::make_format_args(args...));
  }

  /// For a rule whose severity depends on the case.
  template <typename... Args>
  DiagnosticBuilder
  report(const Anchor &anchor, const Rule &rule, Severity severity,
         fmt::format_string<const Args &...> pattern, const Args &...args) {
    return add(anchor, rule, severity, pattern.get(),
               fmt::make_format_args(args...));
  }

  /// Whether a warning of \p rule would be shown, so is worth looking for.
  bool isEnabled(const Rule &rule) const;

  /// Makes the warnings of \p rule errors proper, whatever the options say.
  void treatAsError(const Rule &rule) { hardened.push_back(&rule); }

  /// Errors proper, after which the IR is not to be trusted.
  unsigned errorCount() const { return counts.errors; }
  bool hasErrors() const { return counts.errors != 0; }

  /// Whether there was an error, or a warning that counts as one.
  bool hasFailed() const { return counts.failures != 0; }

  /// What was reported so far, for a caller that knows more about it.
  MutableArrayRef<Diagnostic> reported() { return diagnostics; }

  struct Checkpoint {
    size_t kept = 0;
    unsigned errors = 0;
    unsigned failures = 0;
  };
  Checkpoint checkpoint() const { return counts; }

  /// Takes back all that was reported after \p checkpoint.
  void rollBack(Checkpoint checkpoint);

  /// Hands over the diagnostics, in the order of the input.
  std::vector<Diagnostic> take();

private:
  friend DiagnosticBuilder;

  DiagnosticBuilder add(const Anchor &anchor, const Rule &rule,
                        Severity severity, fmt::string_view pattern,
                        fmt::format_args args);
  Severity applyOptions(const Rule &rule, Severity severity) const;
  bool isIgnoredByComment(const Rule &rule, SourceLoc loc);
  Place resolve(const Anchor &anchor, std::string &message) const;

  SourceManager &sourceManager;
  const DiagnosticOptions &options;
  std::vector<Diagnostic> diagnostics;
  Checkpoint counts;
  std::vector<const Rule *> hardened;

  /// The rule names that `# cfgc: ignore` comments give, by line.
  std::map<const SourceBuffer *, std::set<std::pair<unsigned, StringRef>>>
      ignored;
};
} // namespace cfgc
