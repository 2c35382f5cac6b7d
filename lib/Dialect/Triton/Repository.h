//===- Repository.h - The models of a model repository --------------------===//
#pragma once

#include "Triton.h"

namespace cfgc::dialect::triton {
struct Model {
  /// Whether the server would make anything of the folder.
  bool isStray() const {
    return isListed && !hasConfigFile && versions.empty();
  }

  /// Whether an agent may put other files in place of the folder's.
  bool hasAgents() const { return bool((*config)["model_repository_agents"]); }

  std::string name; ///< The folder's.
  std::string folder;
  bool isListed = false; ///< Whether the folder could be read.
  bool hasConfigFile = false;
  std::vector<std::string> subfolders; ///< In byte order.
  Numbers versions;                    ///< Those with a folder, ascending.

  // Known once the configs are compiled.
  /// Nothing if it had an error: the model is there, but no more is known.
  std::optional<Config> config;
  DiagnosticEngine *diags = nullptr; ///< Where the config's diagnostics go.
  Numbers served;                    ///< Ascending.
};

/// The rules on what the folder of a model with a config holds. Those that
/// point at a folder go to \p folderDiags.
void checkFolder(const Model &model, DiagnosticEngine &folderDiags);

/// The rules between ensembles and the models of their steps.
void checkMembers(ArrayRef<Model> models);
} // namespace cfgc::dialect::triton
