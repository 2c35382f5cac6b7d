//===- CheckCalls.cpp - Choosing among the overloads of a function --------===//
#include "Checker.h"
#include "Functions/Functions.h"
#include "Patterns.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace cfgc;
using namespace cfgc::cel;

/// The tables do not say what a resulting list holds. Returns nullopt if the
/// lists that the call takes have unsuitable elements.
std::optional<Type> Checker::listResultOf(const Expr &call,
                                          Operands arguments) {
  const Type &first = arguments[0]->type;
  if (call.name == "split")
    return listOf({Kind::String}, arena);
  if (call.name == "+")
    return unify(first, arguments[1]->type, arena);

  Type element = first.iterated();
  if (call.name == "sort" && !element.is(Kind::Dyn) && !isOrdered(element.kind))
    return std::nullopt;
  if (call.name == "flatten") {
    const Node *given = arguments.size() == 2 ? arguments[1] : nullptr;
    if (given && given->op != Op::Constant)
      return listOf(Type(), arena);
    for (int64_t depth = given ? given->constant.asInt() : 1;
         depth > 0 && element.is(Kind::List); --depth)
      element = *element.element;
  }
  return listOf(element, arena);
}

/// What CEL has in place of a function that users know from elsewhere.
static StringRef translateFunction(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Cases({"len", "length", "count"}, "size")
      .Cases({"any", "some"}, "exists")
      .Cases({"lower", "toLowerCase"}, "lowerAscii")
      .Cases({"upper", "toUpperCase"}, "upperAscii")
      .Cases({"str", "toString"}, "string")
      .Case("float", "double")
      .Case("unique", "distinct")
      .Default("");
}

const Node *Checker::reportUnknownFunction(const Expr &expr) {
  StringRef name = expr.name;
  SourceRange range = expr.nameRange();
  std::vector<StringRef> names = {"all", "exists", "exists_one", "map",
                                  "filter"};
  if (name == "format") {
    report(range, rule::UnknownName,
           "cfgc does not support 'format'; join strings with '+' and "
           "string()");
  } else if (llvm::is_contained(
                 {"or", "orValue", "hasValue", "optMap", "optFlatMap", "value"},
                 name)) {
    report(range, rule::UnknownName,
           "cfgc does not support optional types; test with has() or 'in'");
  } else if (llvm::is_contained(names, name)) {
    report(range, rule::UnknownName,
           "'{0}' follows its list or map, as in 'list.{0}(x, ...)'", name);
  } else if (name == "has") {
    report(range, rule::UnknownName,
           "'has' takes a field, as in 'has(a.b)', and follows nothing");
  } else {
    names.emplace_back("has");
    for (ArrayRef<Overload> table : allFunctions())
      for (const Overload &overload : table)
        names.push_back(overload.name);
    StringRef usual = translateFunction(name);
    report(range, rule::UnknownName, "there is no function '{}'", name)
        .suggest(usual.empty() ? nearestName(name, names) : usual);
  }
  return makeInvalid(expr);
}

/// Says how to give the two numbers of an arithmetic operator one type.
static void adviseOnNumbers(const Node &left, const Node &right,
                            DiagnosticBuilder error) {
  for (auto [literal, other] : {std::pair(&right, &left), {&left, &right}})
    if (StringRef digits = literal->expr->text;
        literal->type.is(Kind::Int) && llvm::all_of(digits, llvm::isDigit)) {
      std::string typed =
          digits.str() + (other->type.is(Kind::UInt) ? "u" : ".0");
      error.advise(formatText("did you mean '{}'?", typed))
          .suggestFix(Replacement{literal->expr->range(), typed});
      return;
    }
  error.advise("convert one side with int(), uint() or double()");
}

const Node *Checker::reportNoOverload(const Expr &expr, Operands arguments) {
  std::vector<std::string> types;
  for (const Node *argument : arguments)
    types.push_back(argument->type.str());
  DiagnosticBuilder error =
      report(expr.nameRange(), rule::TypeMismatch, "{}",
             describeMissingOverload(expr.name, expr.form, types));

  if (expr.form != Expr::Operator) {
    std::vector<std::string> signatures;
    for (const Overload &overload : findOverloads(expr.name))
      signatures.push_back(overload.str());
    error.advise(expr.name == "contains" && !arguments.empty() &&
                         isCollection(arguments[0]->type.kind)
                     ? "write 'x in list'"
                     : "there is " + joinWords(signatures, "and"));
  } else if (arguments.size() == 2) {
    Kind left = arguments[0]->type.kind, right = arguments[1]->type.kind;
    if (isNumber(left) && isNumber(right) && left != right)
      adviseOnNumbers(*arguments[0], *arguments[1], error);
    else if (expr.name == "+" &&
             (left == Kind::String) != (right == Kind::String))
      error.advise("convert the other side with string()");
  }
  return makeInvalid(expr);
}

/// A literal pattern is compiled here, so that all evaluators share it.
const Node *Checker::checkMatches(const Expr &expr, Operands arguments) {
  Node *node = make(Op::Matches, expr, {Kind::Bool}, arguments);
  const Node &pattern = *arguments[1];
  if (pattern.op != Op::Constant || !pattern.constant.is(Kind::String) ||
      hasFailed)
    return node;
  Budget budget(limits::expressionSteps);
  PatternOrError compiled = compilePattern(pattern.constant.asText(), budget);
  if (!compiled.pattern)
    report(pattern.expr->range(),
           budget.isSpent() ? rule::Limit : rule::Evaluation, "{}",
           compiled.error);
  node->pattern = compiled.pattern.get();
  program.patterns.push_back(std::move(compiled.pattern));
  return node;
}

const Node *Checker::checkCall(const Expr &expr) {
  ArrayRef<Overload> overloads = findOverloads(expr.name);
  if (overloads.empty()) {
    // A mistake in the receiver comes first in the text.
    if (expr.form == Expr::Method)
      check(*expr.operands[0]);
    return reportUnknownFunction(expr);
  }
  SmallVector<const Node *, 4> arguments;
  SmallVector<Type, 4> types;
  for (const Expr *operand : expr.operands) {
    arguments.push_back(check(*operand));
    types.push_back(arguments.back()->type);
  }

  auto applies = [&](const Overload &overload) {
    return overload.takes(expr.form, types);
  };
  overloads = overloads.drop_until(applies);
  if (overloads.empty())
    return reportNoOverload(expr, arguments);
  if (expr.name == "matches")
    return checkMatches(expr, arguments);

  std::optional<Type> result = Type{overloads[0].result};
  if (llvm::any_of(overloads, [&](const Overload &other) {
        return applies(other) && other.result != result->kind;
      }))
    result = Type();
  else if (result->is(Kind::List))
    result = listResultOf(expr, arguments);
  if (!result || (expr.name == "join" &&
                  !arguments[0]->type.iterated().admits(Kind::String)))
    return reportNoOverload(expr, arguments);

  Node *node = make(Op::Call, expr, *result, arguments);
  node->overloads = overloads;
  return node;
}
