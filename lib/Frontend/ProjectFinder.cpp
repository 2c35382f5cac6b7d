//===- ProjectFinder.cpp - Finding the project of a path ------------------===//
#include "ProjectFinder.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Frontend/Workspace.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::frontend;

std::shared_ptr<const Project> ProjectFinder::load(StringRef path) {
  std::shared_ptr<const Project> &project = byFile[path];
  if (!project)
    project = std::make_shared<Project>(std::make_unique<Document>(
        workspace, path,
        Settings{.language = &dialect::textProto,
                 .usesProject = false,
                 .builtinSchema = &dialect::projectSchema,
                 // A mistake in a rule stops only the runs that use rules.
                 .isLinting = false,
                 .keepsText = true}));
  return project;
}

std::shared_ptr<const Project> ProjectFinder::findNearest(StringRef directory) {
  if (directory.empty())
    return nullptr;
  if (auto known = byAbsoluteDirectory.find(directory);
      known != byAbsoluteDirectory.end())
    return known->second;
  std::string file = joinPath(directory, dialect::projectFileName);
  std::shared_ptr<const Project> project =
      isRegularFile(workspace.files, file)
          ? load(displayPath(workspace.files, file))
          : findNearest(llvm::sys::path::parent_path(directory));
  return byAbsoluteDirectory[directory] = project;
}

ProjectPath ProjectFinder::find(StringRef directory, StringRef named) {
  std::lock_guard lock(mutex);
  auto [entry, isNew] = answers.try_emplace({named.str(), directory.str()});
  ProjectPath &place = entry->second;
  if (!isNew)
    return place;
  std::string absolute =
      absolutePath(workspace.files, directory.empty() ? "." : directory);
  place.project = named.empty() ? findNearest(absolute) : load(named);
  if (place.project)
    place.path =
        joinPath(relativePath(place.project->absoluteDirectory, absolute), "");
  return place;
}
