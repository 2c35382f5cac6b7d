//===- Imports.h - Finding the directories that imports start from --------===//
#pragma once

#include "Catalog.h"
#include "cfgc/Schema/ImportPaths.h"

namespace cfgc::init {

struct Imports {
  /// Those that are needed beside the root, the most used first.
  std::vector<schema::ImportDirectory> directories;
  /// The imports that no file of the tree can stand for.
  std::set<std::string> missing;
};

Imports findImports(const Catalog &catalog);

} // namespace cfgc::init
