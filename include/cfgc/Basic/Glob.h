//===- Glob.h - Path patterns, as in `.gitignore` -------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/GlobPattern.h"

#include <deque>
#include <set>

namespace cfgc {

/// A pattern with `*`, `?`, `[a-z]` and `**`. One without a `/` before its end
/// matches at any depth, and one that matches a directory matches all below it.
class Glob {
public:
  /// \p pattern must outlive it. Fails if it is malformed.
  static llvm::Expected<Glob> parse(StringRef pattern);

  /// \p path is relative, and ends in `/` if it is a directory.
  bool matches(StringRef path) const;

private:
  friend class GlobSet;
  /// One for each component, and nothing for `**`.
  std::vector<std::optional<llvm::GlobPattern>> parts;
  bool needsDirectory = false;
  bool isAnchored = false;
  StringRef prefix; ///< What lies before the first wildcard.
};

/// Finds the globs that match a path in a time that does not grow with those
/// whose literal beginning differs.
class GlobSet {
public:
  /// Globs are numbered from 0 as they are added.
  void add(Glob glob);

  /// The numbers of the globs that match \p path, ascending.
  SmallVector<unsigned> find(StringRef path) const;
  size_t size() const { return globs.size(); }

private:
  std::deque<Glob> globs;
  llvm::StringMap<SmallVector<unsigned, 1>> byPrefix;
  std::set<size_t> prefixSizes;
};

/// The glob that matches exactly the text \p name.
std::string escapeGlob(StringRef name);

} // namespace cfgc
