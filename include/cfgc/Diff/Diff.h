//===- Diff.h - Comparing two configs by their meaning --------------------===//
#pragma once

#include "cfgc/Passes/PathCursor.h"

namespace cfgc::diff {
struct Change {
  /// `Failed` stands for a file of a tree that could not be compared.
  enum Kind : uint8_t { Added, Removed, Changed, Reordered, Failed };

  Kind kind;
  std::string path;
  ir::Datum oldValue; ///< No value if added.
  ir::Datum newValue; ///< No value if removed.
  SourceLoc oldLoc;   ///< Each in the sources of its own side, if written.
  SourceLoc newLoc;
};

/// Empty exactly when the two have the same canonical JSON, apart from what is
/// \p ignored. Each may have a schema of its own, and one may be no value. They
/// are what the singular path \p selected gave, if it is not empty. Returns
/// nullopt if the paths would be past limits::pathBytes.
std::optional<std::vector<Change>>
compare(const ir::Datum &oldDatum, const ir::Datum &newDatum,
        StringRef selected, const passes::PathCursor &ignored = {});

} // namespace cfgc::diff
