//===- Shield.cpp - Keeping macros away from a header's names -------------===//
#include "Shield.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::emit::cpp;

static bool looksLikeMacro(StringRef name) {
  return !name.empty() && llvm::none_of(name, llvm::isLower);
}

void Shield::add(StringRef qualified) {
  for (StringRef name : llvm::split(qualified, "::"))
    if (looksLikeMacro(name))
      names.insert(name);
}

void Shield::add(const Enum &enumeration) {
  add(enumeration.cppName);
  for (const Enum::Enumerator &enumerator : enumeration.enumerators)
    add(enumerator.name);
}

Shield::Shield(const Model &model, StringRef valueName) {
  add(valueName);
  for (const Enum &enumeration : model.enums)
    add(enumeration);
  for (const Extension &extension : model.extensions)
    add(extension.cppName);
  for (const Struct &structure : model.structs) {
    add(structure.cppName);
    for (const Alias &alias : structure.aliases)
      add(alias.name);
    for (const Oneof &oneof : structure.oneofs)
      add(oneof.cases);
    for (const DataMember *member : structure.layout)
      add(member->name);
  }
}

void Shield::restrictTo(StringRef code) {
  auto isInWord = [](char byte) { return llvm::isAlnum(byte) || byte == '_'; };
  llvm::SetVector<StringRef> used;
  while (!(code = code.drop_until(isInWord)).empty()) {
    StringRef word = code.take_while(isInWord);
    if (looksLikeMacro(word) && names.contains(word))
      used.insert(word);
    code = code.drop_front(word.size());
  }
  names.remove_if([&](StringRef name) { return !used.contains(name); });
}

void Shield::raise(OutputBuffer &out) const {
  if (!names.empty())
    out << "\n// Macros with these names are set aside until the end.\n";
  for (StringRef macro : names)
    out << "#pragma push_macro(\"" << macro << "\")\n#undef " << macro << '\n';
}

void Shield::lower(OutputBuffer &out) const {
  if (!names.empty())
    out << '\n';
  for (StringRef macro : names)
    out << "#pragma pop_macro(\"" << macro << "\")\n";
}
