//===- Walker.h - Finding the configs that some paths name ----------------===//
#pragma once

#include "cfgc/Dialect/TritonRepository.h"
#include "cfgc/Frontend/Workspace.h"

#include "llvm/ADT/StringSet.h"

#include <deque>
#include <functional>

namespace cfgc::frontend {

/// Takes files, and walks directories. A walk takes the files that have the
/// extension of a config or that their project names. It skips golden files and
/// what a project excludes, and see TreeWalk.
class Walker {
public:
  /// If \p settings have a language, a walk goes by its extensions alone.
  Walker(Workspace &workspace, const Settings &settings, bool findsRepositories,
         DiagnosticEngine &diags);

  /// Reports a directory that cannot be read or holds no config.
  void add(StringRef path);
  void addFile(StringRef path);

  /// Walks the project of the working directory, or else that directory.
  void addDefault();

  /// Walks the whole project of each `.proto` or project file among \p paths,
  /// since any config may depend on it.
  void addDependents(ArrayRef<StringRef> paths);

  /// Takes those of some files that a walk would, and none has yet.
  void addChanged(ArrayRef<StringRef> paths);

  /// The repositories of each Triton server. Those that were named are served
  /// together, and any other alone unless its project says otherwise.
  std::vector<std::vector<const dialect::triton::Repository *>> findServers();

  /// Whether a directory without a config is an error.
  bool needsConfig = true;
  /// Whether a walk also takes the overlays of environments.
  bool takesOverlays = false;
  /// Further files and directories for a walk to skip.
  std::function<bool(StringRef path)> excludes;

  /// In the order of the calls of add, and within a directory by path.
  std::vector<std::string> files;
  std::vector<std::string> directories; ///< Those that were walked.
  /// Those that hold or are among the files.
  std::deque<dialect::triton::Repository> repositories;
  /// How many files that may be configs were skipped, by extension.
  std::map<std::string, size_t> skipped;
  /// The links to directories, even to those that are walked by another name.
  std::vector<std::string> directoryLinks;
  bool hasWalked = false;
  /// The projects whose own directory was walked.
  std::vector<std::shared_ptr<const Project>> wholeProjects;
  /// Whether any directory that was walked has a project.
  bool hasProject() const { return !projects.empty(); }

private:
  struct ProjectUse {
    std::shared_ptr<const Project> project;
    std::vector<bool> isGlobUsed;
    bool isWalkedWhole = false;
  };

  void walk(StringRef root, bool isNamed);
  void enter(StringRef path, const Listing &listing, bool isNamed);
  bool visit(const std::string &path, const DirectoryEntry &entry);
  void visitFile(const std::string &path, const DirectoryEntry &entry);
  bool isConfig(StringRef name, const ProjectPath &place) const;
  ProjectUse &use(const std::shared_ptr<const Project> &project);
  void reportFindings();
  void takeConfigs(dialect::triton::ModelDirectory &model, StringRef path);
  bool isModel(const dialect::triton::ModelDirectory &model);
  dialect::triton::Repository *addRepository(StringRef path, bool isNamed);
  dialect::triton::ModelDirectory *addModel(StringRef path);

  Workspace &workspace;
  const Settings &settings;
  bool findsRepositories;
  DiagnosticEngine &diags;
  TreeWalk tree;
  std::vector<ProjectUse> projects;
  /// What the projects' severities have not yet been applied to.
  std::vector<Diagnostic> findings;

  // Of the directory whose entries are being visited.
  ProjectPath place;
  dialect::triton::Repository *repository = nullptr;
  bool isInModel = false;

  /// The directories in a model, among its weights and files of other kinds.
  llvm::StringSet<> withinModels;
  llvm::StringSet<> modelConfigs; ///< Those that are taken.
  /// By absolute path; null for a directory that is no repository.
  llvm::StringMap<dialect::triton::Repository *> repositoriesByPath;
  /// Those of a server that are read only for the sake of its other ones.
  std::deque<dialect::triton::Repository> partners;
};

/// Whether \p name is that of a golden file or a project file.
bool isNeverWalked(StringRef name);

/// Whether some projects keep text format under \p extension.
bool mayHoldConfig(StringRef extension);

/// What a summary says of Walker::skipped: nothing, or a clause after a `;`.
std::string describeSkipped(const std::map<std::string, size_t> &skipped);

/// The files that \p path stands for: itself, or the configs below it.
std::vector<std::string> findConfigs(StringRef path, Workspace &workspace,
                                     const Settings &settings,
                                     DiagnosticEngine &diags);

} // namespace cfgc::frontend
