//===- Symbols.cpp - The C++ names of what a schema declares --------------===//
#include "Symbols.h"

#include "llvm/ADT/Twine.h"

#include <map>

using namespace cfgc;
using namespace cfgc::emit::cpp;

namespace {
struct Package {
  explicit Package(llvm::StringSaver &saver) : scope(saver) {}

  Scope scope;
  StringRef cppName;
};
} // namespace

/// The part before the last dot, which may be empty, and the part after it.
static std::pair<StringRef, StringRef> splitLast(StringRef dotted) {
  if (!dotted.contains('.'))
    return {"", dotted};
  return dotted.rsplit('.');
}

SymbolTable::SymbolTable(const schema::Pool &pool, llvm::StringSaver &saver) {
  collect(pool);
  std::ranges::stable_sort(symbols, {}, &Symbol::fullName);

  using Type = const schema::NamedType *;
  for (Symbol &symbol : symbols) {
    if (symbol.extension)
      byAddress[symbol.extension] = &symbol;
    else
      byAddress[symbol.message ? Type(symbol.message) : symbol.enumeration] =
          &symbol;
  }
  for (const Symbol &symbol : symbols)
    if (symbol.parent && !(symbol.message && symbol.message->isMapEntry))
      byAddress.at(Type(symbol.parent))->nested.push_back(&symbol);
  assignNames(saver);
}

void SymbolTable::collect(const schema::Pool &pool) {
  for (const schema::EnumType &type : pool.enums())
    symbols.push_back({.fullName = type.fullName,
                       .file = type.file,
                       .parent = type.parent,
                       .enumeration = &type});
  for (const schema::MessageType &type : pool.messages()) {
    symbols.push_back({.fullName = type.fullName,
                       .file = type.file,
                       .parent = type.parent,
                       .message = &type});
    for (const schema::Field &field : type.fields) {
      if (!field.isExtension())
        continue;
      StringRef fullName = field.name.trim("[]");
      symbols.push_back({.fullName = fullName,
                         .file = field.extensionFile,
                         .parent = pool.findMessage(splitLast(fullName).first),
                         .extension = &field});
    }
  }
}

void SymbolTable::assignNames(llvm::StringSaver &saver) {
  // In this order, a package comes after the one around it.
  std::map<StringRef, Package> packages;
  for (const Symbol &symbol : symbols)
    for (StringRef name = symbol.file->package;
         packages.try_emplace(name, saver).second;)
      name = splitLast(name).first;

  for (auto &[name, package] : packages) {
    auto [outer, last] = splitLast(name);
    package.cppName = last;
    if (!name.empty())
      packages.at(outer).scope.request(package.cppName, {});
  }
  for (Symbol &symbol : symbols) {
    StringRef package = symbol.file->package;
    StringRef path = symbol.fullName.substr(package.size()).ltrim('.');
    symbol.cppName = saver.save(replaceEach(path, "_"));
    packages.at(package).scope.request(
        symbol.cppName, {.isSynthetic = symbol.parent != nullptr});
  }

  auto qualify = [&](StringRef package, StringRef name) {
    return saver.save(packages.at(package).cppName + "::" + name);
  };
  for (auto &[name, package] : packages) {
    package.cppName = name.empty()
                          ? "::cfgc::schema"
                          : qualify(splitLast(name).first, package.cppName);
    package.scope.resolveConflicts();
  }
  for (Symbol &symbol : symbols)
    symbol.cppName = qualify(symbol.file->package, symbol.cppName);
}
