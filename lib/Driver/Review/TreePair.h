//===- TreePair.h - The configs of two trees, side by side ----------------===//
#pragma once

#include "Git/Revision.h"
#include "Session.h"

#include <array>
#include <map>

namespace cfgc::driver {

/// Two directories, or a revision and the work tree. A file's *name* is its
/// path from the root of either.
class TreePair {
public:
  /// Finds the configs that the inputs of \p session stand for, and reports to
  /// it what cannot be read.
  explicit TreePair(Session &session);

  /// Null if that tree does not have the file. Thread-safe.
  std::unique_ptr<Document> openOld(StringRef name) { return open(Old, name); }
  std::unique_ptr<Document> openNew(StringRef name) { return open(New, name); }

  /// What users are to call a file of the old side.
  std::string describeOld(StringRef path) const;
  void renameOldFiles(MutableArrayRef<Diagnostic> diagnostics) const;

  /// Those that a walk of either tree takes, in order.
  std::vector<std::string> names() const;

  /// As Walker::skipped, for the new tree.
  std::map<std::string, size_t> skipped;

private:
  enum Side : uint8_t { Old, New };

  std::string pathOf(Side side, StringRef name) const;
  std::unique_ptr<Document> open(Side side, StringRef name);
  void addRevisionPath(StringRef path);
  std::vector<std::string> walk(StringRef directory);
  void addDirectory(StringRef name);

  Session &session;
  /// The rules are for `check`; one that OLD breaks cannot be obeyed any more.
  frontend::Settings settings;
  std::unique_ptr<Revision> revision;
  std::optional<frontend::Workspace> revisionWorkspace;
  std::array<frontend::Workspace *, 2> workspaces;
  /// Which sides' walks have taken each name.
  std::map<std::string, std::array<bool, 2>, std::less<>> found;
};

} // namespace cfgc::driver
