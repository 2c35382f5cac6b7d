//===- Placeholders.cpp - What is left of a template ----------------------===//
#include "Triton.h"

#include "cfgc/Syntax/Names.h"

namespace cfgc::dialect::triton {
bool hasPlaceholder(StringRef text) {
  return !syntax::findPlaceholder(text).empty();
}

static void checkString(ir::Value value, DiagnosticEngine &diags) {
  if (StringRef left = syntax::findPlaceholder(value.asString()); !left.empty())
    diags.report(value.loc(), rule::Placeholder,
                 "the server takes the placeholder '{}' as it is written; give "
                 "it a value with -D {}=VALUE",
                 left, left.drop_front(2).drop_back());
}

/// A parameter may keep its placeholder: TensorRT-LLM reads that as "not set".
/// This visits every value of the config, so it reads the slots themselves.
void checkPlaceholders(ir::Message message, DiagnosticEngine &diags) {
  for (const ir::Slot &slot : message.slots()) {
    const schema::Field &field = message.type().fields[slot.field];
    if (slot.has(ir::Slot::EmptyList))
      continue;
    if (field.kind == schema::Kind::String && slot.text().contains('$'))
      checkString({field, slot}, diags);
    else if (field.isMessage() && field.name != "parameters")
      checkPlaceholders(ir::Value(field, slot).asMessage(), diags);
  }
}
} // namespace cfgc::dialect::triton
