//===- Completion.cpp - What may be written at the cursor -----------------===//
#include "Ensembles.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace cfgc;
using namespace cfgc::editor;

/// A longer list is cut down to what matches the text typed so far.
static constexpr size_t mostItems = 200;

static constexpr StringRef messageSnippet = " {\n\t$0\n}";

/// What follows the name of \p field, with the tab stop number \p stop.
static std::string valueSnippet(const schema::Field &field, unsigned stop = 1) {
  if (field.isMap())
    return formatText(" {{\n\tkey{}\n\tvalue{}\n}}",
                      valueSnippet(field.message->keyField(), 1),
                      field.message->valueField().isMessage()
                          ? " { $0 }"
                          : valueSnippet(field.message->valueField(), 2));
  if (field.isMessage())
    return messageSnippet.str();
  if (field.isText())
    return formatText(": \"${}\"", stop);
  if (field.isRepeated)
    return formatText(": [${}]", stop);
  if (field.kind == schema::Kind::Bool)
    return formatText(": ${{{}|true,false|}}", stop);
  constexpr size_t mostChoices = 50;
  if (field.enumeration && field.enumeration->values.size() <= mostChoices)
    return formatText(": ${{{}|{}|}}", stop,
                      llvm::join(field.enumeration->names(), ","));
  return formatText(": ${}", stop);
}

static void addFields(const Cursor::Scope &scope,
                      std::vector<Completion> &items) {
  llvm::SmallPtrSet<const schema::Field *, 16> written;
  std::vector<bool> isChosen(scope.type->oneofs.size());
  for (const Cursor::Entry &entry : scope.entries)
    if (entry.field && !entry.field->isRepeated) {
      written.insert(entry.field);
      if (entry.field->inOneof())
        isChosen[entry.field->oneof] = true;
    }

  std::vector<const schema::Field *> fields;
  for (const schema::Field &field : scope.type->fields)
    if (!written.contains(&field) &&
        !(field.inOneof() && isChosen[field.oneof]))
      fields.push_back(&field);
  // The author of a schema tends to declare the important fields first.
  std::ranges::stable_sort(fields, {}, [](const schema::Field *field) {
    return std::tuple(field->isDeprecated, !field->isRequired,
                      field->isExtension(), field->loc, field->number);
  });
  for (const schema::Field *field : fields)
    items.push_back({Completion::Field, field->textName.str(),
                     field->textName.str(), valueSnippet(*field),
                     typeOf(*field), field, field->isDeprecated});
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

static void addAnyTypes(const Analysis &analysis,
                        std::vector<Completion> &items) {
  llvm::StringSet<> seen;
  auto add = [&](StringRef name, std::optional<Declaration> declaration) {
    if (seen.insert(name).second)
      items.push_back({Completion::Type, name.str(),
                       formatText("[type.googleapis.com/{}]", name),
                       messageSnippet.str(), "", declaration});
  };
  for (const schema::MessageType &type :
       analysis.document->schema.type->pool->messages())
    if (!type.isMapEntry && type.wellKnown != schema::WellKnown::Any)
      add(type.fullName, &type);
  for (const schema::Definition &found : analysis.document->listDefinitions())
    if (!found.isExtension())
      add(found.fullName, std::nullopt);
}

static std::vector<Completion> completeName(const Analysis &analysis,
                                            const Cursor &cursor) {
  const Cursor::Scope &scope = cursor.scope();
  std::vector<Completion> items;
  if (scope.type->wellKnown == schema::WellKnown::Any) {
    if (scope.entries.empty())
      addAnyTypes(analysis, items);
    else if (scope.entries[0].field)
      addFields(scope, items);
  } else {
    addFields(scope, items);
    if (scope.type->isExtendable)
      addIndexedExtensions(analysis, *scope.type, items);
  }

  // Inference takes the word that is being typed for a field.
  if (scope.type->isInferred())
    llvm::erase_if(items, [&](const Completion &item) {
      return item.text == cursor.word;
    });
  if (cursor.word.starts_with("["))
    llvm::erase_if(items, [](const Completion &item) {
      return !item.text.starts_with("[");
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

static std::vector<Completion> completeString(const Analysis &analysis,
                                              const Cursor &cursor) {
  std::vector<Completion> items = completeInEnsemble(analysis, cursor);
  char quote = cursor.word.starts_with("'") ? '\'' : '"';
  for (Completion &item : items) {
    item.text = quote;
    for (char c : item.label)
      if (c == quote || c == '\\' || uint8_t(c) < ' ')
        item.text += formatText("\\{:03o}", uint8_t(c));
      else
        item.text += c;
    item.text += quote;
  }
  return items;
}

/// Whether the characters of \p typed occur in \p text in their order.
static bool matchesLoosely(StringRef text, StringRef typed) {
  for (char c : text)
    if (!typed.empty() && llvm::toLower(c) == llvm::toLower(typed.front()))
      typed = typed.drop_front();
  return typed.empty();
}

Completions editor::complete(const Analysis &analysis, size_t offset) {
  std::optional<Cursor> cursor =
      Cursor::at(analysis, offset, /*isTyping=*/true);
  if (!cursor || !cursor->scope().type)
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

  if (cursor->role == Cursor::Role::Name)
    result.items = completeName(analysis, *cursor);
  else if (cursor->role == Cursor::Role::Value && field)
    result.items = field->isText() ? completeString(analysis, *cursor)
                                   : completeConstant(*field);

  if (result.items.size() > mostItems) {
    result.isIncomplete = true;
    StringRef typed = analysis.text().slice(result.range.begin, offset);
    llvm::erase_if(result.items, [&](const Completion &item) {
      return !matchesLoosely(item.text, typed);
    });
    // A loose match of a long name says little, so exact ones go first.
    std::ranges::stable_partition(result.items, [&](const Completion &item) {
      return StringRef(item.text).contains_insensitive(typed.ltrim('['));
    });
    result.items.resize(std::min(result.items.size(), mostItems));
  }
  return result;
}
