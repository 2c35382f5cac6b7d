//===- Templates.cpp - Comparing templates that have no values ------------===//
#include "Review/Templates.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Edit/Placeholders.h"

using namespace cfgc;
using namespace cfgc::driver;

/// A placeholder for a field's name stays, and so is reported.
static std::vector<Edit> quotePlaceholders(StringRef text) {
  using edit::Placeholder;
  std::vector<Edit> edits;
  for (auto [placeholder, role] : edit::findPlaceholders(text)) {
    if (role == Placeholder::FieldName)
      continue;
    StringRef before = text.take_front(placeholder.begin() - text.begin());
    bool isNegated = before.consume_back("-");
    edits.push_back(
        {before.size(), isNegated + placeholder.size(),
         formatText("{}\"{}{}\"",
                    role == Placeholder::WholeFields ? "_fields: " : "",
                    isNegated ? "-" : "", placeholder)});
  }
  return edits;
}

std::unique_ptr<Document>
driver::reopenWithQuotedPlaceholders(const Document &typed) {
  frontend::Settings settings = typed.settings;
  settings.schemaFiles = {};
  settings.message.clear();
  settings.builtinSchema = nullptr;
  settings.infersSchema = settings.keepsText = true;
  settings.defaults.reset();
  settings.diagnostics.hidesWarnings = true; // The typed document has them.
  auto document =
      std::make_unique<Document>(typed.workspace, typed.path, settings);
  if (!document->advanceTo(Phase::Read))
    return document;
  for (frontend::Input &input : document->inputs)
    if (input.language == &dialect::textProto)
      if (SourceBuffer *quoted = document->sources.addEdited(
              *input.buffer, quotePlaceholders(input.buffer->text()),
              document->diags))
        input.buffer = quoted;
  return document;
}
