//===- Regex.h - Patterns as trees ----------------------------------------===//
#pragma once

#include "cfgc/Basic/Budget.h"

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
inline constexpr Label accept = nothing + 3;  ///< Its target is a rule.
inline constexpr Label firstClass = nothing + 4;
} // namespace label

/// A set of code points, never with LF, as the sorted points at which
/// membership changes. The first is a member.
using CharClass = std::vector<char32_t>;

/// How closely the tree of a pattern describes it.
enum class Precision : uint8_t {
  Exact,
  ExactOnAscii, ///< Its classes may be wrong about other characters.
  Loose         ///< It may also match what the pattern does not.
};

/// Gives each distinct class a label. RE2 itself says what a class holds.
class ClassTable {
public:
  struct Entry {
    Label label;
    Precision precision;
  };

  explicit ClassTable(Budget &budget) : budget(budget) {}

  /// \p text must outlive the table.
  Entry intern(StringRef text, bool ignoresCase);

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
  Budget &budget;
  std::vector<CharClass> classes;
  llvm::DenseMap<StringRef, Entry> entries[2]; ///< By ignoresCase.
};

struct Expr {
  enum Kind : uint8_t { Step, Sequence, Choice, Repetition };
  static constexpr unsigned unbounded = ~0U;

  Kind kind;
  /// With `text`, this determines the meaning of anything but a sequence.
  bool ignoresCase = false;
  StringRef text;
  Label label = 0;           ///< For a step.
  unsigned min = 0, max = 0; ///< For a repetition.
  std::vector<Expr> operands;
};

struct Regex {
  Expr root;
  /// False if whatever starts to match can be completed to a match.
  bool mayHaveDeadEnds;
  Precision precision;
};

/// Reads a \p pattern that RE2 accepts, and that outlives the result.
Regex parseRegex(StringRef pattern, ClassTable &classes,
                 syntax::ParserKind parser);
} // namespace cfgc::dialect::acceleration
