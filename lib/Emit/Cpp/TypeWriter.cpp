//===- TypeWriter.cpp - Printing structs, enums and their guards ----------===//
#include "Writers.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::emit;
using namespace cfgc::emit::cpp;

void cpp::openGuard(OutputBuffer &out, StringRef cppName) {
  out << "\n#ifndef " << guardPrefix << mangle(cppName) << '\n';
}

void cpp::closeGuard(OutputBuffer &out, StringRef cppName, StringRef what,
                     uint64_t hash) {
  std::string macro = guardPrefix.str() + mangle(cppName);
  std::string value = "0x" + llvm::utohexstr(hash, /*LowerCase=*/true) + 'u';
  out << "#define " << macro << ' ' << value << "\n#elif " << macro
      << " != " << value << "\n#error \"cfgc: two headers disagree about "
      << replaceEach(what, "_.: ()") << "\"\n#endif\n";
}

namespace {
/// Types are declared in their namespaces and then defined from the global one,
/// where the templates of `cfgc::detail` can be specialized beside them.
class TypeWriter {
public:
  /// It prints either the local types or the others.
  TypeWriter(const Model &model, bool isLocal, OutputBuffer &out)
      : model(model), isLocal(isLocal), out(out) {}

  /// Gives the hash of what no guard of its own covers.
  uint64_t run();

private:
  void declareAll();
  template <typename Declarations> void defineAll(const Declarations &all);

  void define(const LongText &text);
  void define(const Enum &enumeration);
  void define(const Extension &extension);
  void define(const Struct &structure);
  void writeEnum(const Enum &enumeration, StringRef name, StringRef indent);
  void writeNameTable(const Enum &enumeration);
  void writeNestedNames(const Struct &structure);

  const Model &model;
  bool isLocal;
  OutputBuffer &out;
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

uint64_t TypeWriter::run() {
  declareAll();
  defineAll(model.longTexts);
  defineAll(model.enums);
  defineAll(model.extensions);
  defineAll(model.structs);
  out << code.text();
  return llvm::xxh3_64bits(code.text());
}

void TypeWriter::declareAll() {
  llvm::MapVector<StringRef, std::string> byNamespace;
  auto declare = [&](const Declaration &type, StringRef key, StringRef base) {
    if (type.isLocal() == isLocal)
      byNamespace[namespaceOf(type)] += (key + lastNameOf(type) + base).str();
  };
  for (const Enum &enumeration : model.enums)
    declare(enumeration, "enum class ", " : ::std::int32_t;\n");
  for (const Struct &structure : model.structs)
    declare(structure, "struct ", ";\n");
  for (const auto &[name, declarations] : byNamespace)
    out << "\nnamespace " << name << " {\n"
        << declarations << "} // namespace\n";
}

template <typename Declarations>
void TypeWriter::defineAll(const Declarations &all) {
  for (const auto &declaration : all) {
    if (declaration.isLocal() != isLocal)
      continue;
    if (isLocal) {
      code << '\n';
      define(declaration);
      continue;
    }
    define(declaration);
    openGuard(out, declaration.cppName);
    out << code.text();
    closeGuard(
        out, declaration.cppName,
        (declaration.fullName + " (" + declarator(declaration) + ")").str(),
        llvm::xxh3_64bits(code.text()));
    code.truncate(0);
  }
}

void TypeWriter::define(const LongText &text) {
  code << "namespace " << namespaceOf(text) << " {\ninline constexpr char "
       << lastNameOf(text) << "[] = ";
  code.characters(text.bytes) << ";\n} // namespace\n";
}

void TypeWriter::define(const Enum &enumeration) {
  writeEnum(enumeration, declarator(enumeration), "");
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
  code << "namespace " << namespaceOf(extension)
       << " {\ninline constexpr ::cfgc::Extension<"
       << extension.extendee->cppName << ", " << extension.member->type
       << ">\n    " << lastNameOf(extension) << " = {" << extension.fullNameText
       << ", " << extension.member->initializer << "};\n} // namespace\n";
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
  code << "struct " << declarator(structure) << " {\n";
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
         << structure.cppName << "> =\n    " << structure.fullNameText << ";\n";
}

void cpp::printSharedTypes(const Model &model, OutputBuffer &out) {
  TypeWriter(model, /*isLocal=*/false, out).run();
}

uint64_t cpp::printLocalTypes(const Model &model, OutputBuffer &out) {
  return TypeWriter(model, /*isLocal=*/true, out).run();
}
