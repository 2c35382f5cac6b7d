//===- Survey.h - The files of a tree, and which are text format ----------===//
#pragma once

#include "Shape.h"
#include "cfgc/Dialect/Language.h"

namespace cfgc::init {

/// A file that is or may be a config in text format. All paths of a survey are
/// relative to its root.
struct Config {
  std::string path;
  Shape shape;
  bool isWalked = false; ///< Whether a walk takes it for its extension.
  bool isLikely = false; ///< Whether its extension is usual for configs.
  bool isNamedAsTemplate = false; ///< As `config.pbtxt.template` is.
  unsigned syntaxErrors = 0;
  bool hasPlaceholders = false; ///< Where a value should be.
  bool hasPlaceholdersAnywhere = false;
  /// If it is not text format, a description of such files, as in "templates in
  /// another language". Otherwise it is empty.
  StringRef foreignKind;
  std::string headerMessage;
  std::vector<std::string> headerFiles;
  const dialect::BuiltinSchema *schemaOfName = nullptr;
};

struct Survey {
  std::vector<std::string> protoFiles;
  std::vector<Config> configs;
  /// The other files, and the directories with a `/` at their end.
  std::vector<std::string> others;
  /// How many files are in a language that has its own schema.
  size_t selfTypedCount = 0;
  /// What git ignores, by the outermost path that is ignored.
  std::map<std::string, std::vector<std::string>> ignored;
};

Survey surveyTree(StringRef root, ArrayRef<std::string> trackedFiles,
                  unsigned jobs, DiagnosticEngine &diags);

} // namespace cfgc::init
