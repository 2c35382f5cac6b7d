//===- Model.cpp - The C++ types that stand for a schema ------------------===//
#include "Model.h"

#include "cfgc/Basic/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::emit;
using namespace cfgc::emit::cpp;
using llvm::Twine;
using schema::Field;
using schema::Kind;

StringRef cpp::scalarType(Kind kind) {
  // In the order of schema::Kind.
  static constexpr StringRef numbers[] = {"bool",
                                          "::std::int32_t",
                                          "::std::int64_t",
                                          "::std::uint32_t",
                                          "::std::uint64_t",
                                          "float",
                                          "double"};
  return kind <= Kind::Double ? numbers[size_t(kind)] : "::std::string_view";
}

void cpp::writeEnumValue(Code &code, const Member &member, int32_t number) {
  const schema::EnumType &type = *valueFieldOf(*member.field).enumeration;
  code << member.valueType;
  if (const schema::EnumValue *value = type.find(number))
    code << "::"
         << member.enumeration->enumerators[value - type.values.data()].name;
  else
    (code << '{').decimal(number) << '}';
}

Model::Model(const Root &root, StringRef localNamespace)
    : root(&root), localNamespace(localNamespace) {
  describe(rootMember, root.field(), nullptr);
  defineAll();
}

Model::Model(const schema::Pool &pool, const schema::MessageType *start) {
  symbols.emplace(pool, saver);
  if (start)
    requireStruct(*start);
  else
    requireLoadedTypes();
  defineAll();
}

void Model::defineAll() {
  // Defining a struct may append others.
  size_t defined = 0;
  auto defineTheRest = [&] {
    while (defined != structs.size())
      define(structs[defined++]);
  };
  defineTheRest();
  if (reachesAny) {
    requireLoadedTypes();
    defineTheRest();
  }
}

//===----------------------------------------------------------------------===//
// Finding the declarations
//===----------------------------------------------------------------------===//

void Model::requireSymbol(const Symbol &symbol) {
  if (symbol.enumeration)
    requireEnum(*symbol.enumeration);
  else
    requireStruct(symbol.message ? *symbol.message : *symbol.extension->owner);
}

/// Declares all loaded types, since an `Any` may hold any of them.
void Model::requireLoadedTypes() {
  for (const Symbol &symbol : symbols->all())
    if (!symbol.parent && !symbol.extension &&
        symbol.file->name != "google/protobuf/descriptor.proto")
      requireSymbol(symbol);
}

void Model::declare(Declaration &declaration, const schema::NamedType &type,
                    StringRef localName) {
  if (!type.file) {
    declaration = {
        saver.save(localNamespace + "::" + localScope.claim(localName))};
    return;
  }
  declaration = {symbols->of(type).cppName, type.fullName,
                 commentAt(type.file, type.loc)};
}

const Struct *Model::requireStruct(const schema::MessageType &type,
                                   StringRef localName) {
  if (type.wellKnown == schema::WellKnown::Any) {
    reachesAny = true;
    return nullptr;
  }
  const Struct *&known = structsByType[&type];
  if (!known) {
    Struct &structure = structs.emplace_back();
    declare(structure, type, localName);
    structure.type = &type;
    known = &structure;
  }
  return known;
}

static void nameEnumerators(Enum &enumeration, llvm::StringSaver &saver) {
  Scope scope(saver);
  for (Enum::Enumerator &enumerator : enumeration.enumerators)
    scope.request(enumerator.name, {});
  scope.resolveConflicts();
}

const Enum &Model::requireEnum(const schema::EnumType &type,
                               StringRef localName) {
  const Enum *&known = enumsByType[&type];
  if (known)
    return *known;
  Enum &enumeration = enums.emplace_back();
  known = &enumeration;
  declare(enumeration, type, localName);

  for (const schema::EnumValue &value : type.values)
    enumeration.enumerators.push_back(
        {value.name, value.number,
         textExpression(value.name, enumeration.isLocal()),
         commentAt(type.file, value.loc)});
  nameEnumerators(enumeration, saver);

  if (type.file && type.parent)
    requireStruct(*type.parent);
  return enumeration;
}

/// A local type is named for the path to it: `Layer_ConvolutionParam`.
static std::string localNameFor(const Field &field, const Struct *owner) {
  StringRef outer = owner ? owner->cppName.rsplit("::").second : "";
  // Each level repeats the names above it.
  constexpr size_t longestPrefix = 100;
  std::string name = outer.empty() || outer == "Root"
                         ? ""
                         : (outer.take_front(longestPrefix) + "_").str();
  bool startsWord = true;
  for (char byte : field.name) {
    if (llvm::isAlnum(byte))
      name += startsWord ? llvm::toUpper(byte) : byte;
    startsWord = !llvm::isAlnum(byte);
  }
  return name.empty() ? "Unnamed" : name;
}

void Model::describe(Member &member, const Field &field, const Struct *owner) {
  if (!symbols && field.owner && !field.owner->isInferred())
    symbols.emplace(*field.owner->pool, saver);

  const Field &value = valueFieldOf(field);
  member.field = &field;
  if (value.isMessage()) {
    // Without a schema, values of mixed types are a `google.protobuf.Value`.
    if (!symbols && !value.message->isInferred())
      symbols.emplace(*value.message->pool, saver);
    member.structure =
        requireStruct(*value.message, localNameFor(field, owner));
    member.valueType = member.structure ? member.structure->cppName : anyType;
  } else if (value.kind == Kind::Enum) {
    member.enumeration =
        &requireEnum(*value.enumeration, localNameFor(field, owner));
    member.valueType = member.enumeration->cppName;
  } else {
    member.valueType = scalarType(value.kind);
  }

  member.initializer = "{}";
  if (field.isMap()) {
    StringRef key = scalarType(field.message->keyField().kind);
    std::string arguments = ("<" + key + ", " + member.valueType + ">").str();
    member.type = saver.save("::cfgc::Map" + arguments);
    member.entryType = saver.save("::cfgc::MapEntry" + arguments);
  } else if (field.isRepeated) {
    member.type = saver.save("::cfgc::List<" + member.valueType + ">");
  } else if (field.isMessage()) {
    member.type = saver.save("::cfgc::Ref<" + member.valueType + ">");
  } else {
    member.type = member.valueType;
    member.initializer = defaultInitializer(member);
  }
}

StringRef Model::defaultInitializer(const Member &member) {
  const Field &field = *member.field;
  if (field.isText()) {
    if (field.defaultText.empty())
      return R"({"", 0})";
    StringRef text = textExpression(field.defaultText);
    return saver.save("{" + text + ", " + Twine(field.defaultText.size()) +
                      "}");
  }
  scratch.truncate(0);
  if (member.enumeration)
    writeEnumValue(scratch, member, int32_t(field.defaultBits));
  else
    scratch.number(field.kind, field.defaultBits);
  return saver.save(scratch.text());
}

/// An expression that points to \p bytes and a NUL. A long text gets a name,
/// since a default is written again in each message that skips it.
StringRef Model::textExpression(StringRef bytes, bool isOfLocalType) {
  constexpr size_t longestUnnamed = 200;
  if (bytes.size() <= longestUnnamed) {
    scratch.truncate(0);
    return saver.save(scratch.quoted(bytes).text());
  }
  StringRef name = saver.save(
      formatText("::cfgc::texts::text_{:016x}", llvm::xxh3_64bits(bytes)));
  longTexts.push_back({{name, "a long text"}, bytes, isOfLocalType});
  return name;
}

StringRef Model::commentAt(const schema::File *file, SourceLoc loc) {
  return saver.save(schema::commentOf(file, loc));
}

//===----------------------------------------------------------------------===//
// Filling in a struct
//===----------------------------------------------------------------------===//

void Model::define(Struct &structure) {
  const schema::MessageType &type = *structure.type;
  structure.members.resize(type.fields.size());
  structure.setsAll = isFlat(type) && !root->field().isRepeated;
  for (const Field *field : type.byNumber) {
    Member &member = structure.members[field->index];
    describe(member, *field, &structure);
    if (!field->isExtension()) {
      member.comment = commentAt(type.file, field->loc);
      describeForReflection(member, structure);
      continue;
    }
    const Symbol &symbol = symbols->of(*field);
    member.name = symbol.cppName;
    extensions.push_back(
        {{symbol.cppName, symbol.fullName, commentAt(symbol.file, field->loc)},
         &structure,
         &member,
         textExpression(symbol.fullName)});
    if (symbol.parent)
      requireStruct(*symbol.parent);
  }

  if (!structure.isLocal()) {
    structure.fullNameText = textExpression(type.fullName);
    if (type.parent)
      requireStruct(*type.parent);
    for (const Symbol *nested : symbols->of(type).nested) {
      requireSymbol(*nested);
      structure.aliases.push_back({nested->name(), nested});
    }
  }
  nameMembers(structure);
  layOut(structure);
}

void Model::describeForReflection(Member &member, const Struct &owner) {
  const Field &field = *member.field;
  std::string text = textExpression(field.name, owner.isLocal()).str();
  if (field.name.contains('\0'))
    text = formatText("{{{}, {}}}", text, field.name.size());
  bool isBytes = valueFieldOf(field).kind == Kind::Bytes;
  if (!field.textName.empty() && field.textName != field.name)
    text += ", false, " + textExpression(field.textName).str();
  else if (isBytes)
    text += ", true";
  member.description = saver.save("{" + text + "}");
}

static bool hasFlag(const Field &field) {
  return field.hasPresence && !field.isMessage() && !field.isExtension();
}

void Model::nameMembers(Struct &structure) {
  const schema::MessageType &type = *structure.type;
  Scope scope(saver, structure.cppName.rsplit("::").second);

  // What the header itself needs comes first.
  if (llvm::any_of(type.fields, hasFlag))
    scope.claim("has");
  if (type.isExtendable)
    structure.extensions = {
        scope.claim("extensions"),
        saver.save("::cfgc::Extensions<" + structure.cppName + ">"), "{}"};
  structure.oneofs.resize(type.oneofs.size());
  for (auto [oneof, name] : llvm::zip_equal(structure.oneofs, type.oneofs)) {
    oneof.name = name;
    StringRef cases = scope.claim((name + "_case").str(), /*isStatic=*/true);
    oneof.type = saver.save(structure.cppName + "::" + cases);
    oneof.initializer = saver.save(oneof.type + "::not_set");
  }

  for (const Field *field : type.byNumber) {
    if (field->isExtension())
      continue;
    StringRef &name = structure.members[field->index].name;
    name =
        isFlat(type) ? saver.save(replaceRuns(field->name, "")) : field->name;
    scope.request(name, {.isSynthetic = name != field->name});
  }
  for (Oneof &oneof : structure.oneofs)
    scope.request(oneof.name, {});
  for (Alias &alias : structure.aliases) {
    bool isNamedAsParent = alias.name == type.name();
    if (isNamedAsParent)
      alias.name = saver.save(alias.name + "_");
    scope.request(alias.name,
                  {.isSynthetic = isNamedAsParent, .isStatic = true});
  }
  scope.resolveConflicts();
  nameCases(structure);
}

void Model::nameCases(Struct &structure) {
  for (Oneof &oneof : structure.oneofs)
    oneof.cases = {{oneof.type}, {{"not_set", 0, ""}}};
  for (const Field *field : structure.type->byNumber) {
    if (!field->inOneof())
      continue;
    Member &member = structure.members[field->index];
    auto &enumerators = structure.oneofs[field->oneof].cases.enumerators;
    member.enumerator = enumerators.size();
    enumerators.push_back(
        {member.name, int32_t(field->number), textExpression(field->name)});
  }
  for (Oneof &oneof : structure.oneofs)
    nameEnumerators(oneof.cases, saver);
}

void Model::layOut(Struct &structure) {
  scratch.truncate(0);
  structure.offsets.push_back(0);
  // The name of an enumerator is long, and would be written very often.
  auto append = [&](DataMember &member, bool isZeroEnum) -> uint32_t {
    member.label = saver.save("/*" + member.name + "=*/");
    structure.layout.push_back(&member);
    scratch << (isZeroEnum ? "{}" : member.initializer) << ", ";
    structure.offsets.push_back(scratch.size());
    return structure.layout.size() - 1;
  };

  for (const Field *field : structure.type->byNumber) {
    if (field->isExtension())
      continue;
    Member &member = structure.members[field->index];
    if (member.enumerator == 1) {
      Oneof &oneof = structure.oneofs[field->oneof];
      oneof.position = append(oneof, /*isZeroEnum=*/true);
    }
    member.position =
        append(member, field->kind == Kind::Enum && field->defaultBits == 0);
    if (hasFlag(*field)) {
      member.flag = int32_t(structure.flags.size());
      structure.flags.push_back(member.name);
    }
  }

  if (structure.type->isExtendable) {
    uint32_t position = append(structure.extensions, /*isZeroEnum=*/false);
    for (const Field *field : structure.type->byNumber)
      if (field->isExtension())
        structure.members[field->index].position = position++;
  }
  structure.allInitializers = saver.save(scratch.text());
}
