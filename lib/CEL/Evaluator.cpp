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

template <typename Work> Value Evaluator::runWithinLimits(Work work) {
  heap.budget = Budget(stepLimit);
  try {
    return work();
  } catch (PastLimit limit) {
    std::string message =
        limit.which == PastLimit::Steps
            ? formatText("the expression takes more than {} steps", stepLimit)
            : formatText("a value nests more than {} deep",
                         limits::expressionDepth);
    return Value::ofError(heap.arena->create(
        Error{.message = heap.arena->save(message), .isPastLimit = true}));
  }
}

Value Evaluator::evaluate(const Node &node, Expect expect) {
  Value value = runWithinLimits([&] { return evalWhole(node, expect); });
  if (value.isError()) [[unlikely]]
    value = blame(node, value);
  return value;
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

const Error *Evaluator::getElements(const Value &collection,
                                    ArrayRef<Value> &elements) {
  return errorIn(runWithinLimits([&] {
    elements = elementsOf(collection, heap);
    return Value();
  }));
}

const Error *Evaluator::getKey(const Value &value, std::string &key) {
  return errorIn(runWithinLimits([&] {
    key.clear();
    if (!appendKey(value, key, heap))
      key.clear();
    return Value();
  }));
}

const Error *Evaluator::getDatum(const Value &value, ir::Datum &datum) {
  return errorIn(runWithinLimits([&] { return toDatum(value, datum, heap); }));
}
