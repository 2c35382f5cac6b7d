//===- WalkRepositories.cpp - Triton repositories in a walk ---------------===//
#include "cfgc/Frontend/Walker.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::frontend;
using dialect::triton::ModelDirectory;
using dialect::triton::Repository;
namespace path = llvm::sys::path;

/// Takes the configs of \p model, whose directory the user knows as \p path.
void Walker::takeConfigs(ModelDirectory &model, StringRef path) {
  model.isChecked = true;
  for (std::string &config : model.configs) {
    StringRef name = path::filename(config);
    std::string spelling = joinPath(name == dialect::triton::configFileName
                                        ? path.str()
                                        : joinPath(path, "configs"),
                                    name);
    if (workspace.locateFile(spelling, settings).isExcluded())
      continue;
    if (!modelConfigs.contains(config))
      files.push_back(config = spelling);
    modelConfigs.insert(spelling);
  }
}

/// False if the project excludes the config of \p model, or gives it another
/// type.
bool Walker::isModel(const ModelDirectory &model) {
  ProjectPath config = workspace.locateFile(
      joinPath(model.path, dialect::triton::configFileName), settings);
  FileSettings given = config.settings();
  return !config.isExcluded() &&
         (!given.hasType() ||
          (given.builtinSchema ? given.builtinSchema->name == "triton"
                               : given.message && given.message->text.ends_with(
                                                      "ModelConfig")));
}

/// Whether a `triton_server` of its project names the directory \p path.
static bool isOfServer(StringRef path, const Project *project,
                       FileSystem &files) {
  if (!project || project->servers.empty())
    return false;
  std::string absolute = absolutePath(files, path);
  return llvm::any_of(project->servers, [&](ArrayRef<std::string> server) {
    return llvm::any_of(server, [&](StringRef other) {
      return absolutePath(files, other) == absolute;
    });
  });
}

Repository *Walker::addRepository(StringRef path, bool isNamed) {
  isNamed |= isOfServer(path, place.project.get(), workspace.files);
  std::optional<Repository> found =
      dialect::triton::findRepository(path, isNamed, workspace.directories);
  if (!found || llvm::none_of(found->models, [&](const ModelDirectory &model) {
        return !model.isStray() && isModel(model);
      }))
    return nullptr;
  Repository *&known = repositoriesByPath[absolutePath(workspace.files, path)];
  if (!known)
    known = &repositories.emplace_back(std::move(*found));
  known->isNamed |= isNamed;
  for (ModelDirectory &model : known->models)
    if (isModel(model))
      takeConfigs(model, joinPath(path, model.name));
    else
      model.isChecked = false;
  return known;
}

static void uncheckModels(Repository &repository) {
  for (ModelDirectory &model : repository.models)
    model.isChecked = false;
}

/// If the directory \p path is a model of a repository that is in use, marks it
/// as checked.
ModelDirectory *Walker::addModel(StringRef path) {
  std::string absolute = absolutePath(workspace.files, path);
  StringRef parent = path::parent_path(absolute),
            name = path::filename(absolute);
  auto [entry, isNew] = repositoriesByPath.try_emplace(parent);
  if (isNew) {
    // Keep the user's spelling where it leads there.
    if (path = path.rtrim('/'); path::filename(path) == name)
      parent = path::parent_path(path);
    std::shared_ptr<const Project> project =
        workspace.locateDirectory(parent, settings).project;
    bool isNamed = isOfServer(parent, project.get(), workspace.files);
    std::optional<Repository> found =
        dialect::triton::findRepository(parent, isNamed, workspace.directories);
    if (found &&
        (isNamed || llvm::any_of(found->models,
                                 std::mem_fn(&ModelDirectory::isComplete)))) {
      uncheckModels(*found);
      entry->second = &repositories.emplace_back(std::move(*found));
      if (project)
        use(project);
    }
  }
  ModelDirectory *model = entry->second ? entry->second->find(name) : nullptr;
  if (!model || model->isStray())
    return nullptr;
  model->isChecked = true;
  return model;
}

std::vector<std::vector<const Repository *>> Walker::findServers() {
  std::vector<std::vector<const Repository *>> servers(1);
  llvm::SmallPtrSet<const Repository *, 8> served;
  auto findKnown = [&](StringRef path) {
    return repositoriesByPath.lookup(absolutePath(workspace.files, path));
  };
  for (const ProjectUse &use : projects)
    for (ArrayRef<std::string> paths : use.project->servers) {
      if (llvm::none_of(paths, findKnown))
        continue;
      // A repository of two servers gets its own findings in the first.
      std::vector<const Repository *> &server = servers.emplace_back();
      for (StringRef path : paths)
        if (Repository *known = findKnown(path);
            known && served.insert(known).second) {
          server.push_back(known);
        } else if (auto found = dialect::triton::findRepository(
                       path, /*isNamed=*/true, workspace.directories)) {
          uncheckModels(*found);
          server.push_back(&partners.emplace_back(std::move(*found)));
        }
    }
  for (const Repository &other : repositories)
    if (!served.contains(&other))
      (other.isNamed ? servers[0] : servers.emplace_back()).push_back(&other);
  return servers;
}
