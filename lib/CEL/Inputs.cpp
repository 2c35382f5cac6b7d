//===- Inputs.cpp - The fields that an expression reads -------------------===//
#include "Node.h"
#include "cfgc/CEL/Parser.h"
#include "cfgc/CEL/Program.h"

using namespace cfgc;
using namespace cfgc::cel;

static bool mayHoldMessage(const Type &type) {
  return type.element ? mayHoldMessage(*type.element)
                      : type.admits(Kind::Message);
}

/// Whether \p node may look into its \p operand without naming a field.
static bool looksInto(const Node &node, const Node &operand) {
  switch (node.op) {
  case Op::Select:
  case Op::Has:
  case Op::Index:
    return operand.type.is(Kind::Dyn);
  case Op::In:
    return !operand.type.is(Kind::Map) && mayHoldMessage(operand.type);
  case Op::Equal:
  case Op::NotEqual:
  case Op::Call:
    return node.expr->name != "size" && mayHoldMessage(operand.type);
  default:
    return false;
  }
}

/// A map or a well-known type is one value, which its own fields make up.
static void addField(const schema::Field &field, Inputs &inputs) {
  if (inputs.fields.insert(&field).second &&
      (field.isMap() || field.isOpaque()))
    for (const schema::Field &part : field.message->fields)
      addField(part, inputs);
}

void Inputs::addIterated(const Node &expression) {
  // The value of a `let` is one node, however often it is used.
  llvm::SmallPtrSet<const Node *, 16> seen;
  for (SmallVector<const Node *> pending{&expression}; !pending.empty();) {
    const Node &node = *pending.pop_back_val();
    if (node.field)
      addField(*node.field, *this);
    for (const Node *operand : node.operands) {
      isUnbounded |= looksInto(node, *operand);
      if (seen.insert(operand).second)
        pending.push_back(operand);
    }
  }
}

void Inputs::add(const Node &expression) {
  isUnbounded |= mayHoldMessage(expression.type);
  addIterated(expression);
}
