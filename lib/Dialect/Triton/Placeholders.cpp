//===- Placeholders.cpp - What is left of a template ----------------------===//
#include "Triton.h"

#include "cfgc/Passes/Placeholders.h"

namespace cfgc::dialect::triton {
bool hasPlaceholder(StringRef text) {
  return !passes::findPlaceholder(text).empty();
}

/// A parameter may keep its placeholder: TensorRT-LLM reads that as "not set".
void checkPlaceholders(ir::Message message, DiagnosticEngine &diags) {
  for (ir::Values values : message.fields()) {
    if (values.field()->isNumeric() || values.field()->name == "parameters")
      continue;
    for (ir::Value value : values)
      if (values.field()->isMessage())
        checkPlaceholders(value.asMessage(), diags);
      else if (StringRef left = passes::findPlaceholder(value.asString());
               !left.empty())
        diags.report(value.loc(), rule::Placeholder,
                     "the server takes the placeholder '{}' as it is written; "
                     "give it a value with -D {}=VALUE",
                     left, left.drop_front(2).drop_back());
  }
}
} // namespace cfgc::dialect::triton
