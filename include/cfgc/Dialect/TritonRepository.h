//===- TritonRepository.h - Finding and checking Triton's repositories ----===//
#pragma once

#include "cfgc/Basic/FileSystem.h"
#include "cfgc/Dialect/Dialect.h"

namespace cfgc::dialect::triton {

inline constexpr llvm::StringLiteral configFileName = "config.pbtxt";

/// A subdirectory of a repository.
struct ModelDirectory {
  /// Whether it is surely a model, whose other files are then not configs.
  bool isComplete() const { return hasConfigFile && !versions.empty(); }
  /// Whether the server would make nothing of it.
  bool isStray() const {
    return !listing->error && configs.empty() && versions.empty();
  }

  std::string name;
  std::string path;
  const Listing *listing;
  bool hasConfigFile = false;
  /// The paths of its `config.pbtxt`, and then of its `configs/NAME.pbtxt`.
  std::vector<std::string> configs;
  SmallVector<int64_t, 4> versions; ///< Those with a directory, ascending.
  /// Whether the user asked about it. If not, it is read for the sake of
  /// others.
  bool isChecked = true;
};

struct Repository {
  /// Null if there is none.
  ModelDirectory *find(StringRef name) {
    auto found = std::ranges::lower_bound(
        models, name, {},
        [](const ModelDirectory &model) { return StringRef(model.name); });
    return found != models.end() && found->name == name ? &*found : nullptr;
  }

  std::string path;
  std::vector<ModelDirectory> models; ///< In the order of their names.
  /// Whether the user said that it is one. Otherwise it may be only a directory
  /// of examples, or of sources whose weights arrive later.
  bool isNamed = false;
};

/// The repository at \p path, if a subdirectory holds a `config.pbtxt`. One
/// that \p isNamed may have model files alone.
std::optional<Repository> findRepository(StringRef path, bool isNamed,
                                         DirectoryCache &directories);

/// The directory of the model that \p file would be a config of, going by its
/// path alone. It is empty for the working directory.
std::optional<StringRef> modelDirectoryOf(StringRef file);

/// The ONNX files of the served versions that the user asked about.
struct OnnxFileCounts {
  OnnxFileCounts operator+(const OnnxFileCounts &other) const {
    return {read + other.read, unchecked + other.unchecked};
  }

  size_t read = 0;
  size_t unchecked = 0; ///< Absent ones too, as in a checkout without weights.
};

/// Runs the rules that span the files of \p repositories, which one server
/// loads together. \p unitOf gives each config, with a false root if it had an
/// error. A finding in a config goes to its unit, and any other to \p diags.
/// Of the models that are not checked, only the ensembles that use a checked
/// one get findings.
OnnxFileCounts checkRepositories(ArrayRef<const Repository *> repositories,
                                 function_ref<Unit(StringRef path)> unitOf,
                                 DiagnosticEngine &diags);

} // namespace cfgc::dialect::triton
