//===- Guess.h - Choosing among the messages that fit a file --------------===//
#pragma once

#include "Catalog.h"
#include "Survey.h"

namespace cfgc::init {

struct Guess {
  /// Whether its header or its name gives the type without a project.
  bool isImplied = false;
  /// Whether neither the file nor the message of its header is in the tree.
  bool lacksSchema = false;
  const Type *type = nullptr; ///< May be null if it is implied.
  /// Without a type, the messages that fit equally well, if any.
  std::vector<const Type *> candidates;
};

/// One guess for each of \p configs, which lie below \p root.
std::vector<Guess> guessTypes(ArrayRef<Config> configs, const Catalog &catalog,
                              StringRef root, FileSystem &files);

} // namespace cfgc::init
