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
  TypeWriter(const Model &model, OutputBuffer &out) : model(model), out(out) {}

  uint64_t printShared();
  uint64_t printLocal(uint64_t sharedVersion);

private:
  template <typename Visit> void forEachDeclaration(bool isLocal, Visit visit);
  void declareAll(bool isLocal);
  uint64_t versionOf(const Declaration &declaration) const {
    return declaration.isLocal() ? localVersion
                                 : versions.lookup(declaration.cppName);
  }
  std::string definedName(const Declaration &type) const;

  void define(const LongText &text);
  void define(const Enum &enumeration);
  void define(const Extension &extension);
  void define(const Struct &structure);
  void writeEnum(const Enum &enumeration, StringRef name, StringRef indent);
  void writeNameTable(const Enum &enumeration);
  void writeNestedNames(const Struct &structure);

  const Model &model;
  OutputBuffer &out;
  Hashes versions;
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

uint64_t TypeWriter::printShared() {
  // A guard compares a definition without the versions in it, so that its error
  // names only the types that differ.
  Hashes hashes;
  forEachDeclaration(/*isLocal=*/false, [&](const auto &declaration) {
    define(declaration);
    hashes[declaration.cppName] = llvm::xxh3_64bits(code.text());
    code.truncate(0);
  });
  versions = computeVersions(model, hashes);

  declareAll(/*isLocal=*/false);
  forEachDeclaration(/*isLocal=*/false, [&](const auto &declaration) {
    define(declaration);
    openGuard(out, declaration.cppName);
    out << code.text();
    closeGuard(
        out, declaration.cppName,
        (declaration.fullName + " (" + declarator(declaration) + ")").str(),
        hashes.at(declaration.cppName));
    code.truncate(0);
  });
  auto all = llvm::make_second_range(versions);
  return combineUnordered({all.begin(), all.end()});
}

uint64_t TypeWriter::printLocal(uint64_t sharedVersion) {
  auto defineAll = [&] {
    code.truncate(0);
    forEachDeclaration(/*isLocal=*/true, [&](const auto &declaration) {
      code << '\n';
      define(declaration);
    });
    return code.text();
  };
  uint64_t hash = llvm::xxh3_64bits(defineAll());
  localVersion = combineHashes(sharedVersion, hash);
  declareAll(/*isLocal=*/true);
  out << defineAll();
  return hash;
}

void TypeWriter::declareAll(bool isLocal) {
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
    out << "\nnamespace " << name << " {\n";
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
  writeEnum(enumeration, definedName(enumeration), "");
  writeNameTable(enumeration);
}

void TypeWriter::writeEnum(const Enum &enumeration, StringRef name,
                           StringRef indent) {
  code << indent << "enum class " << name << " : ::std::int32_t {\n";
  for (const Enum::Enumerator &enumerator : enumeration.enumerators) {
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
       << versionNamespace(versionOf(extension))
       << " {\ninline constexpr ::cfgc::Extension<"
       << extension.extendee->cppName << ", " << extension.member->type
       << ">\n    " << lastNameOf(extension) << " = {" << extension.fullNameText
       << ", " << hashLiteral(versionOf(extension)) << ", "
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
  for (const DataMember *member : structure.layout)
    code << "  " << member->type << ' ' << member->name << " = "
         << member->initializer << ";\n";
  code << "};\n";

  // A descriptor set may leave a oneof empty, which no array can be.
  for (const Oneof &oneof : structure.oneofs)
    if (oneof.cases.enumerators.size() > 1)
      writeNameTable(oneof.cases);
  if (!structure.isLocal())
    code << "template <>\ninline constexpr const char *cfgc::detail::full_name<"
         << structure.cppName << "> =\n    " << structure.fullNameText
         << ";\ntemplate <>\ninline constexpr ::std::uint64_t "
            "cfgc::detail::version_of<"
         << structure.cppName << "> =\n    "
         << hashLiteral(versionOf(structure)) << ";\n";
}

uint64_t cpp::printSharedTypes(const Model &model, OutputBuffer &out) {
  return TypeWriter(model, out).printShared();
}

uint64_t cpp::printLocalTypes(const Model &model, uint64_t sharedVersion,
                              OutputBuffer &out) {
  return TypeWriter(model, out).printLocal(sharedVersion);
}
