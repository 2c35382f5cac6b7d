//===- Cover.h - Few globs for a set of files -----------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <map>
#include <string>
#include <vector>

namespace cfgc::init {

/// A file, or a directory with a `/` at its end.
struct LabelledPath {
  /// No glob may match a path with this label.
  static constexpr int none = -1;

  StringRef path;
  int label = none;
};

/// For each label, sorted globs that match all of its paths and no other one of
/// \p paths.
std::map<int, std::vector<std::string>> findGlobs(ArrayRef<LabelledPath> paths);

/// The glob that matches just \p path.
std::string exactGlob(StringRef path);

} // namespace cfgc::init
