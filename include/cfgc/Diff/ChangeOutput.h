//===- ChangeOutput.h - Printing what `diff` found ------------------------===//
#pragma once

#include "cfgc/Diff/Diff.h"
#include "cfgc/Emit/Report.h"

namespace cfgc::diff {
/// Where the locations of the two sides lie.
struct Sources {
  const SourceManager &before, &after;
};

/// Prints a line for each change, which with \p sources starts with its
/// location.
void printChanges(ArrayRef<Change> changes, const Sources *sources,
                  raw_ostream &os);

/// A row for each change. With \p valuesAsText, its values are JSON text.
emit::Report tabulate(ArrayRef<Change> changes, const Sources *sources,
                      bool valuesAsText);

} // namespace cfgc::diff
