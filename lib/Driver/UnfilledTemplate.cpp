//===- UnfilledTemplate.cpp - Questions that need no placeholder ----------===//
#include "UnfilledTemplate.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Edit/Placeholders.h"
#include "cfgc/Syntax/Tree.h"

using namespace cfgc;
using namespace cfgc::driver;

ir::Message
UnfilledTemplate::salvage(function_ref<bool(const schema::Field &)> isRead) {
  // Overlays, edits and defaults have not run, and might change any value.
  if (!isTemplate(document) ||
      !document.diags.hasOnlyErrorsOf(rule::UnfilledPlaceholder) ||
      document.hasChanges() || document.settings.defaults ||
      document.schema.isInferred ||
      document.inputs[0].language != &dialect::textProto)
    return ir::Message();

  StringRef text = document.inputs[0].buffer->text();
  syntax::Tree tree = syntax::parseTextProtoTree(text);
  auto fields = tree.root().children();
  auto holder = fields.begin();
  for (const edit::Placeholder &placeholder : edit::findPlaceholders(text)) {
    size_t offset = tree.offsetOf(placeholder.text.begin());
    while (holder != fields.end() && holder->end <= offset)
      ++holder;
    const schema::Field *field =
        holder != fields.end() && holder->begin < offset
            ? document.schema.type->find(tree.tokenAt(holder->begin).text())
            : nullptr;
    if (!field || isRead(*field))
      return ir::Message();
  }
  diagnostics.discard();
  return document.inputs[0].message;
}
