//===- Operations.cpp - Walking a checked expression ----------------------===//
#include "Collections.h"
#include "Compare.h"
#include "Functions/Functions.h"
#include "Json.h"
#include "Node.h"
#include "Patterns.h"
#include "cfgc/CEL/Evaluator.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace cfgc;
using namespace cfgc::cel;

/// Gives an error that has just arisen the range of \p node.
Value Evaluator::blame(const Node &node, const Value &result) {
  if (!result.isError() || result.asError().range.begin)
    return result;
  Error error = result.asError();
  error.range = node.expr->range();
  return Value::ofError(heap.arena->create(error));
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Value Evaluator::eval(const Node &node) {
  if (node.op == Op::FieldOfThis)
    return readField(self, *node.field, heap);
  // Unlike a switch, a table costs no call of its own.
  static constexpr auto handlers = [] {
    std::array<Value (Evaluator::*)(const Node &), size_t(Op::Matches) + 1>
        table{};
    auto from = [&](Op first, auto handler) {
      std::fill(table.begin() + size_t(first), table.end(), handler);
    };
    from(Op::Constant, &Evaluator::evalLeaf);
    from(Op::Once, &Evaluator::evalOnce);
    from(Op::Select, &Evaluator::evalSelect);
    from(Op::Index, &Evaluator::evalIndex);
    from(Op::List, &Evaluator::evalAggregate);
    from(Op::Not, &Evaluator::evalLogic);
    from(Op::Equal, &Evaluator::evalComparison);
    from(Op::In, &Evaluator::evalIn);
    from(Op::All, &Evaluator::evalMacro);
    from(Op::Call, &Evaluator::evalCall);
    from(Op::Matches, &Evaluator::evalMatches);
    return table;
  }();
  return (this->*handlers[size_t(node.op)])(node);
}

/// The value of an operand. Most exist already, and are then not copied.
class Evaluator::Operand {
public:
  LLVM_ATTRIBUTE_ALWAYS_INLINE Operand(const Node &node, Evaluator &evaluator) {
    if (node.op == Op::Constant)
      value = &node.constant;
    else if (node.op == Op::Variable)
      value = &evaluator.variables[node.slot];
    else if (node.op == Op::Once && evaluator.cache[node.slot].value)
      value = &*evaluator.cache[node.slot].value;
    else
      value = new (&computed) Value(evaluator.eval(node));
  }
  Operand(const Operand &) = delete;

  const Value &operator*() const { return *value; }
  const Value *operator->() const { return value; }

private:
  union {
    Value computed;
  };
  const Value *value;
};

Value Evaluator::evalLeaf(const Node &node) {
  switch (node.op) {
  case Op::This:
    return readMessage(self, heap);
  case Op::Root:
    return readMessage(config.root, heap);
  case Op::File:
    return Value::ofString(config.file);
  case Op::Variable:
    return variables[node.slot];
  default:
    return node.constant;
  }
}

Value Evaluator::failToBe(StringRef expected, const Node &node,
                          const Value &value) {
  return value.isError()
             ? value
             : blame(node, heap.fail("expected {}, but the type is {}",
                                     expected, typeNameOf(value)));
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Value Evaluator::evalCondition(const Node &node) {
  Value value = eval(node);
  if (!value.is(Kind::Bool)) [[unlikely]]
    value = failToBe("a condition", node, value);
  return value;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Value Evaluator::evalCollection(const Node &node) {
  Value value = eval(node);
  if (!isCollection(value.kind)) [[unlikely]]
    value = failToBe("a list or a map", node, value);
  return value;
}

Value Evaluator::evalOnce(const Node &node) {
  std::optional<Value> &value = cache[node.slot].value;
  if (!value) {
    llvm::SaveAndRestore arena(heap.arena, arenaOfCached(node));
    value = eval(node[0]);
    if (node.usesThis)
      cachedForThis.push_back(node.slot);
  }
  return *value;
}

/// The type of \p value, for an error message.
static std::string describeType(const Value &value) {
  std::string name = typeNameOf(value).str();
  // Only a time that CEL cannot hold is left as a message.
  bool isTime =
      name == nameOf(Kind::Duration) || name == nameOf(Kind::Timestamp);
  return isTime && value.is(Kind::Message) ? "an out-of-range " + name : name;
}

/// Selects where the checker could not tell the field.
LLVM_ATTRIBUTE_NOINLINE static Value
selectByName(const Value &operand, StringRef name, bool isTest, Heap &heap) {
  if (operand.is(Kind::Map)) {
    std::optional<Value> value = lookUp(operand, Value::ofString(name), heap);
    return isTest  ? Value::ofBool(value.has_value())
           : value ? *value
                   : heap.fail("the map has no key '{}'", name);
  }
  if (operand.is(Kind::Message)) {
    const ir::Message &message = operand.asMessage();
    if (message.type().wellKnown == schema::WellKnown::Any)
      return heap.fail("no loaded message '{}' decodes the bytes of the Any",
                       message["type_url"].asString());
    if (const schema::Field *field = findField(message.type(), name))
      return isTest ? Value::ofBool(hasField(message, *field))
                    : readField(message, *field, heap);
  }
  return operand.isError()
             ? operand
             : heap.fail("a value of the type {} has no field '{}'",
                         typeNameOf(operand), name);
}

Value Evaluator::evalSelect(const Node &node) {
  bool isTest = node.op == Op::Has;
  if (node.operands.empty())
    return Value::ofBool(hasField(self, *node.field));
  Operand operand(node[0], *this);
  if (!node.field || !operand->is(Kind::Message) ||
      node.field->owner != &operand->asMessage().type())
    return blame(node, selectByName(*operand, node.expr->name, isTest, heap));
  return isTest ? Value::ofBool(hasField(operand->asMessage(), *node.field))
                : readField(operand->asMessage(), *node.field, heap);
}

Value Evaluator::evalIndex(const Node &node) {
  Value collection = evalCollection(node[0]);
  if (collection.isError())
    return collection;
  Value key = eval(node[1]);
  if (key.isError())
    return key;
  if (std::optional<Value> found = lookUp(collection, key, heap))
    return *found;
  return blame(node,
               collection.is(Kind::Map)
                   ? heap.fail("the map has no key {}", describe(key, heap))
                   : heap.fail("a list of {} has no index {}",
                               countOf(sizeOf(collection, heap), "element"),
                               describe(key, heap)));
}

Value Evaluator::evalAggregate(const Node &node) {
  SmallVector<Value, 4> keys, values;
  for (const Node *operand : node.operands) {
    Value part = eval(*operand);
    if (part.isError())
      return part;
    bool isKey = node.op == Op::Map && keys.size() == values.size();
    (isKey ? keys : values).push_back(part);
  }
  return node.op == Op::Map ? blame(node, makeMap(keys, values, heap))
                            : makeList(values, heap);
}

namespace {
/// Folds conditions as `||` or `&&` does. One that decides the result outweighs
/// an error, even an earlier one.
class Junction {
public:
  explicit Junction(bool decisive) : decisive(decisive) {}

  /// Returns whether the result is still open.
  bool add(const Value &condition) {
    if (condition.isError())
      error = error ? error : &condition.asError();
    else
      isDecided = condition.asBool() == decisive;
    return !isDecided;
  }
  Value result() const {
    return error && !isDecided ? Value::ofError(error)
                               : Value::ofBool(isDecided == decisive);
  }

private:
  bool decisive;
  bool isDecided = false;
  const Error *error = nullptr;
};
} // namespace

Value Evaluator::evalLogic(const Node &node) {
  if (node.op == Op::And || node.op == Op::Or) {
    Junction junction(/*decisive=*/node.op == Op::Or);
    for (const Node *operand : node.operands)
      if (!junction.add(evalCondition(*operand)))
        break;
    return junction.result();
  }
  Value condition = evalCondition(node[0]);
  if (condition.isError())
    return condition;
  return node.op == Op::Not ? Value::ofBool(!condition.asBool())
                            : eval(node[condition.asBool() ? 1 : 2]);
}

LLVM_ATTRIBUTE_NOINLINE static Value
failToCompare(const Value &left, const Value &right, Heap &heap) {
  if (left.isError() || right.isError())
    return left.isError() ? left : right;
  return heap.fail("{} and {} have no common order", describeType(left),
                   describeType(right));
}

Value Evaluator::evalComparison(const Node &node) {
  Operand left(node[0], *this), right(node[1], *this);
  if (node.op == Op::Equal || node.op == Op::NotEqual) {
    if (!left->isError() && !right->isError())
      return Value::ofBool(areEqual(*left, *right, heap) ==
                           (node.op == Op::Equal));
  } else if (haveOrder(left->kind, right->kind)) {
    std::partial_ordering order = compare(*left, *right, heap);
    return Value::ofBool(node.op == Op::Less        ? order < 0
                         : node.op == Op::LessEqual ? order <= 0
                         : node.op == Op::Greater   ? order > 0
                                                    : order >= 0);
  }
  return blame(node, failToCompare(*left, *right, heap));
}

const Index *Evaluator::indexCachedList(const Node &node, const Value &list) {
  llvm::SaveAndRestore arena(heap.arena, arenaOfCached(node));
  ArrayRef<Value> elements = elementsOf(list, heap);
  Index *index = heap.create(Index(elements, heap));
  for (size_t position = 0; position != elements.size(); ++position)
    index->insert(position, heap);
  return index;
}

Value Evaluator::evalIn(const Node &node) {
  Operand wanted(node[0], *this), collection(node[1], *this);
  if (wanted->isError())
    return *wanted;
  if (collection->is(Kind::Map))
    return Value::ofBool(lookUp(*collection, *wanted, heap).has_value());
  if (!collection->is(Kind::List))
    return failToBe("a list or a map", node[1], *collection);

  // A cached list will be searched again, so a long one is worth hashing.
  constexpr size_t longestUnhashed = 8;
  if (node[1].op == Op::Once) {
    const Index *&index = cache[node[1].slot].index;
    if (!index && sizeOf(*collection, heap) > longestUnhashed)
      index = indexCachedList(node[1], *collection);
    if (index)
      return Value::ofBool(index->find(*wanted, heap).has_value());
  }
  bool isFound = false;
  forEach(*collection, heap, [&](const Value &element) {
    return !(isFound = areEqual(*wanted, element, heap));
  });
  return Value::ofBool(isFound);
}

Value Evaluator::evalMacro(const Node &node) {
  Value collection = evalCollection(node[0]);
  if (collection.isError())
    return collection;
  unsigned costOfRound = node.cost - node[0].cost;
  auto loop = [&](auto runBody) {
    forEach(collection, heap, [&](const Value &element) {
      heap.charge(costOfRound);
      variables[node.slot] = element;
      return runBody();
    });
  };
  if (node.op == Op::All || node.op == Op::Exists) {
    Junction junction(/*decisive=*/node.op == Op::Exists);
    loop([&] { return junction.add(evalCondition(node[1])); });
    return junction.result();
  }

  bool hasCondition = node.op == Op::ExistsOne || node.operands.size() == 3;
  SmallVector<Value, 8> results;
  size_t count = 0;
  Value last;
  loop([&] {
    if (hasCondition)
      if (last = evalCondition(node[1]); last.isError() || !last.asBool())
        return !last.isError();
    ++count;
    if (node.op == Op::Collect)
      results.push_back(last = eval(*node.operands.back()));
    return !last.isError();
  });
  return last.isError()           ? last
         : node.op == Op::Collect ? makeList(results, heap)
                                  : Value::ofBool(count == 1);
}

LLVM_ATTRIBUTE_NOINLINE static Value
failToCall(const Expr &call, ArrayRef<Value> arguments, Heap &heap) {
  std::vector<std::string> types;
  for (const Value &argument : arguments) {
    if (argument.isError())
      return argument;
    types.push_back(describeType(argument));
  }
  return heap.fail("{}", describeMissingOverload(call.name, call.form, types));
}

Value Evaluator::evalCall(const Node &node) {
  Value values[Overload::maxParameters];
  for (auto [value, operand] : llvm::zip(values, node.operands))
    new (&value) Value(eval(*operand));
  Arguments arguments(values, node.operands.size());
  const Overload *found =
      llvm::find_if(node.overloads, [&](const Overload &one) {
        return one.takes(node.expr->form, arguments);
      });
  Value result = found != node.overloads.end()
                     ? found->run(arguments, heap)
                     : failToCall(*node.expr, arguments, heap);
  if (result.isError()) [[unlikely]]
    result = blame(node, result);
  return result;
}

Value Evaluator::evalMatches(const Node &node) {
  Value text = eval(node[0]), source = eval(node[1]);
  if (!text.is(Kind::String) || !source.is(Kind::String))
    return blame(node, failToCall(*node.expr, {text, source}, heap));

  const regex::CompiledPattern *pattern = node.pattern;
  if (!pattern) {
    constexpr size_t maxKept = 64;
    if (patterns.size() == maxKept)
      patterns.clear();
    heap.chargeScan(source.asText());
    auto &kept = patterns[source.asText()];
    if (!kept) {
      PatternOrError compiled = compilePattern(source.asText(), heap.budget);
      if (!compiled.pattern)
        return blame(node[1], heap.fail("{}", compiled.error));
      kept = std::move(compiled.pattern);
    }
    pattern = kept.get();
  }
  // RE2's DFA nearly always does far better than the worst case.
  heap.charge(text.asText().size() + pattern->workOfSearch(text.asText()) / 32);
  return Value::ofBool(pattern->occursIn(text.asText()));
}

Value Evaluator::evalWhole(const Node &node, Expect expect) {
  return expect == Expect::Bool         ? evalCondition(node)
         : expect == Expect::Collection ? evalCollection(node)
                                        : eval(node);
}
