//===- Repository.h - The models of a model repository --------------------===//
#pragma once

#include "Triton.h"

namespace cfgc::dialect::triton {
/// One config of a model in a repository.
struct Model {
  /// Whether an agent may put other files in place of the directory's.
  bool hasAgents() const { return bool((*config)["model_repository_agents"]); }

  StringRef name; ///< The directory's.
  const ModelDirectory *directory;
  const Repository *repository;
  StringRef path; ///< The config's, or else the directory's.
  /// Whether it is a `configs/NAME.pbtxt`, which no step of an ensemble means.
  bool isAlternative = false;
  /// The severity of problems with names, versions, files and absent members.
  Severity layoutSeverity = Severity::Error;

  /// This is nullopt if it had an error: the model is there, but no more is
  /// known.
  std::optional<Config> config;
  DiagnosticEngine *diags = nullptr; ///< Where the config's diagnostics go.
  Numbers served;                    ///< Ascending.
};

/// Whether \p path is a `configs/NAME.pbtxt` in the directory of a model.
bool isNamedConfig(StringRef path, FileSystem &files);

/// The rules on what the directory of a model holds. Those that point at no
/// config go to \p directoryDiags.
void checkDirectory(const Model &model, DirectoryCache &directories,
                    DiagnosticEngine &directoryDiags);

/// The rules between ensembles and the models of their steps.
void checkMembers(ArrayRef<Model> models);

} // namespace cfgc::dialect::triton
