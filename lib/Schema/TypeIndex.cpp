//===- TypeIndex.cpp - Which `.proto` file defines a name -----------------===//
#include "cfgc/Schema/TypeIndex.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Sort.h"
#include "cfgc/Basic/Strings.h"

#include "llvm/ADT/SetVector.h"

using namespace cfgc;
using namespace cfgc::schema;
namespace proto = syntax::proto;

static std::string qualify(const proto::File &tree,
                           ArrayRef<std::string> messages,
                           proto::MessageIndex parent, proto::Name name) {
  StringRef scope = parent < 0 ? tree.package.text() : messages[parent];
  return (scope.take_front(limits::fullNameBytes) + (scope.empty() ? "" : ".") +
          name.text())
      .str();
}

std::vector<std::string> schema::messageNamesOf(const proto::File &tree) {
  std::vector<std::string> names;
  for (const proto::Message &message : tree.messages)
    names.push_back(qualify(tree, names, message.parent, message.name));
  return names;
}

bool Definition::extends(StringRef message) const {
  if (StringRef name = extendee; name.consume_front(".") || name.empty())
    return name == message;
  // The name is looked up in the scopes that hold the extension.
  return message.consume_back(extendee) &&
         (message.empty() || message.ends_with(".")) &&
         StringRef(fullName).starts_with(message);
}

TypeIndex::TypeIndex(FileCache &cache, ArrayRef<std::string> paths)
    : cache(cache) {
  llvm::SetVector<CachedFile *, std::vector<CachedFile *>> distinct;
  for (StringRef path : paths)
    if (CachedFile &file = cache.read(path); file.text)
      distinct.insert(&file);
  unindexed = distinct.takeVector();
}

void TypeIndex::indexFilesWith(StringRef word) {
  llvm::erase_if(unindexed, [&](CachedFile *file) {
    if (!word.empty() &&
        findByRareByte(file->text->text(), word, 0, 0) == StringRef::npos)
      return false;
    const proto::File &tree = cache.parse(*file);
    std::vector<std::string> names = messageNamesOf(tree);
    for (const proto::Field &field : tree.fields)
      if (field.extendee)
        byLastPart[field.name.text()].push_back(
            {qualify(tree, names, field.parent, field.name), file->path,
             field.extendee->text()});
    for (auto [message, name] : llvm::zip_equal(tree.messages, names))
      byLastPart[message.name.text()].push_back({std::move(name), file->path});
    return true;
  });
}

std::vector<Definition> TypeIndex::find(StringRef name) {
  // Searching the texts is far cheaper than parsing them, but only a few times.
  constexpr unsigned maxSearches = 8;
  StringRef word = lastPartOf(name);
  indexFilesWith(++searches > maxSearches ? "" : word);
  std::vector<Definition> found = byLastPart.lookup(word);
  std::ranges::stable_sort(found, {}, &Definition::path);
  return found;
}

std::vector<Definition> TypeIndex::list() {
  indexFilesWith("");
  std::vector<Definition> all;
  for (const auto &[word, definitions] : byLastPart)
    llvm::append_range(all, definitions);
  std::ranges::sort(all, {}, &Definition::fullName);
  return all;
}

StringRef TypeIndex::suggest(StringRef name) {
  auto [entry, isNew] = suggestions.try_emplace(name);
  if (isNew && suggestions.size() <= limits::warnings) {
    indexFilesWith("");
    std::vector<StringRef> names;
    for (const auto &[word, definitions] : byLastPart)
      for (const Definition &definition : definitions)
        if (!definition.isExtension())
          names.push_back(name.contains('.') ? StringRef(definition.fullName)
                                             : word);
    sortUnique(names);
    entry->second = nearestName(name, names);
  }
  return entry->second;
}
