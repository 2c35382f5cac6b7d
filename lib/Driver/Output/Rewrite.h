//===- Rewrite.h - Replacing people's source files ------------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/FileSystem.h"

namespace cfgc::driver {

struct Rewrite {
  std::string path;
  StringRef before; ///< What the file held when it was read.
  StringRef after;
};

/// Replaces all of the files or none, even on a signal or a full disk. It
/// refuses if one no longer holds what was read. Reports failure under the rule
/// `io`. Thread-safe.
bool replaceFiles(ArrayRef<Rewrite> rewrites, DiagnosticEngine &diags);

/// The unified diff of \p rewrite, as `git apply` takes it.
std::string formatPatch(const Rewrite &rewrite, FileSystem &files);

} // namespace cfgc::driver
