//===- Candidates.h - The repairs that the search chooses from ------------===//
#pragma once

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
  /// The offset of the bracket that matches the one it writes.
  std::optional<size_t> partner;
};

/// Adds the repairs of quotes and of swapped characters that may explain an
/// error at \p place of \p text.
void proposeTypoRepairs(StringRef text, const char *place,
                        std::vector<Repair> &repairs);

/// Adds a swap of the two bytes at \p pair, as an edit of the words around
/// them.
void proposeSwap(StringRef text, const char *pair,
                 std::vector<Repair> &repairs);

/// Each reports a repair of \p buffer, as an error with a fix.
void reportBracketRepair(const Repair &repair, const SourceBuffer &buffer,
                         DiagnosticEngine &diags);
void reportTypoRepair(const Repair &repair, const SourceBuffer &buffer,
                      DiagnosticEngine &diags);

/// The deletions that shorten \p text, which runs to the end of a buffer, to
/// the parts in which the cause of \p errors can lie.
std::vector<Edit> findSoundStretches(StringRef text,
                                     const RepairableLanguage &language,
                                     ArrayRef<const char *> errors);
} // namespace cfgc::syntax
