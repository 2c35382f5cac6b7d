//===- Revision.h - The disk as it would be with a revision checked out ---===//
#pragma once

#include "Git/GitRepository.h"
#include "cfgc/Basic/Diagnostics.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <deque>
#include <map>
#include <mutex>

namespace cfgc::driver {

/// A file system in which a git revision takes the place of the work tree. What
/// lies outside the work tree comes from the disk. So does what git ignores,
/// since a generated schema is in no revision. It is thread-safe.
class Revision final : public llvm::vfs::ProxyFileSystem {
public:
  /// Opens \p name in the repository of the working directory. Reports failure
  /// and returns null.
  static std::unique_ptr<Revision> open(StringRef name,
                                        DiagnosticEngine &diags);

  /// Whether git ignores \p path, and the revision does not have it either.
  bool isIgnored(StringRef path);

  /// How git would name the file at \p path: `REV:dir/file`, unless it comes
  /// from the disk.
  std::string describe(StringRef path);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  bool exists(const llvm::Twine &path) override { return bool(status(path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &path,
                                          std::error_code &error) override;
  std::error_code getRealPath(const llvm::Twine &path,
                              SmallVectorImpl<char> &real) override;
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return workingDirectory;
  }

  /// The top of the work tree and the working directory, as real paths.
  std::string top, workingDirectory;

private:
  /// An entry of a tree. A directory's entries are read on first use.
  struct Node {
    using enum GitRepository::TreeEntry::Kind;
    bool isDirectory() const { return kind == Tree || kind == Submodule; }

    GitRepository::TreeEntry::Kind kind = Tree;
    std::string id;
    GitRepository *repository = nullptr;
    bool isLoaded = false;
    std::map<std::string, Node, std::less<>> children;
  };

  /// Where a path leads.
  struct Target {
    std::string path;     ///< Absolute, and without links.
    Node *node = nullptr; ///< Null if the disk has the answer.
  };

  explicit Revision(StringRef name);

  bool addIgnored(GitRepository &repository);
  bool hasIgnoredAncestor(StringRef absolute) const;
  bool load(Node &directory, StringRef path);
  llvm::ErrorOr<Node *> findChild(const Target &directory, StringRef child);
  llvm::ErrorOr<std::string> readLink(const Target &target);
  llvm::ErrorOr<Target> resolve(StringRef path);

  const std::string name;
  std::mutex mutex;
  std::deque<GitRepository> repositories; ///< The top one, then submodules.
  Node root;
  /// The names that git ignores in each directory.
  llvm::StringMap<llvm::StringSet<>> ignored;
};

} // namespace cfgc::driver
