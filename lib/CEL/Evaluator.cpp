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

/// Evaluates \p node within the limits, and lets \p use replace a sound value.
template <typename Use>
Value Evaluator::run(const Node &node, Expect expect, Use use) {
  try {
    heap.charge(node.cost);
    Value value = evalWhole(node, expect);
    if (!value.isError())
      use(value);
    if (value.isError()) [[unlikely]]
      return blame(node, value);
    return value;
  } catch (PastLimit limit) {
    return blame(node, failAtLimit(limit));
  }
}

Value Evaluator::evaluate(const Node &node, Expect expect) {
  return run(node, expect, [](Value &) {});
}

SourceLoc Evaluator::locate(const Mention &mention) {
  for (const Node *step = mention.node;; step = step->operands[0]) {
    Node reading = *step;
    if (step->op == Op::Has)
      reading.op = step->operands.empty() ? Op::FieldOfThis : Op::Select;
    if (SourceLoc loc = evaluate(reading).loc; loc || step->operands.empty())
      return loc;
  }
}

static const Error *errorIn(const Value &value) {
  return value.isError() ? &value.asError() : nullptr;
}

const Error *Evaluator::getElements(const Node &node,
                                    ArrayRef<Value> &elements) {
  return errorIn(run(node, Expect::Collection, [&](Value &collection) {
    elements = elementsOf(collection, heap);
  }));
}

const Error *Evaluator::getKey(const Node &node, std::string &key) {
  return errorIn(run(node, Expect::Anything, [&](Value &value) {
    key.clear();
    if (!appendKey(value, key, heap))
      key.clear();
  }));
}

const Error *Evaluator::getDatum(const Node &node, ir::Datum &datum) {
  return errorIn(run(node, Expect::Anything, [&](Value &value) {
    value = toDatum(value, datum, heap);
  }));
}
