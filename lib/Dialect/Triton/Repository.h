//===- Repository.h - The models of a model repository --------------------===//
#pragma once

#include "Triton.h"

#include "cfgc/Basic/FileWindow.h"

namespace cfgc::dialect::triton {
/// One config of a model in a repository.
struct Model {
  /// Whether an agent may put other files in place of the directory's.
  bool hasAgents() const { return bool((*config)["model_repository_agents"]); }
  /// Whether it stands for the absent `config.pbtxt` of a directory that has
  /// only `configs/NAME.pbtxt`. The server is then likely started with one of
  /// those.
  bool isUnused() const {
    return !directory->hasConfigFile && !isAlternative &&
           !directory->configs.empty();
  }
  std::string pathOf(int64_t version) const {
    return joinPath(directory->path, std::to_string(version));
  }

  StringRef name; ///< The directory's.
  const ModelDirectory *directory;
  const Repository *repository;
  StringRef path; ///< The config's, or else the directory's.
  /// Whether ensembles never see it, because it is a `configs/NAME.pbtxt` or
  /// has errors.
  bool isAlternative = false;
  /// The severity of problems with names, versions, files and absent members.
  Severity layoutSeverity = Severity::Error;

  /// This is nullopt if it had an error: the model is there, but no more is
  /// known.
  std::optional<Config> config;
  DiagnosticEngine *diags = nullptr; ///< Where the config's diagnostics go.
  Numbers served;                    ///< Ascending.

  /// Whether `config` has tensors from an ONNX file. ONNX Runtime's inference
  /// may give them other shapes than the file declares.
  bool isCompleted = false;
  /// Whether its `max_batch_size` is only what those shapes suggest.
  bool isBatchingAssumed = false;
};

/// The server reads as much of a name as is a number, so `2_old` is version 2.
std::optional<int64_t> versionOf(StringRef name);

/// Whether \p path is a `configs/NAME.pbtxt` in the directory of a model.
bool isNamedConfig(StringRef path, FileSystem &files);

/// The rules on what the directory of a model holds. Those that point at no
/// config go to \p directoryDiags.
void checkDirectory(const Model &model, DirectoryCache &directories,
                    DiagnosticEngine &directoryDiags);

/// The config of \p model. An open one has the format that the server finds in
/// the model's directory, if any.
Config detectFormat(const Model &model, DirectoryCache &directories);

/// Whether \p entry is something that a checkout without weights would not
/// have.
bool isContent(const DirectoryEntry &entry);

/// What \p file is if it only holds the place of one whose name ends in
/// \p extension, as in "a Git LFS pointer". Otherwise it is empty.
StringRef describeStandIn(FileWindow &file, StringRef extension);

/// The rules on the model file and the warmup data, as far as their names and
/// sizes tell.
void checkModelFiles(const Model &model, DirectoryCache &directories);

/// Checks the ONNX models among \p models against their files, for which
/// \p fileDiags takes the errors. Each config then becomes what ensembles see
/// of it, and lives in \p arena.
OnnxFileCounts checkOnnxModels(MutableArrayRef<Model> models,
                               DirectoryCache &directories, Arena &arena,
                               DiagnosticEngine &fileDiags);

/// The rules between ensembles and the models of their steps.
void checkMembers(ArrayRef<Model> models);

} // namespace cfgc::dialect::triton
