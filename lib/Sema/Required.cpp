//===- Required.cpp - Finding required fields that are absent -------------===//
#include "cfgc/Sema/Sema.h"

using namespace cfgc;

/// Keeps many empty messages of a wide type from making quadratic work.
static constexpr size_t maxNamed = 20;

static void check(ir::Message message, StringRef name,
                  DiagnosticEngine &diags) {
  const schema::MessageType &type = message.type();
  size_t missing = 0;
  for (const schema::Field *field : type.required) {
    if (message.all(*field).isWritten())
      continue;
    if (++missing > maxNamed) {
      diags.report(message.loc(), rule::MissingRequired,
                   "'{}' lacks still more required fields", name);
      break;
    }
    diags.report(message.loc(), rule::MissingRequired,
                 "'{}' lacks the required field '{}'", name, field->name);
  }
  if (ir::Message content = message.unpacked())
    return check(content, content.type().name(), diags);

  for (const ir::Slot &slot : message.slots()) {
    const schema::Field &field = type.fields[slot.field];
    if (slot.has(ir::Slot::Incomplete))
      check(ir::Value(field, slot).asMessage(), field.name, diags);
  }
}

void sema::checkRequired(ir::Message root, DiagnosticEngine &diags) {
  if (root.type().reachesRequired)
    check(root, root.type().name(), diags);
}
