//===- Evaluator.cpp - Evaluations and their limits -----------------------===//
#include "cfgc/CEL/Evaluator.h"
#include "Collections.h"
#include "Compare.h"
#include "Json.h"
#include "Node.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Regex/Engine.h"

using namespace cfgc;
using namespace cfgc::cel;

Evaluator::Evaluator(const Program &program, Config config)
    : config(config), stepLimit(limits::expressionSteps +
                                limits::expressionStepsPerByte * config.bytes),
      self(config.root), variables(program.variableCount + 1),
      cache(program.cacheCount) {
  heap.arena = &lasting;
  heap.budget = Budget(stepLimit);
}

Evaluator::~Evaluator() = default;

void Evaluator::Scratch::reuse(Heap &heap) {
  if (!start) {
    // Rewinding keeps this much, so the usual evaluation allocates nothing.
    arena.reserve(16 << 10);
    start = arena.mark();
  }
  arena.rewind(*start);
  heap.arena = &arena;
}

Arena *Evaluator::arenaOfCached(const Node &node) {
  return node.usesThis ? &perMessage.arena : &lasting;
}

void Evaluator::setThis(const ir::Message &message) {
  self = message;
  perMessage.reuse(heap);
  while (!cachedForThis.empty())
    cache[cachedForThis.pop_back_val()] = {};
}

void Evaluator::setElement(const Value &element) {
  variables[elementSlot] = element;
  perElement.reuse(heap);
}

Value Evaluator::failAtLimit(PastLimit limit) {
  std::string message =
      limit.which == PastLimit::Steps
          ? formatText("the expression takes more than {} steps", stepLimit)
          : formatText("a value nests more than {} deep",
                       limits::expressionDepth);
  return Value::ofError(heap.arena->create(
      Error{.message = heap.arena->save(message), .isPastLimit = true}));
}

/// Does the \p work of evaluating \p node, which gives a value or an error.
template <typename Work>
const Error *Evaluator::run(const Node &node, Work work) {
  try {
    heap.charge(node.cost);
    Value value = work();
    return value.isError() ? &blame(node, value).asError() : nullptr;
  } catch (PastLimit limit) {
    return &blame(node, failAtLimit(limit)).asError();
  }
}

SourceLoc Evaluator::locate(const Mention &mention) {
  for (const Node *step = mention.node;; step = step->operands[0]) {
    Node reading = *step;
    if (step->op == Op::Has)
      reading.op = step->operands.empty() ? Op::FieldOfThis : Op::Select;
    Value value;
    run(reading, [&] { return value = evalWhole(reading, Expect::Anything); });
    if (value.loc || step->operands.empty())
      return value.loc;
  }
}

const Error *Evaluator::getBool(const Node &node, bool &holds) {
  return run(node, [&] {
    Value value = evalWhole(node, Expect::Bool);
    holds = value.asBool();
    return value;
  });
}

const Error *Evaluator::getElements(const Node &node,
                                    ArrayRef<Value> &elements) {
  return run(node, [&] {
    Value value = evalWhole(node, Expect::Collection);
    if (!value.isError())
      elements = elementsOf(value, heap);
    return value;
  });
}

const Error *Evaluator::getKey(const Node &node, std::string &key) {
  return run(node, [&] {
    Value value = evalWhole(node, Expect::Anything);
    key.clear();
    if (!value.isError() && !appendKey(value, key, heap))
      key.clear();
    return value;
  });
}

const Error *Evaluator::getDatum(const Node &node, ir::Datum &datum) {
  return run(node, [&] {
    Value value = evalWhole(node, Expect::Anything);
    return value.isError() ? value : toDatum(value, datum, heap);
  });
}
