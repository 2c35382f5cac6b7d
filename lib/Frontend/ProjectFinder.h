//===- ProjectFinder.h - Finding the project of a path --------------------===//
#pragma once

#include "cfgc/Frontend/Project.h"

#include <mutex>

namespace cfgc::frontend {

class Workspace;

/// Looks into each directory, and reads each project file, only once. It is
/// thread-safe.
class ProjectFinder {
public:
  explicit ProjectFinder(Workspace &workspace) : workspace(workspace) {}

  /// The place of \p directory in the project file \p named, or without one in
  /// the nearest.
  ProjectPath find(StringRef directory, StringRef named);

private:
  std::shared_ptr<const Project> load(StringRef path);
  std::shared_ptr<const Project> findNearest(StringRef absoluteDirectory);

  Workspace &workspace;
  std::mutex mutex;
  /// By the named file and the directory, as they were given.
  std::map<std::pair<std::string, std::string>, ProjectPath> answers;
  llvm::StringMap<std::shared_ptr<const Project>> byFile, byAbsoluteDirectory;
};

} // namespace cfgc::frontend
