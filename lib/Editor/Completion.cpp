//===- Completion.cpp - What may be written at the cursor -----------------===//
#include "Ensembles.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Schema/Loader.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace cfgc;
using namespace cfgc::editor;

/// A longer list is cut down to what matches the text typed so far.
static constexpr size_t maxItems = 200;

static void addFields(const Cursor &cursor, std::vector<Completion> &items) {
  const Cursor::Scope &scope = cursor.scope();
  llvm::SmallPtrSet<const schema::Field *, 16> written;
  std::vector<bool> isChosen(scope.type->oneofs.size());
  for (const Cursor::Entry &entry : scope.entries)
    if (entry.field && entry.field->owner == scope.type) {
      written.insert(entry.field);
      if (entry.field->inOneof())
        isChosen[entry.field->oneof] = true;
    }

  std::vector<const schema::Field *> fields;
  for (const schema::Field &field : scope.type->fields)
    if (!(field.inOneof() && isChosen[field.oneof]) &&
        scope.type->find(field.name) == &field)
      fields.push_back(&field);
  // The author of a schema tends to declare the important fields first.
  std::ranges::stable_sort(fields, {}, [](const schema::Field *field) {
    return std::tuple(field->isDeprecated, !field->isRequired,
                      field->isExtension(), field->loc, field->number);
  });
  for (const schema::Field *field : fields)
    if (std::optional<sema::Phrase> phrase = cursor.scanner->spell(*field);
        phrase && (phrase->mayRepeat || !written.contains(field)))
      items.push_back({Completion::Field, phrase->name, phrase->name,
                       phrase->snippet, typeOf(*field), field,
                       field->isDeprecated});
}

/// A schema holds only the files that the config has needed so far, so the
/// others come from the index.
static void addIndexedExtensions(const Analysis &analysis,
                                 const schema::MessageType &type,
                                 std::vector<Completion> &items) {
  llvm::StringSet<> seen;
  for (const schema::Definition &found : analysis.document->listDefinitions())
    if (found.extends(type.fullName))
      if (std::string name = formatText("[{}]", found.fullName);
          !type.find(name) && seen.insert(name).second)
        items.push_back({Completion::Field, name, name, "", "extension"});
}

/// Each item has a type URL as its `text`.
static std::vector<Completion> findAnyTypes(const Analysis &analysis) {
  std::vector<Completion> items;
  llvm::StringSet<> seen;
  auto add = [&](StringRef name, std::optional<Declaration> declaration) {
    if (seen.insert(name).second)
      items.push_back({Completion::Type, name.str(), schema::typeUrlOf(name),
                       "", "", declaration});
  };
  for (const schema::MessageType &type :
       analysis.document->schema.type->pool->messages())
    if (!type.isMapEntry && type.wellKnown != schema::WellKnown::Any)
      add(type.fullName, &type);
  for (const schema::Definition &found : analysis.document->listDefinitions())
    if (!found.isExtension())
      add(found.fullName, std::nullopt);
  return items;
}

static bool isJson(const Analysis &analysis) {
  return analysis.language() == &dialect::json;
}

static std::vector<Completion> completeName(const Analysis &analysis,
                                            const Cursor &cursor) {
  const Cursor::Scope &scope = cursor.scope();
  std::vector<Completion> items;
  if (scope.isMap)
    return items;
  if (scope.type->wellKnown != schema::WellKnown::Any || isJson(analysis) ||
      (!scope.entries.empty() && scope.entries[0].field)) {
    addFields(cursor, items);
  } else if (scope.entries.empty()) {
    for (Completion &item : items = findAnyTypes(analysis)) {
      item.text = formatText("[{}]", item.text);
      item.snippet = sema::messageSnippet;
    }
  }
  if (scope.type->isExtendable)
    addIndexedExtensions(analysis, *scope.type, items);
  StringRef typed = unquote(cursor.word);
  // Inference takes the word that is being typed for a field.
  llvm::erase_if(items, [&](const Completion &item) {
    return (scope.type->isInferred() && item.text == typed) ||
           (typed.starts_with("[") && !item.text.starts_with("["));
  });
  // A name that has its value is only being corrected.
  if (StringRef rest = analysis.text().substr(cursor.range.end).ltrim(" \t");
      !cursor.word.empty() && rest.find_first_of(":{<[") == 0)
    for (Completion &item : items)
      item.snippet.clear();
  return items;
}

static std::vector<Completion> completeConstant(const schema::Field &field) {
  std::vector<Completion> items;
  if (field.kind == schema::Kind::Bool)
    for (const char *name : {"true", "false"})
      items.push_back({Completion::Constant, name, name});
  if (const schema::EnumType *type = field.enumeration)
    for (const schema::EnumValue &value : type->values)
      items.push_back({Completion::Constant, value.name.str(), value.name.str(),
                       "", type->name().str(), Enumerator{type, &value},
                       value.isDeprecated});
  return items;
}

static std::vector<Completion> completeValue(const Analysis &analysis,
                                             const Cursor &cursor) {
  const schema::Field &field = *cursor.scope().field;
  if (!field.isText())
    return completeConstant(field);
  return field.owner->wellKnown == schema::WellKnown::Any && field.number == 1
             ? findAnyTypes(analysis)
             : completeInEnsemble(analysis, cursor);
}

static std::string quoteForTextFormat(StringRef text, char quote) {
  std::string quoted{quote};
  for (char c : text)
    if (c == quote || c == '\\' || uint8_t(c) < ' ')
      quoted += formatText("\\{:03o}", uint8_t(c));
    else
      quoted += c;
  return quoted + quote;
}

/// JSON has everything but a bool in quotes, and text format only strings.
static void addQuotes(const Analysis &analysis, const Cursor &cursor,
                      MutableArrayRef<Completion> items) {
  const schema::Field *field =
      cursor.role == Cursor::Role::Value ? cursor.scope().field : nullptr;
  for (Completion &item : items)
    if (isJson(analysis) && (!field || field->kind != schema::Kind::Bool))
      item.text = ir::quoteForJson(item.text);
    else if (field && field->isText())
      item.text = quoteForTextFormat(item.text,
                                     cursor.word.starts_with("'") ? '\'' : '"');
}

/// Whether the characters of \p typed occur in \p text in their order.
static bool matchesLoosely(StringRef text, StringRef typed) {
  for (char c : text)
    if (!typed.empty() && llvm::toLower(c) == llvm::toLower(typed.front()))
      typed = typed.drop_front();
  return typed.empty();
}

Completions editor::complete(const Analysis &analysis, size_t offset) {
  std::optional<Cursor> cursor = Cursor::at(analysis, offset);
  if (!cursor)
    return {};
  Completions result{cursor->range};
  const schema::Field *field = cursor->scope().field;
  StringRef word = cursor->word;
  bool isClosed = isQuoted(word) && unquote(word).end() != word.end();
  if (offset == result.range.end && (isClosed || word.ends_with("]")))
    return {};
  // An unclosed string runs on over whatever else is on its line.
  if (isQuoted(word) && !isClosed)
    result.range.end = offset;

  if (cursor->role == Cursor::Role::Name && cursor->scope().type)
    result.items = completeName(analysis, *cursor);
  else if (cursor->role == Cursor::Role::Value && field)
    result.items = completeValue(analysis, *cursor);
  addQuotes(analysis, *cursor, result.items);

  if (result.items.size() > maxItems) {
    result.isIncomplete = true;
    StringRef typed = analysis.text().slice(result.range.begin, offset);
    llvm::erase_if(result.items, [&](const Completion &item) {
      return !matchesLoosely(item.text, typed);
    });
    // A loose match of a long name says little, so exact ones go first.
    std::ranges::stable_partition(result.items, [&](const Completion &item) {
      return StringRef(item.text).contains_insensitive(typed.ltrim("\"["));
    });
    result.items.resize(std::min(result.items.size(), maxItems));
  }
  return result;
}
