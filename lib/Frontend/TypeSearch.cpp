//===- TypeSearch.cpp - Loading the files that define missing names -------===//
#include "TypeSearch.h"
#include "cfgc/Basic/Sort.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Frontend/Header.h"
#include "cfgc/Frontend/Workspace.h"

using namespace cfgc;
using namespace cfgc::frontend;
using schema::Definition;

SearchScope frontend::scopeOf(const Document &document) {
  SearchScope scope{document.settings.schemaFiles.importDirectories,
                    document.place.project};
  if (scope.project)
    llvm::append_range(scope.directories, scope.project->importDirectories);
  return scope;
}

SchemaCache &frontend::cacheOf(const Document &document) {
  return document.workspace.schemas(document.settings);
}

void frontend::addProtoFile(StringRef path, schema::Sources &sources) {
  sources.protoFiles.push_back(path.str());
  if (!schema::isBuiltinFile(path))
    addImportDirectory(schema::directoryOf(path), sources);
}

std::string frontend::findRivals(ArrayRef<Definition> definitions,
                                 StringRef name, StringRef &path) {
  std::vector<StringRef> paths;
  for (const Definition &definition : definitions)
    if (definition.fullName == name)
      paths.push_back(definition.path);
  sortUnique(paths);
  path = paths.empty() ? "" : paths[0];
  if (paths.size() <= 1)
    return {};
  return formatText("'{}' is defined in {}; choose with 'proto' in a 'files' "
                    "entry of {}, or with --proto",
                    name, joinQuoted(ArrayRef(paths).take_front(10), "and"),
                    dialect::projectFileName);
}

std::optional<schema::Sources>
frontend::findMissingFiles(Document &document,
                           const std::set<std::string> &names) {
  if (names.empty() || !document.schema.loaded)
    return std::nullopt;
  const schema::LoadedSchema &loaded = *document.schema.loaded;
  SearchScope scope = scopeOf(document);
  std::set<StringRef> added;
  for (StringRef name : names) {
    std::vector<Definition> definitions = cacheOf(document).find(scope, name);
    // A name that a loaded file has is only in the wrong place.
    if (llvm::any_of(definitions, [&](const Definition &definition) {
          return definition.fullName == name &&
                 llvm::is_contained(loaded.filesRead, definition.path);
        }))
      continue;
    StringRef path;
    if (std::string rivals = findRivals(definitions, name, path);
        !rivals.empty())
      document.diags.report(
          PresumedLoc{document.inputs[0].buffer->name().str()}, rule::Schema,
          "{}", rivals);
    else if (!path.empty() &&
             !llvm::is_contained(loaded.sources.protoFiles, path))
      added.insert(path);
  }
  if (added.empty())
    return std::nullopt;
  schema::Sources sources = loaded.sources;
  for (StringRef path : added)
    addProtoFile(path, sources);
  return sources;
}

std::vector<Definition> Document::listDefinitions() const {
  if (!schema.loaded)
    return {};
  return cacheOf(*this).list(scopeOf(*this));
}

bool frontend::reloadSchema(Document &document,
                            const schema::Sources &sources) {
  SchemaChoice &choice = document.schema;
  std::shared_ptr<const schema::LoadedSchema> loaded =
      cacheOf(document).load(sources);
  document.diags.reportShared(loaded->diagnostics);
  if (!loaded->pool)
    return false;
  choice.type = loaded->pool->findMessage(choice.type->fullName);
  choice.loaded = std::move(loaded);
  return true;
}
