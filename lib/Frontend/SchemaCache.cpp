//===- SchemaCache.cpp - The schemas and indices of a workspace -----------===//
#include "SchemaCache.h"

#include "llvm/ADT/StringSet.h"

using namespace cfgc;
using namespace cfgc::frontend;

std::shared_ptr<const schema::LoadedSchema>
SchemaCache::load(const schema::Sources &sources) {
  std::lock_guard lock(mutex);
  if (auto known = schemas.find(sources); known != schemas.end())
    return known->second;
  // Each set of extensions makes a schema, so there may be one for each config.
  constexpr size_t maxKept = 4096;
  if (schemas.size() == maxKept)
    schemas.clear();
  return schemas[sources] = std::make_shared<schema::LoadedSchema>(
             schema::load(sources, files));
}

/// Leaves out a file that one of an earlier directory hides from imports.
static std::vector<std::string> findProtoFiles(const SearchScope &scope,
                                               DirectoryCache &listings) {
  std::vector<std::string> paths;
  llvm::StringSet<> importNames;
  TreeWalk walk(listings);
  for (const schema::ImportDirectory &directory : scope.directories) {
    std::string root =
        directory.path == "." ? "" : joinPath(directory.path, "");
    std::string inProject =
        scope.project
            ? relativePath(scope.project->absoluteDirectory,
                           absolutePath(listings.files, directory.path))
            : "";
    auto visit = [&](const std::string &path, const DirectoryEntry &entry) {
      bool isDirectory = entry.kind == DirectoryEntry::Directory;
      if (!isDirectory &&
          (entry.kind != DirectoryEntry::File || !path.ends_with(".proto")))
        return false;
      std::string name = path.substr(root.size());
      if (scope.project && scope.project->excludes(joinPath(inProject, name) +
                                                   (isDirectory ? "/" : "")))
        return false;
      if (!isDirectory &&
          importNames.insert(joinPath(directory.prefix, name)).second)
        paths.push_back(path);
      return true;
    };
    walk.run(root, [](StringRef, const Listing &) {}, visit);
  }
  return paths;
}

schema::TypeIndex &SchemaCache::indexOf(const SearchScope &scope) {
  auto index = indices.find(scope);
  if (index == indices.end())
    index = indices.try_emplace(scope, files, findProtoFiles(scope, listings))
                .first;
  return index->second;
}

std::vector<schema::Definition> SchemaCache::find(const SearchScope &scope,
                                                  StringRef name) {
  std::lock_guard lock(mutex);
  return indexOf(scope).find(name);
}

std::vector<schema::Definition> SchemaCache::list(const SearchScope &scope) {
  std::lock_guard lock(mutex);
  return indexOf(scope).list();
}

std::string SchemaCache::suggest(const SearchScope &scope, StringRef name) {
  std::lock_guard lock(mutex);
  return indexOf(scope).suggest(name).str();
}
