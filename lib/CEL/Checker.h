//===- Checker.h - From a syntax tree to a checked expression -------------===//
#pragma once

#include "Node.h"

namespace cfgc::cel {
/// Checks one expression. After a mistake it goes on with a value of the type
/// `dyn`, and reports no more.
class Checker {
public:
  Checker(Program &program, const Scope &scope, DiagnosticEngine &diags)
      : program(program), arena(program.arena), scope(scope), diags(diags),
        self(scope.isRoot ? program.root : scope.self) {}

  const Node &checkWhole(const Expr &expr, Expect expect);

private:
  /// The enum in which to look a bare name up, because of what it stands
  /// beside.
  using Hint = const schema::EnumType *;
  using Operands = ArrayRef<const Node *>;

  /// The variable of a macro.
  struct Local {
    StringRef name;
    unsigned slot;
    Type type;
  };

  // Checker.cpp: building nodes, literals and macros.
  const Node *check(const Expr &expr, Hint hint = nullptr);
  const Node *check(const Expr &expr, Expect expect);
  Node *make(Op op, const Expr &expr, Type type, Operands operands = {});
  const Node *makeConstant(const Expr &expr, Value value, Type type);
  const Node *cacheIfInvariant(const Node *node);
  const Node *checkAggregate(const Expr &expr, Hint hint);
  const Node *checkMacro(const Expr &expr, Op op);

  // CheckNames.cpp: variables, fields, types and enum values.
  const Node *checkName(const Expr &expr, Hint hint);
  const Node *checkSelect(const Expr &expr, Op op);
  const Node *checkHas(const Expr &expr);
  const Node *checkQualifiedName(const Expr &expr);
  const Local *findLocal(const Expr &expr) const;
  const Node *findVariable(const Expr &expr);
  const Node *findDeclaration(const Expr &expr, StringRef name,
                              bool isAbsolute);
  const Node *findEnumValue(const Expr &expr, Hint hint);
  const Node *makeEnumValue(const Expr &expr, const schema::EnumType &type);
  const Node *selectFromThis(const Expr &expr, Op op,
                             const schema::Field &field);
  const Node *reportUnknownName(const Expr &expr);
  bool namesValue(const Expr &expr) const;

  // CheckOperators.cpp
  const Node *checkOperator(const Expr &expr, Hint hint);
  const Node *checkConditional(const Expr &expr, Hint hint);
  const Node *checkComparison(const Expr &expr, Op op);
  const Node *checkLookup(const Expr &expr, Op op);
  std::pair<const Node *, const Node *>
  checkPair(const Expr &left, const Expr &right, Hint hint = nullptr);
  bool needsHint(const Expr &expr) const;

  // CheckCalls.cpp: functions and arithmetic.
  const Node *checkCall(const Expr &expr);
  const Node *checkMatches(const Expr &expr, Operands arguments);
  const Node *reportUnknownFunction(const Expr &expr);
  const Node *reportNoOverload(const Expr &expr, Operands arguments);
  std::optional<Type> listResultOf(const Expr &call, Operands arguments);

  template <typename... Args>
  DiagnosticBuilder report(SourceRange range, const Rule &rule,
                           fmt::format_string<const Args &...> pattern,
                           const Args &...args) {
    return std::exchange(hasFailed, true)
               ? DiagnosticBuilder()
               : diags.report(range, rule, pattern, args...);
  }
  const Node *makeInvalid(const Expr &expr) {
    return makeConstant(expr, Value(), Type());
  }

  Program &program;
  Arena &arena;
  const Scope &scope;
  DiagnosticEngine &diags;
  const schema::MessageType *self; ///< Null if there is no `this`.
  SmallVector<Local, 4> locals;    ///< Of the open macros.
  bool hasFailed = false;
};
} // namespace cfgc::cel
