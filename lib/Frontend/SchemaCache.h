//===- SchemaCache.h - The schemas and indices of a workspace -------------===//
#pragma once

#include "cfgc/Frontend/Project.h"
#include "cfgc/Schema/TypeIndex.h"

#include <mutex>

namespace cfgc::frontend {

/// Where a type is searched by its name.
struct SearchScope {
  auto operator<=>(const SearchScope &) const = default;

  std::vector<schema::ImportDirectory> directories;
  std::shared_ptr<const Project>
      project; ///< For what it excludes; may be null.
};

/// It is thread-safe.
class SchemaCache {
public:
  SchemaCache(FileSystem &files, DirectoryCache &listings,
              const Settings &settings)
      : files(&files, settings.parser, settings.diagnostics.errorLimit),
        listings(listings) {}

  std::shared_ptr<const schema::LoadedSchema>
  load(const schema::Sources &sources);

  /// See schema::TypeIndex.
  std::vector<schema::Definition> find(const SearchScope &scope,
                                       StringRef name);
  std::vector<schema::Definition> list(const SearchScope &scope);
  std::string suggest(const SearchScope &scope, StringRef name);

private:
  schema::TypeIndex &indexOf(const SearchScope &scope);

  std::mutex mutex;
  schema::FileCache files;
  DirectoryCache &listings;
  std::map<schema::Sources, std::shared_ptr<const schema::LoadedSchema>>
      schemas;
  std::map<SearchScope, schema::TypeIndex> indices;
};

} // namespace cfgc::frontend
