//===- Candidates.h - The repairs that the search chooses from ------------===//
#pragma once

#include "cfgc/Syntax/CommonErrors.h"
#include "cfgc/Syntax/Repair.h"

namespace cfgc::syntax {
/// One edit that would undo one mistake.
struct Repair {
  enum Kind : uint8_t {
    MissingCloser,
    MissingOpener,
    ExtraBracket,
    WrongBracket,
    MissingOpeningQuote,
    MissingClosingQuote,
    CurlyClosingQuote,
    OtherClosingQuote,
    DoubledQuote,
    EscapedClosingQuote,
    UnescapedQuotes,
    LineBreakInString,
    SwappedCharacters
  };

  /// Replaces \p piece of \p text, and so inserts if that is empty.
  Repair(Kind kind, StringRef text, StringRef piece, std::string replacement,
         unsigned penalty = 0)
      : kind(kind), edit{size_t(piece.begin() - text.begin()), piece.size(),
                         std::move(replacement)},
        penalty(penalty) {}

  bool concernsBracket() const { return kind <= WrongBracket; }

  Kind kind;
  Edit edit;
  unsigned penalty; ///< How unlikely it is, in the units of Layout::cost.
  /// If it inserts a bracket, the offset of the one that matches it.
  std::optional<size_t> partner;
};

/// Adds the repairs of quotes and of swapped characters that may explain an
/// error at \p position of \p text.
void proposeTypoRepairs(StringRef text, const char *position,
                        std::vector<Repair> &repairs);

/// Adds a swap of the two bytes at \p pair, as an edit of the words around
/// them.
void proposeSwap(StringRef text, const char *pair,
                 std::vector<Repair> &repairs);

/// Each reports a repair as an error with a fix.
void reportBracketRepair(const Repair &repair, const ErrorReporter &errors);
void reportTypoRepair(const Repair &repair, const ErrorReporter &errors);

/// The deletions that shorten \p text, which runs to the end of a buffer, to
/// the parts in which the cause of \p errors can lie.
std::vector<Edit> findCleanStretches(StringRef text,
                                     const RepairableLanguage &language,
                                     ArrayRef<const char *> errors);
} // namespace cfgc::syntax
