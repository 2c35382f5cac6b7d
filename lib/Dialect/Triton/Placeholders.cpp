//===- Placeholders.cpp - What is left of a template ----------------------===//
#include "Triton.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::dialect::triton {
/// The NAME of the first `${NAME}` in \p text, or an empty string.
static StringRef findPlaceholder(StringRef text) {
  for (size_t at = 0; (at = text.find('$', at)) != StringRef::npos;) {
    StringRef rest = text.drop_front(++at);
    if (!rest.consume_front("{"))
      continue;
    StringRef name =
        rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    if (!name.empty() && !llvm::isDigit(name[0]) &&
        rest.drop_front(name.size()).starts_with("}"))
      return name;
  }
  return {};
}

bool hasPlaceholder(StringRef text) { return !findPlaceholder(text).empty(); }

/// A parameter may keep its placeholder: TensorRT-LLM reads that as "not set".
void checkPlaceholders(ir::Message message, DiagnosticEngine &diags) {
  for (ir::Values values : message.fields()) {
    if (values.field()->isNumeric() || values.field()->name == "parameters")
      continue;
    for (ir::Value value : values)
      if (values.field()->isMessage())
        checkPlaceholders(value.asMessage(), diags);
      else if (StringRef name = findPlaceholder(value.asString());
               !name.empty())
        diags.report(value.loc(), rule::Placeholder,
                     "the server takes the placeholder '${{{0}}}' as it is "
                     "written; give it a value with -D {0}=VALUE",
                     name);
  }
}
} // namespace cfgc::dialect::triton
