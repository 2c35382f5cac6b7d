//===- Diagnostics.h - Reporting errors and warnings ----------------------===//
#pragma once

#include "cfgc/Basic/Format.h"
#include "cfgc/Basic/Rules.h"
#include "cfgc/Basic/SourceLocation.h"
#include "cfgc/Basic/Suggest.h"
#include "cfgc/Basic/Wording.h"

#include "llvm/ADT/StringMap.h"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace cfgc {
class SourceBuffer;
class SourceManager;

struct Note {
  PresumedLoc location;
  std::string message;
};

/// The edits that correct one mistake. They lie in the diagnostic's file, in
/// order, and do not overlap.
struct FixIt {
  std::vector<FileEdit> edits;
  /// Whether the author's meaning is certain. If not, the fix is a suggestion.
  bool isSafe = true;
};

struct Diagnostic {
  const Rule *rule;
  Severity severity;
  PresumedLoc location;
  std::string message;
  FixIt fix;
  std::vector<Note> notes;
  std::string details; ///< Whole lines to print as they are, such as a diff.
  SourceLoc order;     ///< Its location in the unedited input, for sorting.
  /// How many later occurrences of the same mistake it stands for. Its fix
  /// corrects those too.
  unsigned repeatCount = 0;
  /// Whether it is such an occurrence, shown because there is no error limit.
  bool isRepeat = false;
  /// Whether it is about a file that many inputs share, such as their schema.
  bool isShared = false;
};

/// The `-W` options and `--error-limit`.
struct DiagnosticOptions {
  /// What becomes of a diagnostic of \p rule that is reported with \p severity.
  Severity severityOf(const Rule &rule, Severity severity) const;

  /// By the name of a rule.
  using Flags = std::map<std::string, bool, std::less<>>;
  Flags isEnabled;
  Flags isFatal;
  /// The rules that a project makes errors, which `-w` therefore leaves alone.
  Flags isRaised;
  bool hidesWarnings = false;
  bool failsOnWarnings = false;
  /// 0 lifts this limit and the one on warnings, and shows every repeat.
  unsigned errorLimit = 20;
};

/// One edit of a fix. A range of size 0 inserts, and an empty text deletes.
struct Replacement {
  SourceRange range;
  StringRef text;
};

/// Where a diagnostic points: a range of the engine's sources, or a
/// PresumedLoc, for a whole file or another compilation's. `{}` is nowhere.
struct DiagLocation {
  DiagLocation() = default;
  DiagLocation(SourceLoc loc) : range(loc) {}
  DiagLocation(SourceRange range) : range(range) {}
  DiagLocation(PresumedLoc location) : location(std::move(location)) {}

  SourceRange range;
  std::optional<PresumedLoc> location;
};

class DiagnosticEngine;

/// Adds to the diagnostic that was just reported. When that was dropped, all
/// calls do nothing.
class DiagnosticBuilder {
public:
  /// Whether the diagnostic was kept, so that costly extras are worth making.
  explicit operator bool() const { return diagnostic; }

  template <typename... Args>
  DiagnosticBuilder note(const DiagLocation &where,
                         fmt::format_string<const Args &...> pattern,
                         const Args &...args) const {
    if (diagnostic)
      addNote(where, formatText(pattern, args...));
    return *this;
  }

  /// Gives the safe fix, whose edits are in order. It is dropped if a range is
  /// invalid or is not in the saved file.
  DiagnosticBuilder fix(ArrayRef<Replacement> edits) const;
  /// The same, for the diagnostic's own range, which must have a size.
  DiagnosticBuilder fix(StringRef text) const;

  /// As fix, where the author may have meant something else.
  DiagnosticBuilder suggestFix(ArrayRef<Replacement> edits) const;
  DiagnosticBuilder suggestFix(StringRef text) const;

  /// As fix if \p isSafe, and else as suggestFix.
  DiagnosticBuilder addFix(ArrayRef<Replacement> edits, bool isSafe) const;

  /// Ends the message with a semicolon and \p advice, unless that is empty.
  DiagnosticBuilder advise(StringRef advice) const;

  /// Adds "; did you mean ...?" unless \p name is empty, and suggests writing
  /// it over the diagnostic's range.
  DiagnosticBuilder suggest(StringRef name) const;

  /// Suggests the nearest of a range of names, if one is close. The diagnostic
  /// may point at \p written or at the field that has it as its value.
  template <typename Range>
  DiagnosticBuilder suggest(StringRef written, const Range &candidates) const {
    return wantsSuggestion()
               ? suggestInPlaceOf(written, nearestName(written, candidates))
               : *this;
  }
  DiagnosticBuilder suggestInPlaceOf(StringRef written, StringRef name) const;

  /// False once there are so many diagnostics that searching for each one's
  /// nearest name would take quadratic time.
  bool wantsSuggestion() const;

  DiagnosticBuilder details(std::string lines) const;

private:
  friend DiagnosticEngine;
  void addNote(const DiagLocation &where, std::string message) const;

  DiagnosticEngine *engine = nullptr;
  Diagnostic *diagnostic = nullptr;
  FixIt *fixIt = nullptr; ///< Set for a repeat too, which has no diagnostic.
  SourceRange range;
};

/// Collects the diagnostics of one compilation. Messages start in lower case,
/// have no full stop, and put users' text in single quotes.
class DiagnosticEngine {
public:
  DiagnosticEngine(SourceManager &sources, const DiagnosticOptions &options)
      : sourceManager(sources), options(options) {}
  /// An engine for a trial run whose diagnostics nobody reads. It counts errors
  /// and keeps as little as it can.
  explicit DiagnosticEngine(SourceManager &sources)
      : DiagnosticEngine(sources, silent) {}

  SourceManager &sources() const { return sourceManager; }

  template <typename... Args>
  DiagnosticBuilder report(const DiagLocation &where, const Rule &rule,
                           fmt::format_string<const Args &...> pattern,
                           const Args &...args) {
    return add(where, rule, rule.severity, pattern.get(),
               fmt::make_format_args(args...));
  }

  /// For a rule whose severity depends on the case.
  template <typename... Args>
  DiagnosticBuilder
  report(const DiagLocation &where, const Rule &rule, Severity severity,
         fmt::format_string<const Args &...> pattern, const Args &...args) {
    return add(where, rule, severity, pattern.get(),
               fmt::make_format_args(args...));
  }

  /// As report, for a mistake that a file tends to have many times. Those with
  /// the same message become one diagnostic, with a count and all their fixes.
  template <typename... Args>
  DiagnosticBuilder reportRecurring(SourceRange range, const Rule &rule,
                                    Severity severity,
                                    fmt::format_string<const Args &...> pattern,
                                    const Args &...args) {
    return addRecurring(range, rule, severity, formatText(pattern, args...));
  }

  /// Reports, under this engine's options, what another has found in a file
  /// that many inputs share.
  void reportShared(ArrayRef<Diagnostic> found);

  /// Drops the errors of \p rule without a word, but counts them.
  void suppress(const Rule &rule) { suppressed = &rule; }
  unsigned suppressedCount() const { return suppressions; }

  /// Whether a warning of \p rule would be shown, so is worth looking for.
  bool isEnabled(const Rule &rule) const;

  bool isLimited() const { return options.errorLimit != 0; }

  /// Makes the warnings of \p rule count as errors, unless `-W` lowers them.
  void treatAsError(const Rule &rule) { promoted.push_back(&rule); }

  /// Counts the errors after which the IR cannot be trusted. The findings of
  /// custom rules, and warnings that `-Werror` has raised, are not among them.
  unsigned errorCount() const { return counts.errors; }
  bool hasErrors() const { return counts.errors != 0; }
  /// Whether it has errors of \p rule, and none of another.
  bool hasOnlyErrorsOf(const Rule &rule) const {
    return counts.ruleOfAllErrors == &rule;
  }

  /// The rule and location of each of the first limits::tracedErrors errors,
  /// even of one that is not shown.
  using ErrorPlace = std::pair<const Rule *, SourceLoc>;
  ArrayRef<ErrorPlace> errorPlaces() const { return places; }

  /// From now on, drops whatever \p isWanted refuses.
  void setFilter(std::function<bool(const Rule &, SourceLoc)> isWanted) {
    filter = std::move(isWanted);
  }

  /// What has been reported and not yet taken.
  ArrayRef<Diagnostic> kept() const { return diagnostics; }

  /// Whether there was an error, or a warning that counts as one.
  bool hasFailed() const { return counts.failures != 0; }

  /// Moves the diagnostics out, in the order of the input.
  std::vector<Diagnostic> take();

private:
  friend DiagnosticBuilder;
  friend class TentativeDiagnostics;

  struct Checkpoint {
    size_t kept = 0;
    unsigned errors = 0;
    unsigned failures = 0;
    unsigned warnings = 0;
    size_t repeats = 0;
    const Rule *ruleOfAllErrors = nullptr;
  };
  /// Discards all that was reported since `counts` was \p checkpoint.
  void rollBack(Checkpoint checkpoint);

  DiagnosticBuilder add(const DiagLocation &where, const Rule &rule,
                        Severity severity, fmt::string_view pattern,
                        fmt::format_args args);
  DiagnosticBuilder addRecurring(SourceRange range, const Rule &rule,
                                 Severity severity, StringRef message);
  void countError(const Rule &rule, SourceLoc loc);
  void mergeRepeats();
  void noteHidden(std::vector<Diagnostic> &shown) const;
  bool isIgnoredByComment(const Rule &rule, SourceLoc loc);
  PresumedLoc resolve(const DiagLocation &where, std::string &message) const;

  static inline const DiagnosticOptions silent{.hidesWarnings = true,
                                               .errorLimit = 1};

  SourceManager &sourceManager;
  const DiagnosticOptions &options;
  std::vector<Diagnostic> diagnostics;
  struct Repeat {
    size_t first; ///< Indexes `diagnostics`.
    FixIt fix;
  };
  std::vector<Repeat> repeats;
  /// The first diagnostic with each file name and message that may recur.
  llvm::StringMap<size_t> recurring;
  Checkpoint counts;
  std::vector<ErrorPlace> places;
  std::function<bool(const Rule &, SourceLoc)> filter;
  std::vector<const Rule *> promoted;
  const Rule *suppressed = nullptr;
  unsigned suppressions = 0;

  /// The rule names that `# cfgc: ignore` comments give, by line.
  std::map<const SourceBuffer *, std::set<std::pair<unsigned, StringRef>>>
      ignored;
};

/// The diagnostics that are reported from its construction on. They are kept
/// unless discard() is called, which is the only way to withdraw a diagnostic.
class TentativeDiagnostics {
public:
  explicit TentativeDiagnostics(DiagnosticEngine &engine)
      : engine(engine), start(engine.counts) {}

  bool hasErrors() const { return engine.counts.errors != start.errors; }
  ArrayRef<Diagnostic> all() const {
    return ArrayRef(engine.diagnostics).drop_front(start.kept);
  }
  void discard() { engine.rollBack(start); }

private:
  DiagnosticEngine &engine;
  DiagnosticEngine::Checkpoint start;
};

} // namespace cfgc
