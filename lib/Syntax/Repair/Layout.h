//===- Layout.h - How well brackets agree with indentation ----------------===//
#pragma once

#include "Candidates.h"
#include "cfgc/Basic/Unicode.h"

#include <array>

namespace cfgc::syntax {
inline constexpr StringRef openingBrackets = "{[(<";
inline constexpr StringRef closingBrackets = "}])>";

/// The index in both of those strings of the pair that \p bracket belongs to.
inline size_t pairOf(char bracket) {
  return std::min(openingBrackets.find(bracket), closingBrackets.find(bracket));
}

/// The column of \p token, from 0, if a line ends between \p previousEnd and
/// it.
inline std::optional<unsigned> columnIfFirstOnLine(const char *previousEnd,
                                                   Token token) {
  constexpr unsigned tabWidth = 8;
  unsigned column = 0;
  for (const char *byte = token.begin; byte != previousEnd;) {
    if (*--byte == ' ') [[likely]]
      ++column;
    else if (*byte == '\n' || *byte == '\r')
      return column;
    else
      column += *byte == '\t' ? tabWidth : !isContinuationByte(*byte);
  }
  return std::nullopt;
}

/// A text's tokens with their brackets matched, and what looks wrong about it.
struct Layout {
  /// The cost of each irregularity. A repair's penalty is smaller than most of
  /// these, so it mainly breaks ties.
  enum Cost : unsigned {
    SelfNesting = 2,      ///< A block has the name of the one around it.
    TrailingCloser = 3,   ///< A closer ends a line below that of its opener.
    UnevenLine = 4,       ///< A line is not aligned with the one before it.
    UnindentedBody = 3,   ///< The first line in a bracket is not indented.
    MisalignedCloser = 8, ///< A closer is not indented like its opener.
    EscapedLine = 12,     ///< A line falls back to its open bracket's level.
    Error = 40,           ///< A syntax error, or an unmatched bracket or quote.
  };

  static constexpr unsigned none = ~0U;
  struct Item : Token {
    unsigned indent; ///< That of its line.
    bool startsLine;
    bool opens, closes;
    unsigned enclosing = none; ///< The innermost opener that is open before it.
    unsigned partner = none;
  };

  /// \p text runs to the end of a buffer.
  Layout(StringRef text, const RepairableLanguage &language);

  /// The first item that does not end at or before \p position.
  unsigned indexAt(const char *position) const;

  StringRef text;
  std::vector<Item> items;        ///< The last is the end of the text.
  std::vector<unsigned> suspects; ///< The items that added to the cost.
  std::array<int, 4> surplus{};   ///< Openers minus closers, for each pair.
  unsigned cost = 0;
  size_t stringBytes = 0;
};

/// Adds the repairs that bring the brackets of \p layout closer to matching,
/// near its suspects and \p errors. Those nearest the first error come first.
void proposeBracketRepairs(const Layout &layout, ArrayRef<const char *> errors,
                           std::vector<Repair> &repairs);
} // namespace cfgc::syntax
