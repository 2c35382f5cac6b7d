//===- Init.h - Guessing the project file of a tree -----------------------===//
//
// This is the only place where cfgc guesses a type, and a person reviews the
// result. It takes these steps:
//
//   Survey    finds the `.proto` files and the files in text format.
//   Catalog   lists the messages, from syntax trees alone.
//   Imports   finds the directories and aliases that make imports resolve.
//   Guess     gives each file the message that fits it and its surroundings.
//   Cover     finds few globs for the files of each type.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Frontend/Workspace.h"

namespace cfgc::init {

struct Proposal {
  std::string text; ///< Of `cfgc.txtpb`.
  size_t typedCount = 0;
  size_t untypedCount = 0;
  size_t excludedCount =
      0; ///< The configs that are not text format as they are.
  size_t protoCount = 0;
};

/// \p directory is empty for the working directory. \p trackedFiles, which are
/// relative to it, count even if a `.gitignore` names them. Reports what it
/// cannot read.
Proposal propose(StringRef directory, ArrayRef<std::string> trackedFiles,
                 frontend::Workspace &workspace, unsigned jobs,
                 DiagnosticEngine &diags);

} // namespace cfgc::init
