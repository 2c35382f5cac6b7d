//===- Checker.cpp - Building nodes, and checking literals and macros -----===//
#include "Checker.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Regex/Engine.h"

#include "llvm/ADT/StringSwitch.h"

using namespace cfgc;
using namespace cfgc::cel;

Program::Program(const schema::MessageType *root) : root(root) {}
Program::~Program() = default;

const Node &Program::check(const Expr &expr, const Scope &scope, Expect expect,
                           DiagnosticEngine &diags) {
  return Checker(*this, scope, diags).checkWhole(expr, expect);
}

const Node &Checker::checkWhole(const Expr &expr, Expect expect) {
  const Node *node = check(expr, expect);
  return *(hasFailed        ? makeInvalid(expr)
           : node->usesThis ? node
                            : cacheIfInvariant(node));
}

/// This one step folds constants, gives `let` its meaning, and keeps a rule
/// from walking the config again for each message, or a message for each
/// element.
const Node *Checker::cacheIfInvariant(const Node *node) {
  if (node->outermostVariable != Node::invariant || node->op == Op::Constant ||
      node->op == Op::Once)
    return node;
  // Reading a field is as quick as the cache, but a cached list can be hashed.
  if (node->usesThis && node->cost <= 2 && !node->type.is(Kind::List))
    return node;
  return arena.create(Node{.op = Op::Once,
                           .usesThis = node->usesThis,
                           .slot = program.cacheCount++,
                           .height = node->height,
                           .operands = *arena.create(node),
                           .type = node->type,
                           .expr = node->expr});
}

Node *Checker::make(Op op, const Expr &expr, Type type, Operands operands) {
  Node *node = arena.create(Node{.op = op, .type = type, .expr = &expr});
  for (const Node *operand : operands) {
    node->usesThis |= operand->usesThis;
    node->outermostVariable =
        std::min(node->outermostVariable, operand->outermostVariable);
  }

  auto *kept = arena.allocate<const Node *>(operands.size());
  node->operands = {kept, operands.size()};
  for (const Node *operand : operands) {
    if (node->outermostVariable != Node::invariant ||
        node->usesThis != operand->usesThis)
      operand = cacheIfInvariant(operand);
    node->cost += operand->cost;
    node->height = std::max(node->height, operand->height + 1);
    *kept++ = operand;
  }
  if (node->height > limits::expressionDepth)
    report(expr.range(), rule::Limit,
           "with the values that it names, the expression nests more than {} "
           "deep",
           limits::expressionDepth);
  return node;
}

const Node *Checker::makeConstant(const Expr &expr, Value value, Type type) {
  Node *node = make(Op::Constant, expr, type);
  node->constant = value;
  return node;
}

/// Checks a list or a map. Parts whose types differ are `dyn`.
const Node *Checker::checkAggregate(const Expr &expr, Hint hint) {
  bool isMap = expr.form == Expr::Map;
  SmallVector<const Node *> parts;
  std::optional<Type> key, element;
  for (auto [index, operand] : llvm::enumerate(expr.operands)) {
    std::optional<Type> &common = isMap && index % 2 == 0 ? key : element;
    // A hint may be meant for the keys or for the values.
    bool isHinted = !isMap || (hint && hint->find(operand->name));
    const Node *part = check(*operand, isHinted ? hint : nullptr);
    common = common ? unify(*common, part->type, arena).value_or(Type())
                    : part->type;
    parts.push_back(part);
  }
  Type elements = element.value_or(Type());
  return isMap ? make(Op::Map, expr,
                      mapOf(key.value_or(Type()), elements, arena), parts)
               : make(Op::List, expr, listOf(elements, arena), parts);
}

const Node *Checker::checkMacro(const Expr &expr, Op op) {
  bool isMap = expr.name == "map";
  size_t count = expr.operands.size();
  if (count < 3 || count > (isMap ? 4 : 3)) {
    report(expr.nameRange(), rule::TypeMismatch,
           "'{0}' takes a variable and {1}, as in 'list.{0}(x, {2})'",
           expr.name, isMap ? "an expression" : "a condition",
           isMap ? "x.name" : "x > 0");
    return makeInvalid(expr);
  }
  const Expr &variable = *expr.operands[1];
  if (variable.form != Expr::Name || !isVariableName(variable.text))
    report(variable.range(), rule::Syntax, "'{}' cannot name a variable",
           variable.text);

  SmallVector<const Node *, 3> operands{
      check(*expr.operands[0], Expect::Collection)};
  unsigned slot = ++program.variableCount;
  locals.push_back({variable.name, slot, operands[0]->type.iterated()});
  if (!isMap || count == 4)
    operands.push_back(check(*expr.operands[2], Expect::Bool));
  // `filter(x, p)` is `map(x, p, x)`.
  if (op == Op::Collect)
    operands.push_back(check(isMap ? *expr.operands.back() : variable));
  locals.pop_back();

  Node *node = make(op, expr,
                    op == Op::Collect ? listOf(operands.back()->type, arena)
                                      : Type{Kind::Bool},
                    operands);
  node->slot = slot;
  if (node->outermostVariable >= slot)
    node->outermostVariable = Node::invariant;
  return node;
}

const Node *Checker::check(const Expr &expr, Hint hint) {
  switch (expr.form) {
  case Expr::Literal:
    return makeConstant(expr, expr.literal, {expr.literal.kind});
  case Expr::Name:
    return checkName(expr, hint);
  case Expr::Select:
    return checkSelect(expr, Op::Select);
  case Expr::Operator:
    return checkOperator(expr, hint);
  case Expr::Call:
    return expr.name == "has" ? checkHas(expr) : checkCall(expr);
  case Expr::Method: {
    Op op = llvm::StringSwitch<Op>(expr.name)
                .Case("all", Op::All)
                .Case("exists", Op::Exists)
                .Case("exists_one", Op::ExistsOne)
                .Cases({"map", "filter"}, Op::Collect)
                .Default(Op::Call);
    return op == Op::Call ? checkCall(expr) : checkMacro(expr, op);
  }
  case Expr::List:
  case Expr::Map:
    return checkAggregate(expr, hint);
  }
  llvm_unreachable("every form has a case");
}

const Node *Checker::check(const Expr &expr, Expect expect) {
  const Node *node = check(expr);
  const Type &type = node->type;
  if (expect == Expect::Bool && !type.admits(Kind::Bool))
    report(expr.range(), rule::TypeMismatch,
           "expected a condition, but '{}' has the type {}", expr.text,
           type.str())
        .advise(node->readsField()
                    ? formatText("has({}) tells whether it is set", expr.text)
                    : "");
  if (expect == Expect::Collection && !type.admits(Kind::List) &&
      !type.is(Kind::Map))
    report(expr.range(), rule::TypeMismatch,
           "expected a list or a map, but '{}' has the type {}", expr.text,
           type.str());
  return node;
}

static void addMentions(const Node &node, SmallVectorImpl<Mention> &mentions) {
  const Node *start = &node;
  auto isStep = [&] { return start->readsField() || start->op == Op::Has; };
  while (isStep() && !start->operands.empty())
    start = start->operands[0];
  bool isOfThis = isStep();
  if (isOfThis || (start->op == Op::Variable && start->slot == elementSlot))
    mentions.push_back({node.expr->text, &node, isOfThis, node.op == Op::Has});
  else if (start->op != Op::Once || start->usesThis)
    for (const Node *operand : start->operands)
      addMentions(*operand, mentions);
}

SmallVector<Mention> cel::findMentions(const Node &node) {
  SmallVector<Mention> mentions;
  addMentions(node, mentions);
  return mentions;
}
