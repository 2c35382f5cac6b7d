//===- IgnoreRules.h - The `.gitignore` files of a tree -------------------===//
#pragma once

#include "cfgc/Basic/Arena.h"
#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/Glob.h"
#include "cfgc/Basic/SourceManager.h"

#include "llvm/ADT/StringSet.h"

namespace cfgc::init {

/// All paths are relative to the root of the tree, except that of a file to
/// read.
class IgnoreRules {
public:
  /// Git does not ignore \p trackedFiles, even where a rule matches them.
  IgnoreRules(FileSystem &files, ArrayRef<std::string> trackedFiles);

  /// Adds the rules of \p file, which apply below \p directory.
  void read(StringRef file, StringRef directory, DiagnosticEngine &diags);

  /// Whether git ignores \p path, given that it does not ignore its parent. The
  /// path of a directory ends in `/`.
  bool ignores(StringRef path) const;

private:
  struct Line {
    /// A Glob matches all that lies below a directory, but in git `!src/` says
    /// nothing about `src/build/`.
    bool matchesItself(StringRef path) const;

    Glob terminated; ///< The line's glob, with a last component `.` added.
    bool needsDirectory;
    bool isNegated;
  };
  struct File {
    GlobSet globs;
    std::vector<Line> lines; ///< One for each of `globs`.
  };

  bool matches(StringRef path) const;

  SourceManager sources;
  Arena patterns;
  llvm::StringMap<File> byDirectory;
  llvm::StringSet<> tracked; ///< The files, and the directories above them.
};

} // namespace cfgc::init
