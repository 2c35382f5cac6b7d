//===- GitRepository.h - The objects of one git repository ----------------===//
#pragma once

#include "Git/GitProcess.h"

#include <vector>

namespace cfgc::driver {

/// It asks one `git cat-file` for all its objects, and changes nothing. One
/// thread at a time may use it.
class GitRepository {
public:
  struct Object {
    std::string id;
    size_t size = 0;
    std::string bytes; ///< Empty if the size is past the limit on inputs.
  };

  struct TreeEntry {
    enum Kind : uint8_t { File, Link, Tree, Submodule };

    std::string name;
    Kind kind;
    std::string id;
  };

  /// \p root is the top of a work tree.
  explicit GitRepository(GitDirectory root) : root(std::move(root)) {}

  /// The object that \p name stands for, in the syntax of `git rev-parse`.
  std::optional<Object> read(StringRef name);

  /// The entries of a tree, or of a commit's tree.
  std::optional<std::vector<TreeEntry>> readTree(StringRef id);

  /// The absolute paths of the files and directories that git ignores.
  std::optional<std::vector<std::string>> listIgnored();

  /// Whether the index has the submodule at \p path at the commit \p id.
  bool hasSubmoduleAt(StringRef path, StringRef id);

  const GitDirectory root;
  /// What git last complained of. An object that is missing leaves it alone.
  std::string failure;

private:
  std::optional<std::vector<std::string>>
  listFiles(ArrayRef<StringRef> options);

  std::optional<GitProcess> reader;
};

} // namespace cfgc::driver
