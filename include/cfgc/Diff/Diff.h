//===- Diff.h - Comparing two configs by their meaning --------------------===//
#pragma once

#include "cfgc/IR/Datum.h"

namespace cfgc::diff {
struct Change {
  enum Kind : uint8_t { Added, Removed, Changed, Reordered };

  Kind kind;
  std::string path;
  ir::Datum oldValue; ///< No value if added.
  ir::Datum newValue; ///< No value if removed.
  SourceLoc oldLoc;   ///< Each in the sources of its own side, if written.
  SourceLoc newLoc;
};

/// Empty exactly when the two have the same canonical JSON. Each may have a
/// schema of its own. They are what the singular path \p selected gave, if it
/// is not empty. Returns nullopt if the paths would be past limits::pathBytes.
std::optional<std::vector<Change>> compare(const ir::Datum &oldDatum,
                                           const ir::Datum &newDatum,
                                           StringRef selected);

} // namespace cfgc::diff
