//===- Walker.h - Finding the configs that some paths name ----------------===//
#pragma once

#include "cfgc/Dialect/TritonRepository.h"

#include "llvm/ADT/StringSet.h"

#include <deque>

namespace cfgc::frontend {

/// Takes files, and walks directories. A walk visits each directory once, and
/// skips hidden entries, golden files and Bazel's links.
class Walker {
public:
  /// With a \p language, a walk takes only files with its extensions.
  Walker(const dialect::Language *language, bool findsRepositories,
         DiagnosticEngine &diags);

  /// Reports a directory that cannot be read or holds no config.
  void add(StringRef path);

  /// In the order of the calls of add, and within a directory by path.
  std::vector<std::string> files;
  /// Those that hold or are among the files.
  std::deque<dialect::triton::Repository> repositories;
  /// How many files that may be configs were skipped, by extension.
  std::map<std::string, size_t> skipped;
  bool hasWalked = false;
  DirectoryCache directories;

private:
  struct Pending {
    std::string path;
    bool isNamed = false;
    /// Whether it lies in a model, among weights and files of other kinds.
    bool isInModel = false;
  };

  void walk(StringRef root);
  void visit(const Pending &directory);
  void visitFile(const Pending &directory, const DirectoryEntry &entry);
  bool isConfig(StringRef name) const;
  void takeConfigs(dialect::triton::ModelDirectory &model, StringRef path);
  dialect::triton::Repository *addRepository(const Pending &directory);
  dialect::triton::ModelDirectory *addModel(StringRef path);

  const dialect::Language *language;
  bool findsRepositories;
  DiagnosticEngine &diags;
  FileSystem &fileSystem;
  std::vector<Pending> pending;
  std::deque<Pending> links; ///< Visited last, so that real paths are shown.
  std::set<llvm::sys::fs::UniqueID> visited;
  llvm::StringSet<> modelConfigs; ///< Those that are taken.
  /// By absolute path; null for a directory that is no repository.
  llvm::StringMap<dialect::triton::Repository *> repositoriesByPath;
};

/// The files that \p path stands for: itself, or the configs below it.
std::vector<std::string> findConfigs(StringRef path,
                                     const dialect::Language *language,
                                     DiagnosticEngine &diags);

} // namespace cfgc::frontend
