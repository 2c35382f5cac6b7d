//===- Templates.cpp - Comparing templates that have no values ------------===//
//
// Each placeholder becomes a string that spells it:
//
//   count: ${n}      count: "${n}"
//   group: ${gpu}    group: { _fields: "${gpu}" }
//   ${extra}         _fields: "${extra}"
//
// No real schema takes those, so each side is read with a copy of its own. The
// copies of both sides are loosened alike, or equal values would differ in
// type.
//
//===----------------------------------------------------------------------===//
#include "Review/Templates.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Edit/Placeholders.h"

using namespace cfgc;
using namespace cfgc::driver;
using schema::Field;
using schema::MessageType;

static constexpr StringRef wholeFieldsName = "_fields";

/// The fields that must take text, by the full name of their message and their
/// own.
using TextFields = std::set<std::pair<StringRef, StringRef>>;

/// A placeholder for a field's name stays, and so is reported.
static std::vector<Edit> quotePlaceholders(const SourceBuffer &buffer,
                                           const MessageType *root,
                                           TextFields &textFields) {
  using edit::Placeholder;
  StringRef text = buffer.text();
  std::unique_ptr<sema::Scanner> scanner = sema::scanTextProto({buffer, root});
  std::vector<Edit> edits;
  for (auto [placeholder, role] : edit::findPlaceholders(text)) {
    if (role == Placeholder::FieldName)
      continue;
    while (!scanner->peek().empty() &&
           scanner->peek().end() <= placeholder.begin())
      scanner->take();
    StringRef before = text.take_front(placeholder.begin() - text.begin());
    before.consume_back("-");
    StringRef written =
        text.slice(before.size(), placeholder.end() - text.begin());
    std::string quoted = formatText("\"{}\"", written);

    const sema::Scanner::Scope &scope = scanner->scopes().back();
    if (role == Placeholder::WholeFields) {
      quoted = formatText("{}: {}", wholeFieldsName, quoted);
      if (scope.type)
        textFields.emplace(scope.type->fullName, wholeFieldsName);
    } else if (scope.content) {
      quoted = formatText("{{ {}: {} }}", wholeFieldsName, quoted);
      textFields.emplace(scope.content->fullName, wholeFieldsName);
    } else if (scope.field) {
      textFields.emplace(scope.type->fullName, scope.field->name);
    }
    edits.push_back({before.size(), written.size(), std::move(quoted)});
  }
  return edits;
}

/// Makes \p copy, whose fields are still those of \p type, take text where it
/// must. A type without a file counts as inferred, so no rule runs on it, and
/// its strings also take numbers and words.
static void loosen(MessageType &copy, const MessageType &type,
                   const TextFields &textFields) {
  bool isChanged = false;
  for (Field &field : copy.fields) {
    field.isRequired = false; // A placeholder may stand for it.
    if (!textFields.contains({type.fullName, field.name}) || field.isMessage())
      continue;
    field.kind = schema::Kind::String;
    field.enumeration = nullptr;
    field.hasPresence = !field.isRepeated;
    isChanged = true;
  }
  if (textFields.contains({type.fullName, wholeFieldsName})) {
    copy.fields.push_back({.name = wholeFieldsName,
                           .kind = schema::Kind::String,
                           .isRepeated = true});
    copy.isMapEntry = false;
    isChanged = true;
  }
  if (type.wellKnown != schema::WellKnown::None && !isChanged)
    copy.file = type.file;
}

namespace {
struct LoosenedSchema : schema::LoadedSchema {
  /// It owns the enums, and some names.
  std::shared_ptr<const schema::LoadedSchema> original;
};
} // namespace

static frontend::SchemaChoice loosen(const frontend::SchemaChoice &choice,
                                     const TextFields &textFields) {
  auto loosened = std::make_shared<LoosenedSchema>();
  if ((loosened->original = choice.loaded))
    loosened->filesRead = choice.loaded->filesRead;
  schema::Pool &pool = *(loosened->pool = std::make_unique<schema::Pool>());
  llvm::DenseMap<const MessageType *, MessageType *> copies;
  for (const MessageType &type : choice.type->pool->messages())
    copies[&type] = &pool.addMessage(type.fullName);
  for (auto [type, copy] : copies) {
    copy->fields = type->fields;
    copy->oneofs = type->oneofs;
    copy->reservedNames = type->reservedNames;
    copy->isMapEntry = type->isMapEntry;
    for (Field &field : copy->fields)
      field.message = copies.lookup(field.message);
    loosen(*copy, *type, textFields);
  }
  pool.finish();
  return {.type = copies[choice.type], .loaded = loosened};
}

static std::unique_ptr<Document> reopenQuoted(const Document &typed,
                                              TextFields &textFields) {
  frontend::Settings settings = typed.settings;
  settings.keepsText = true;
  settings.isLinting = false;
  settings.defaults.reset();
  auto document =
      std::make_unique<Document>(typed.workspace, typed.path, settings);
  // The typed document has had the warnings.
  document->diags.setFilter([](const Rule &rule, SourceLoc) {
    return rule.severity == Severity::Error;
  });
  if (!document->advanceTo(Phase::Schema))
    return document;
  for (frontend::Input &input : document->inputs)
    if (input.language == &dialect::textProto)
      if (SourceBuffer *quoted = document->sources.addEdited(
              *input.buffer,
              quotePlaceholders(*input.buffer, typed.schema.type, textFields),
              document->diags))
        input.buffer = quoted;
  return document;
}

void driver::reopenWithQuotedPlaceholders(std::unique_ptr<Document> &before,
                                          std::unique_ptr<Document> &after) {
  TextFields textFields;
  SmallVector<std::pair<Document *, std::unique_ptr<Document>>, 2> sides;
  for (std::unique_ptr<Document> *side : {&before, &after})
    if (std::unique_ptr<Document> typed = std::move(*side)) {
      *side = reopenQuoted(*typed, textFields);
      sides.emplace_back(side->get(), std::move(typed));
    }
  for (auto &[quoted, typed] : sides)
    if (!typed->schema.isInferred &&
        typed->inputs[0].language == &dialect::textProto)
      quoted->schema = loosen(typed->schema, textFields);
}
