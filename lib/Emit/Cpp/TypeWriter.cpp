//===- TypeWriter.cpp - Printing structs, enums and their guards ----------===//
#include "Writers.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::emit;
using namespace cfgc::emit::cpp;

static std::string hashLiteral(uint64_t hash) {
  return "0x" + llvm::utohexstr(hash, /*LowerCase=*/true) + 'u';
}

void cpp::openGuard(OutputBuffer &out, StringRef cppName) {
  out << "\n#ifndef " << guardPrefix << mangle(cppName) << '\n';
}

void cpp::closeGuard(OutputBuffer &out, StringRef cppName, StringRef what,
                     uint64_t hash) {
  std::string macro = guardPrefix.str() + mangle(cppName);
  std::string value = hashLiteral(hash);
  out << "#define " << macro << ' ' << value << "\n#elif " << macro
      << " != " << value << "\n#error \"cfgc: two headers disagree about "
      << replaceEach(what, "_.: ()") << "\"\n#endif\n";
}

namespace {
/// Types are declared in their namespaces and then defined from the global one,
/// where the templates of `cfgc::detail` can be specialized beside them.
class TypeWriter {
public:
  TypeWriter(const Model &model, const TypeVersions &versions)
      : model(model), versions(versions) {}

  Hashes hashShared();
  void printShared(OutputBuffer &out);
  uint64_t printLocal(OutputBuffer &out);
  template <typename Kind>
  void printGuarded(const Kind &declaration, OutputBuffer &out);

private:
  template <typename Visit> void forEachDeclaration(bool isLocal, Visit visit);
  void declareAll(bool isLocal, OutputBuffer &out);
  uint64_t versionOf(const Declaration &declaration) const {
    return declaration.isLocal() ? localVersion
                                 : versions.deep.lookup(declaration.cppName);
  }
  std::string definedName(const Declaration &type) const;

  void define(const LongText &text);
  void define(const Enum &enumeration);
  void define(const Extension &extension);
  void define(const Struct &structure);
  void writeEnum(const Enum &enumeration, StringRef name, StringRef indent);
  void writeNameTable(const Enum &enumeration);
  void writeNestedNames(const Struct &structure);
  void writeReflection(const Struct &structure);
  void writeComment(StringRef text, StringRef indent = "") {
    if (writesComments)
      code.comment(text, indent);
  }

  const Model &model;
  const TypeVersions &versions;
  bool writesComments = false;
  uint64_t localVersion = 0;
  Code code;
};
} // namespace

/// After a type, a leading `::` would continue that type's name.
static StringRef declarator(const Declaration &declaration) {
  return declaration.cppName.drop_front(2);
}
static StringRef namespaceOf(const Declaration &declaration) {
  return declarator(declaration).rsplit("::").first;
}
static StringRef lastNameOf(const Declaration &declaration) {
  return declaration.cppName.rsplit("::").second;
}

/// Clang leaves the inline namespace out of a type's symbols unless the
/// definition names it.
std::string TypeWriter::definedName(const Declaration &type) const {
  return (namespaceOf(type) + "::" + versionNamespace(versionOf(type)) +
          "::" + lastNameOf(type))
      .str();
}

/// Visits the declarations in an order in which they can be defined.
template <typename Visit>
void TypeWriter::forEachDeclaration(bool isLocal, Visit visit) {
  auto visitAll = [&](const auto &declarations) {
    for (const auto &declaration : declarations)
      if (declaration.isLocal() == isLocal)
        visit(declaration);
  };
  visitAll(model.longTexts);
  visitAll(model.enums);
  visitAll(model.extensions);
  visitAll(model.structs);
}

Hashes TypeWriter::hashShared() {
  Hashes hashes;
  forEachDeclaration(/*isLocal=*/false, [&](const auto &declaration) {
    define(declaration);
    hashes[declaration.cppName] = llvm::xxh3_64bits(code.text());
    code.truncate(0);
  });
  return hashes;
}

template <typename Kind>
void TypeWriter::printGuarded(const Kind &declaration, OutputBuffer &out) {
  define(declaration);
  openGuard(out, declaration.cppName);
  out << code.text();
  closeGuard(
      out, declaration.cppName,
      (declaration.fullName + " (" + declarator(declaration) + ")").str(),
      versions.own.at(declaration.cppName));
  code.truncate(0);
}

void TypeWriter::printShared(OutputBuffer &out) {
  writesComments = true;
  declareAll(/*isLocal=*/false, out);
  forEachDeclaration(/*isLocal=*/false, [&](const auto &declaration) {
    printGuarded(declaration, out);
  });
}

uint64_t TypeWriter::printLocal(OutputBuffer &out) {
  auto defineAll = [&] {
    code.truncate(0);
    forEachDeclaration(/*isLocal=*/true, [&](const auto &declaration) {
      code << '\n';
      define(declaration);
    });
    return code.text();
  };
  uint64_t hash = llvm::xxh3_64bits(defineAll());
  localVersion = combineHashes(versions.ofAll, hash);
  declareAll(/*isLocal=*/true, out);
  out << defineAll();
  return hash;
}

void TypeWriter::declareAll(bool isLocal, OutputBuffer &out) {
  llvm::MapVector<StringRef, std::map<uint64_t, std::string>> byNamespace;
  auto declare = [&](const Declaration &type, StringRef key, StringRef base) {
    if (type.isLocal() == isLocal)
      byNamespace[namespaceOf(type)][versionOf(type)] +=
          (key + lastNameOf(type) + base).str();
  };
  for (const Enum &enumeration : model.enums)
    declare(enumeration, "enum class ", " : ::std::int32_t;\n");
  for (const Struct &structure : model.structs)
    declare(structure, "struct ", ";\n");
  for (const auto &[name, byVersion] : byNamespace) {
    // Argument-dependent lookup does not reach the namespace `cfgc` from here.
    out << "\nnamespace " << name
        << " {\nusing ::cfgc::operator==, ::cfgc::operator!=;\n";
    for (const auto &[version, declarations] : byVersion)
      out << "inline namespace " << versionNamespace(version) << " {\n"
          << declarations << "}\n";
    out << "} // namespace\n";
  }
}

void TypeWriter::define(const LongText &text) {
  code << "namespace " << namespaceOf(text) << " {\ninline constexpr char "
       << lastNameOf(text) << "[] = ";
  (text.bytes.size() <= longestLiteral ? code.quoted(text.bytes)
                                       : code.characters(text.bytes))
      << ";\n} // namespace\n";
}

void TypeWriter::define(const Enum &enumeration) {
  writeComment(enumeration.comment);
  writeEnum(enumeration, definedName(enumeration), "");
  writeNameTable(enumeration);
}

void TypeWriter::writeEnum(const Enum &enumeration, StringRef name,
                           StringRef indent) {
  code << indent << "enum class " << name << " : ::std::int32_t {\n";
  for (const Enum::Enumerator &enumerator : enumeration.enumerators) {
    writeComment(enumerator.comment, "  ");
    code << indent << "  " << enumerator.name << " = ";
    code.decimal(enumerator.number) << ",\n";
  }
  code << indent << "};\n";
}

void TypeWriter::writeNameTable(const Enum &enumeration) {
  code << "template <>\nstruct cfgc::detail::Enumerators<"
       << enumeration.cppName
       << "> {\n  static constexpr Enumerator all[] = {\n";
  for (const Enum::Enumerator &enumerator : enumeration.enumerators)
    if (!enumerator.text.empty())
      (code << "      {").decimal(enumerator.number)
          << ", " << enumerator.text << "},\n";
  code << "  };\n};\n";
}

void TypeWriter::define(const Extension &extension) {
  code << "namespace " << namespaceOf(extension) << " {\ninline namespace "
       << versionNamespace(versionOf(extension)) << " {\n";
  writeComment(extension.comment);
  code << "inline constexpr ::cfgc::Extension<" << extension.extendee->cppName
       << ", " << extension.member->type << ">\n    " << lastNameOf(extension)
       << " = {" << extension.fullNameText << ", "
       << hashLiteral(versionOf(extension)) << ", "
       << extension.member->initializer << "};\n}\n} // namespace\n";
}

void TypeWriter::writeNestedNames(const Struct &structure) {
  for (const Alias &alias : structure.aliases)
    code << (alias.target->extension ? "  static constexpr const auto &"
                                     : "  using ")
         << alias.name << " = " << alias.target->cppName << ";\n";
  for (const Oneof &oneof : structure.oneofs)
    writeEnum(oneof.cases, lastNameOf(oneof.cases), "  ");
}

void TypeWriter::define(const Struct &structure) {
  writeComment(structure.comment);
  code << "struct " << definedName(structure) << " {\n";
  size_t bodyStart = code.size();
  writeNestedNames(structure);
  if (code.size() != bodyStart && !structure.layout.empty())
    code << '\n';

  // With an initializer on every member, trailing ones can be left out without
  // a warning.
  if (!structure.flags.empty()) {
    code << "  struct {\n";
    for (StringRef flag : structure.flags)
      code << "    bool " << flag << " = false;\n";
    code << "  } has = {};\n";
  }
  for (const DataMember *member : structure.layout) {
    writeComment(member->comment, "  ");
    code << "  " << member->type << ' ' << member->name << " = "
         << member->initializer << ";\n";
  }
  code << "};\n";

  // A descriptor set may leave a oneof empty, which no array can be.
  for (const Oneof &oneof : structure.oneofs)
    if (oneof.cases.enumerators.size() > 1)
      writeNameTable(oneof.cases);
  writeReflection(structure);
}

/// All that `fields` names depends on its parameters, so the compiler does
/// little with it until a program compares, visits or prints the type.
void TypeWriter::writeReflection(const Struct &structure) {
  code << "template <>\nstruct cfgc::detail::Reflection<" << structure.cppName
       << '>';
  if (structure.isLocal())
    code << " : Local {\n";
  else
    code << (structure.type->isExtendable ? " : Extendable" : "")
         << " {\n  static constexpr const char *full_name = "
         << structure.fullNameText
         << ";\n  static constexpr ::std::uint64_t version = "
         << hashLiteral(versionOf(structure)) << ";\n";

  auto fields = llvm::make_filter_range(
      structure.type->byNumber, std::not_fn(&schema::Field::isExtension));
  code << "  template <class Message, class Visitor>\n  static constexpr void "
          "fields(Visitor &"
       << (fields.empty() ? "" : "visit") << ") {\n";
  for (const schema::Field *field : fields) {
    const Member &member = structure.members[field->index];
    code << "    visit(" << member.description << ", &Message::" << member.name;
    if (member.flag >= 0)
      code << ", &Flags<Message>::" << member.name;
    code << (structure.setsAll ? ", true);\n" : ");\n");
  }
  code << "  }\n};\n";
}

TypeVersions cpp::findVersions(const Model &model) {
  TypeVersions versions;
  versions.own = TypeWriter(model, versions).hashShared();
  versions.deep = computeVersions(model, versions.own);
  auto all = llvm::make_second_range(versions.deep);
  versions.ofAll = combineUnordered({all.begin(), all.end()});
  return versions;
}

void cpp::printSharedTypes(const Model &model, const TypeVersions &versions,
                           OutputBuffer &out) {
  TypeWriter(model, versions).printShared(out);
}

void cpp::printLocalTexts(const Model &model, const TypeVersions &versions,
                          OutputBuffer &out) {
  for (const LongText &text : model.longTexts)
    if (text.isOfLocalType)
      TypeWriter(model, versions).printGuarded(text, out);
}

uint64_t cpp::printLocalTypes(const Model &model, const TypeVersions &versions,
                              OutputBuffer &out) {
  return TypeWriter(model, versions).printLocal(out);
}
