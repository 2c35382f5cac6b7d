//===- Servers.h - What the Triton repositories of a tree need ------------===//
#pragma once

#include "cfgc/Frontend/Workspace.h"

namespace cfgc::init {

/// Paths are relative to the root of the tree.
struct Servers {
  /// The repositories in which no model has a version directory.
  std::vector<std::string> withoutVersions;
  /// The groups of repositories whose ensembles use each other's models.
  std::vector<std::vector<std::string>> served;
};

/// \p configs are the paths of the tree's Triton configs.
Servers findServers(StringRef root, ArrayRef<StringRef> configs,
                    frontend::Workspace &workspace);

} // namespace cfgc::init
