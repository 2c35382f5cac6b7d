//===- Hover.cpp - Describing what a schema declares ----------------------===//
#include "Cursor.h"
#include "cfgc/IR/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::editor;

std::string editor::typeOf(const schema::Field &field) {
  if (field.isMap())
    return formatText("map<{}, {}>", field.message->keyField().typeName(),
                      field.message->valueField().typeName());
  return formatText("{}{}",
                    field.isRepeated   ? "repeated "
                    : field.isRequired ? "required "
                                       : "",
                    field.typeName());
}

static std::string joinParagraphs(std::vector<std::string> paragraphs) {
  llvm::erase(paragraphs, "");
  return llvm::join(paragraphs, "\n\n");
}

static std::string describeDefault(const schema::Field &field) {
  // A zero says nothing, but the name of an enum's does.
  if (!field.hasDefault &&
      (!field.enumeration || field.isRepeated || field.isRequired))
    return "";
  ir::Value absent(field);
  return formatText("The default is `{}`.",
                    field.isText() ? ir::quoteForJson(absent.asString())
                                   : ir::toString(absent));
}

static std::string describeOneof(const schema::Field &field) {
  std::vector<std::string> rivals;
  for (const schema::Field *other : field.owner->byNumber)
    if (field.excludes(*other))
      rivals.push_back(formatText("`{}`", other->textName));
  constexpr size_t maxNamed = 8;
  if (rivals.size() > maxNamed)
    return formatText("It is one choice of the oneof `{}`.",
                      field.owner->oneofs[field.oneof]);
  return rivals.empty()
             ? ""
             : formatText("It cannot be set with {}.", joinWords(rivals));
}

static StringRef describeDeprecation(bool isDeprecated) {
  return isDeprecated ? "It is deprecated." : "";
}

static Description descriptionOf(const schema::MessageType *type) {
  return {formatText("message {}", type->fullName),
          schema::commentOf(type->file, type->loc)};
}

static Description descriptionOf(const schema::Field *field) {
  if (field->owner->isInferred())
    return {formatText("{} {}", typeOf(*field), field->name),
            "The type is inferred, since the file has no schema."};
  std::string comment = schema::commentOf(fileOf(*field), field->loc);
  const schema::NamedType *type = field->message;
  if (type = type ? type : field->enumeration; type && comment.empty())
    comment = schema::commentOf(type->file, type->loc);
  return {
      formatText("{} {} = {}", typeOf(*field), field->name.trim("[]"),
                 field->number),
      joinParagraphs({comment, describeDefault(*field), describeOneof(*field),
                      describeDeprecation(field->isDeprecated).str()})};
}

static Description descriptionOf(Enumerator enumerator) {
  auto [type, value] = enumerator;
  return {formatText("{} {} = {}", type->name(), value->name, value->number),
          joinParagraphs({schema::commentOf(type->file, value->loc),
                          describeDeprecation(value->isDeprecated).str()})};
}

Description editor::describe(const Declaration &declaration) {
  return std::visit([](auto declared) { return descriptionOf(declared); },
                    declaration);
}

std::optional<Hover> editor::hover(const Analysis &analysis, size_t offset) {
  std::optional<Cursor> cursor = Cursor::at(analysis, offset);
  std::optional<Declaration> declaration =
      cursor ? cursor->declaration() : std::nullopt;
  if (!declaration)
    return std::nullopt;
  return Hover{cursor->range, describe(*declaration)};
}
