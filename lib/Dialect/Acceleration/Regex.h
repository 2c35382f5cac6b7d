//===- Regex.h - Patterns as trees ----------------------------------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

#include "llvm/ADT/DenseMap.h"

namespace cfgc::dialect::acceleration {
/// What an automaton's edge reads: a code point, or one of the following.
using Label = uint32_t;
namespace label {
inline constexpr Label endOfCodePoints = 0x110000;
inline constexpr Label nothing = endOfCodePoints;
inline constexpr Label atStart = nothing + 1; ///< `^`
inline constexpr Label atEnd = nothing + 2;   ///< `$`
inline constexpr Label firstClass = nothing + 3;
} // namespace label

/// A set of code points, never with LF, as the sorted points at which
/// membership changes. The first is a member.
using CharClass = std::vector<char32_t>;

/// Gives each distinct class a label. RE2 itself says what a class holds.
class ClassTable {
public:
  /// \p text stays. Gives nothing if it ignores the case of non-ASCII letters.
  std::optional<Label> intern(StringRef text, bool ignoresCase);

  const CharClass &operator[](Label label) const {
    return classes[label - label::firstClass];
  }
  bool matches(Label label, char32_t codePoint) const {
    if (label < label::firstClass)
      return label == codePoint;
    const CharClass &changes = (*this)[label];
    return (llvm::upper_bound(changes, codePoint) - changes.begin()) % 2;
  }

private:
  std::vector<CharClass> classes;
  llvm::DenseMap<StringRef, std::optional<Label>>
      labels[2]; ///< By ignoresCase.
};

struct Expr {
  enum Kind : uint8_t { Step, Sequence, Choice, Repetition };
  static constexpr unsigned unbounded = ~0U;

  Kind kind;
  /// With `text`, all that settles the meaning of anything but a sequence.
  bool ignoresCase = false;
  StringRef text;
  Label label = 0;           ///< Of a step.
  unsigned min = 0, max = 0; ///< Of a repetition.
  std::vector<Expr> operands;
};

struct Regex {
  Expr root;
  /// False if whatever starts to match can be completed to a match.
  bool mayHaveDeadEnds;
};

/// Reads a \p pattern that RE2 accepts, and that outlives the result. Gives
/// nothing if it uses more than grammar/Regex.g4 describes.
std::optional<Regex> parseRegex(StringRef pattern, ClassTable &classes,
                                syntax::ParserKind parser);
} // namespace cfgc::dialect::acceleration
