//===- Node.h - A checked expression --------------------------------------===//
#pragma once

#include "Type.h"
#include "cfgc/CEL/Program.h"

namespace cfgc::cel {
struct Overload;

/// The evaluator has one function for each group.
enum class Op : uint8_t {
  FieldOfThis,

  Constant,
  This,
  Root,
  File,
  Variable, ///< `it`, or the variable of a macro.

  Once, ///< Its operand is cached for the config, or for `this` if it uses
        ///< that.

  Select,
  Has, ///< Without an operand, it tests a field of `this`.

  Index,

  List,
  Map, ///< The operands are keys and values in turn.

  Not,
  And,
  Or,
  Conditional,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,

  In,

  // The macros. The first operand is the list or map.
  All,
  Exists,
  ExistsOne,
  Collect, ///< `map` and `filter`. A condition may precede the last operand.

  Call,

  Matches
};

/// The variable `it`. Those of macros follow, and inner ones come later.
inline constexpr unsigned elementSlot = 0;

struct Node {
  static constexpr unsigned invariant = ~0U;

  const Node &operator[](size_t index) const { return *operands[index]; }

  bool readsField() const { return op == Op::FieldOfThis || op == Op::Select; }

  Op op;
  bool usesThis = false;
  /// Indexes an evaluator's variables or, for Once, its cache.
  unsigned slot = 0;
  /// The steps that one evaluation takes, apart from loops and long values.
  unsigned cost = 1;
  unsigned height = 1;
  /// The slot of the outermost variable that it depends on. It is `invariant`
  /// if there is none.
  unsigned outermostVariable = invariant;
  ArrayRef<const Node *> operands;

  /// The field that it reads or tests, if the message's type is known.
  const schema::Field *field = nullptr;
  /// For Matches, if the pattern is a literal.
  const regex::CompiledPattern *pattern = nullptr;
  ArrayRef<Overload> overloads; ///< For Call: from the first that may apply.
  Value constant;

  Type type;
  const Expr *expr; ///< It has the name, and the range for errors.
};
} // namespace cfgc::cel
