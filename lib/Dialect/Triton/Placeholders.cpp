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
void checkPlaceholders(ir::Message message, DiagnosticEngine &diags) {
  for (ir::Values values : message.fields()) {
    const schema::Field &field = *values.field();
    bool isEntered = field.isMessage() && field.name != "parameters";
    for (ir::Value value : values)
      if (isEntered)
        checkPlaceholders(value.asMessage(), diags);
      else if (field.kind == schema::Kind::String &&
               value.asString().contains('$'))
        checkString(value, diags);
  }
}
} // namespace cfgc::dialect::triton
