//===- CheckOperators.cpp - Logic, comparisons and lookups ----------------===//
#include "Checker.h"

#include "llvm/ADT/StringSwitch.h"

using namespace cfgc;
using namespace cfgc::cel;

/// Whether the type of \p expr hangs on the bare name of an enum value.
bool Checker::needsHint(const Expr &expr) const {
  if (expr.form == Expr::Name)
    return !namesValue(expr);
  bool isConditional = expr.form == Expr::Operator && expr.name == "?:";
  return (isConditional || expr.form == Expr::List || expr.form == Expr::Map) &&
         llvm::any_of(expr.operands.drop_front(isConditional),
                      [&](const Expr *part) { return needsHint(*part); });
}

/// Checks two operands, of which either may settle an enum value in the other.
std::pair<const Node *, const Node *>
Checker::checkPair(const Expr &left, const Expr &right, Hint hint) {
  if (needsHint(left) && !needsHint(right)) {
    auto [second, first] = checkPair(right, left, hint);
    return {first, second};
  }
  const Node *first = check(left, hint);
  return {first, check(right, hint ? hint : first->type.innerEnum())};
}

const Node *Checker::checkConditional(const Expr &expr, Hint hint) {
  const Node *condition = check(*expr.operands[0], Expect::Bool);
  auto [then, otherwise] =
      checkPair(*expr.operands[1], *expr.operands[2], hint);
  std::optional<Type> type = unify(then->type, otherwise->type, arena);
  if (!type)
    report(expr.nameRange(), rule::TypeMismatch,
           "the branches have the different types {} and {}", then->type.str(),
           otherwise->type.str());
  return make(Op::Conditional, expr, type.value_or(Type()),
              {condition, then, otherwise});
}

/// What to do about two types that cannot be compared.
static std::string adviseOnComparison(const Node &left, const Node &right) {
  for (auto [one, other] : {std::pair(&left, &right), {&right, &left}}) {
    if (one->type.innerEnum() && other->type.iterated().is(Kind::String))
      return "write the names of enum values without quotes";
    if (one->type.innerEnum() && other->type.is(Kind::String))
      return "write the name of an enum value without quotes";
    if (one->readsField() && other->type.is(Kind::Null))
      return formatText("has({}) tells whether it is set", one->expr->text);
    if (one->type.is(Kind::Duration) && !other->type.is(Kind::Timestamp))
      return "write a duration as in duration('90s')";
  }
  return "";
}

const Node *Checker::checkComparison(const Expr &expr, Op op) {
  auto [left, right] = checkPair(*expr.operands[0], *expr.operands[1]);
  if (!areComparable(left->type, right->type))
    report(expr.nameRange(), rule::TypeMismatch, "cannot compare {} with {}",
           left->type.str(), right->type.str())
        .advise(adviseOnComparison(*left, *right));
  if (op != Op::Equal && op != Op::NotEqual)
    for (const Node *side : {left, right})
      if (!side->type.is(Kind::Dyn) && !isOrdered(side->type.kind))
        report(expr.nameRange(), rule::TypeMismatch,
               "values of the type {} have no order", side->type.str());
  return make(op, expr, {Kind::Bool}, {left, right});
}

/// Checks `key in collection` or `collection[key]`.
const Node *Checker::checkLookup(const Expr &expr, Op op) {
  bool isIn = op == Op::In;
  const Expr &whole = *expr.operands[isIn], &part = *expr.operands[!isIn];
  auto [collection, key] =
      isIn ? checkPair(whole, part) : std::pair(check(whole), nullptr);
  const Type &type = collection->type;
  if (!isIn)
    key = check(part, type.key ? type.key->enumeration : nullptr);

  if (!isCollection(type.kind) && !type.is(Kind::Dyn)) {
    report(whole.range(), rule::TypeMismatch,
           "expected a list or a map, but '{}' has the type {}", whole.text,
           type.str())
        .advise(!type.is(Kind::String) ? ""
                : isIn                 ? "a string has the method contains()"
                                       : "a string has the method charAt()");
  } else if (!isIn && type.is(Kind::List)) {
    if (!key->type.admits(Kind::Int))
      report(part.range(), rule::TypeMismatch,
             "the index of a list is an int, not {}", key->type.str());
  } else if (!areComparable(type.iterated(), key->type)) {
    report(part.range(), rule::TypeMismatch, "cannot look {} up in {}",
           key->type.str(), type.str())
        .advise(adviseOnComparison(*key, *collection));
  }
  if (!isIn)
    return make(op, expr, type.element ? *type.element : Type(),
                {collection, key});
  return make(op, expr, {Kind::Bool}, {key, collection});
}

const Node *Checker::checkOperator(const Expr &expr, Hint hint) {
  Op op = llvm::StringSwitch<Op>(expr.name)
              .Case("!", Op::Not)
              .Case("&&", Op::And)
              .Case("||", Op::Or)
              .Case("?:", Op::Conditional)
              .Case("==", Op::Equal)
              .Case("!=", Op::NotEqual)
              .Case("<", Op::Less)
              .Case("<=", Op::LessEqual)
              .Case(">", Op::Greater)
              .Case(">=", Op::GreaterEqual)
              .Case("in", Op::In)
              .Case("[]", Op::Index)
              .Default(Op::Call);
  switch (op) {
  case Op::Not:
  case Op::And:
  case Op::Or: {
    SmallVector<const Node *> conditions;
    for (const Expr *operand : expr.operands)
      conditions.push_back(check(*operand, Expect::Bool));
    return make(op, expr, {Kind::Bool}, conditions);
  }
  case Op::Conditional:
    return checkConditional(expr, hint);
  case Op::In:
  case Op::Index:
    return checkLookup(expr, op);
  case Op::Call:
    return checkCall(expr);
  default:
    return checkComparison(expr, op);
  }
}
