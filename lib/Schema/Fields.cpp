//===- Fields.cpp - Linking fields and extensions -------------------------===//
#include "Linker.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Schema/Loader.h"

using namespace cfgc;
using namespace cfgc::schema;
using proto::Features;
using Label = proto::Field::Label;

namespace {
struct ScalarType {
  StringRef name;
  Kind kind;
  Encoding encoding = Encoding::Usual;
};
} // namespace

static constexpr ScalarType scalarTypes[] = {
    {"string", Kind::String},
    {"bool", Kind::Bool},
    {"float", Kind::Float},
    {"int32", Kind::Int32},
    {"uint32", Kind::UInt32},
    {"int64", Kind::Int64},
    {"uint64", Kind::UInt64},
    {"double", Kind::Double},
    {"bytes", Kind::Bytes},
    {"sint32", Kind::Int32, Encoding::ZigZag},
    {"sint64", Kind::Int64, Encoding::ZigZag},
    {"fixed32", Kind::UInt32, Encoding::Fixed},
    {"fixed64", Kind::UInt64, Encoding::Fixed},
    {"sfixed32", Kind::Int32, Encoding::Fixed},
    {"sfixed64", Kind::Int64, Encoding::Fixed}};

const Symbol *Linker::resolveType(proto::Name name, const Scope &scope) {
  auto [found, firstPart] = symbols.resolve(name.text(), *scope.symbol, unit);
  if (!found && mayLackNames && !unresolved)
    unresolved = name;
  if (found || mayLackNames)
    return found;

  DiagnosticBuilder report = diags.report(name.range(), rule::Schema,
                                          "unknown type '{}'", name.text());
  if (!report.wantsSuggestion())
    return nullptr;
  const Symbol *hidden =
      symbols.resolve(name.text(), *scope.symbol, nullptr).found;
  if (const NamedType *type =
          hidden ? hidden->type : findWellKnownMessage(name.text().ltrim('.'));
      type && !llvm::any_of(units, [&](const Unit &other) {
        return other.visibleTo == unit && other.file->name == type->file->name;
      })) {
    report.note({}, "it needs 'import \"{}\";'", type->file->name);
    return nullptr;
  }

  NameMatcher matcher(name.text());
  for (const ScalarType &scalar : scalarTypes)
    matcher.consider(scalar.name);
  report.suggest(matcher.best().empty()
                     ? symbols.suggestType(name.text(), *scope.symbol, *unit)
                     : matcher.best());
  if (firstPart && firstPart->scope != &symbols.root())
    report.note(firstPart->name.range(), "here '{}' stands for '{}'",
                firstPart->name.text(), fullNameOf(*firstPart));
  return nullptr;
}

/// Sets the kind and the default. Returns whether the type is known.
bool Linker::setType(Field &field, const proto::Field &source) {
  const Symbol *symbol = nullptr;
  const ScalarType *scalar =
      std::ranges::find(scalarTypes, source.type.text(), &ScalarType::name);
  if (scalar != std::end(scalarTypes)) {
    field.kind = scalar->kind;
    field.encoding = scalar->encoding;
  } else if (!(symbol = resolveType(source.type, scopeAt(source.parent)))) {
    return false;
  } else if (!(field.message = symbol->message())) {
    field.kind = Kind::Enum;
    field.enumeration = static_cast<const EnumType *>(symbol->type);
  }

  const proto::Constant *value = source.options.defaultValue;
  if (!value)
    return true;
  field.hasDefault = true;
  if (field.isRepeated || field.isMessage())
    diags.report(value->range, rule::Schema, "a {} field cannot have a default",
                 field.isRepeated ? "repeated" : "message");
  else if (symbol)
    setEnumDefault(field, *symbol, *value);
  else
    setScalarDefault(field, *value, pool, diags);
  return true;
}

void Linker::setEnumDefault(Field &field, const Symbol &enumeration,
                            const proto::Constant &value) {
  bool isName = value.kind == proto::Constant::Word && !value.isNegative;
  const Symbol *symbol = symbols.find(*enumeration.scope, value.text);
  if (isName && symbol && symbol->kind == Symbol::EnumValue &&
      symbol->type == field.enumeration) {
    field.defaultBits = int64_t(symbol->number);
    return;
  }
  // A value whose name clashes is not in the table.
  if (enumeration.unit->isDamaged || (isName && symbol && !clashes.empty()))
    return;
  diags
      .report(value.range, rule::Schema,
              "the default of '{}' must be the name of a value of '{}'",
              field.name, field.typeName())
      .suggest(value.text, field.enumeration->names());
}

void Linker::nameExtension(Field &field, const proto::Field &source,
                           const MessageType &owner) {
  const Scope &scope = scopeAt(source.parent);
  auto bracket = [&](StringRef name) {
    return pool.save(formatText("[{}]", name));
  };
  field.name = field.jsonName = bracket(qualify(scope, source.name));
  field.extensionFile = unit->file;
  if (owner.isMessageSet && field.message &&
      field.message == scope.symbol->message())
    field.textName = bracket(field.message->fullName);
}

static bool isMapKey(Kind kind) {
  return kind <= Kind::UInt64 || kind == Kind::String;
}

/// Refuses what has no meaning in a config or on the wire.
void Linker::checkField(const Field &field, const proto::Field &source,
                        const MessageType &owner) {
  auto refuse = [&](SourceRange range, StringRef reason) {
    diags.report(range, rule::Schema, "{}", reason);
  };
  if (owner.isMapEntry && field.name == "key" && !isMapKey(field.kind))
    refuse(source.type.range(),
           "the key of a map must be an integer, a bool or a string");
  else if (field.isRepeated && field.inOneof())
    refuse(source.name.range(),
           "a oneof cannot hold a repeated field or a map");
  else if (field.isExtension() && (field.isMap() || owner.isMapEntry))
    refuse(source.name.range(), "a map cannot be an extension or have one");
  else if (owner.isMessageSet &&
           (!field.isExtension() || !field.isMessage() || field.isRepeated))
    refuse(source.name.range(),
           "a message set holds only extensions that are single messages");
  else if (field.hasDefault && !field.hasPresence && !field.isRepeated)
    refuse(source.options.defaultValue->range,
           "a field without presence, as in proto3, cannot have a default");
}

/// Whether text format names \p field by its type, as it does a group.
static bool isGroupLike(const Field &field, const MessageType &owner) {
  return field.encoding == Encoding::Delimited &&
         field.message->parent == &owner &&
         field.message->name().lower() == field.name;
}

static void applyFeatures(Field &field, Label label, Features features,
                          const MessageType &owner) {
  bool isAlwaysOptional =
      field.inOneof() || field.isExtension() || owner.isMapEntry;
  field.isRequired = !field.isRepeated && !isAlwaysOptional &&
                     (label == Label::Required ||
                      features.presence == Features::Presence::Required);
  field.hasPresence =
      !field.isRepeated &&
      (isAlwaysOptional || field.isMessage() || label != Label::None ||
       features.presence != Features::Presence::Implicit);
  field.isPacked = field.isRepeated && field.isNumeric() &&
                   features.lists == Features::Lists::Packed;
  if (field.message && features.messages == Features::Messages::Delimited &&
      !field.isMap() && !owner.isMapEntry && !owner.isMessageSet)
    field.encoding = Encoding::Delimited;
  if (isGroupLike(field, owner))
    field.textName = field.message->name();
}

void Linker::addField(const proto::Field &source, MessageType &owner,
                      Features features, bool mayRepeatNumber) {
  int64_t largest = owner.isMessageSet ? INT32_MAX : (1 << 29) - 1;
  if (source.number.value < 1 || source.number.value > largest)
    diags.report(source.number.loc, rule::Schema,
                 "a field's number must be from 1 to {}", largest);
  else if (mayRepeatNumber)
    claimNumber(source.extendee ? extendedNumbers : numbers, owner, source.name,
                source.number);
  Field &field = owner.fields.emplace_back();
  field.name = source.name.text();
  if (source.options.jsonName)
    field.jsonName = source.options.jsonName->text;
  field.number = source.number.value;
  field.loc = source.name.loc;
  field.oneof = source.oneof;
  field.isRepeated = source.label == Label::Repeated;
  field.isDeprecated = source.options.isDeprecated;
  if (!setType(field, source))
    return;
  if (source.extendee)
    nameExtension(field, source, owner);
  applyFeatures(field, source.label, inherit(features, source.options.features),
                owner);
  checkField(field, source, owner);
}

MessageType *Linker::resolveExtendee(const proto::Field &extension) {
  proto::Name name = *extension.extendee;
  const Symbol *symbol = resolveType(name, scopeAt(extension.parent));
  MessageType *type = symbol ? symbol->message() : nullptr;
  if (symbol && !type)
    diags.report(name.range(), rule::Schema,
                 "'{}' is an enum; only a message can be extended",
                 name.text());
  if (type && extendedTypes.insert(type).second)
    for (const Field &field : type->fields)
      extendedNumbers.try_emplace({type, field.number}, field.name, field.loc);
  return type;
}

void Linker::addFields(const proto::File &source) {
  struct Summary {
    uint32_t count = 0;
    bool isAscending = true; ///< If so, no number is used twice.
    int64_t lastNumber = 0;
  };
  SmallVector<Summary, 32> summaries(source.messages.size());
  for (const proto::Field &field : source.fields) {
    // Other files may declare names at the top level too.
    define(*scopeAt(field.parent).symbol, field.name,
           field.parent < 0 ? Symbol::Other : Symbol::Field);
    if (field.extendee)
      continue;
    Summary &summary = summaries[field.parent];
    ++summary.count;
    summary.isAscending &= summary.lastNumber < field.number.value;
    summary.lastNumber = field.number.value;
  }

  for (const proto::Field &field : source.fields) {
    if (field.extendee)
      continue;
    const Scope &scope = scopeAt(field.parent);
    Features features = scope.features;
    if (field.oneof >= 0)
      features = inherit(
          features,
          source.messages[field.parent].oneofs[field.oneof].options.features);
    const Summary &summary = summaries[field.parent];
    scope.symbol->message()->fields.reserve(summary.count);
    addField(field, *scope.symbol->message(), features, !summary.isAscending);
  }

  // Extensions come after a message's own fields.
  llvm::DenseMap<const proto::Name *, MessageType *> extendees;
  for (const proto::Field &field : source.fields) {
    if (!field.extendee)
      continue;
    auto [entry, isNew] = extendees.try_emplace(field.extendee);
    if (isNew)
      entry->second = resolveExtendee(field);
    if (entry->second)
      addField(field, *entry->second, scopeAt(field.parent).features,
               /*mayRepeatNumber=*/true);
  }
}
