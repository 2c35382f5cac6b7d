//===- ChangeOutput.h - Printing what `diff` found ------------------------===//
#pragma once

#include "cfgc/Diff/Diff.h"
#include "cfgc/Emit/Report.h"

#include <functional>

namespace cfgc::diff {
/// The changes between two versions of one file.
struct FileChanges {
  struct Side {
    const SourceManager *sources = nullptr; ///< Where its locations lie.
    const SourceBuffer *input = nullptr;    ///< The file itself, unedited.
  };

  std::vector<Change> changes;
  Side before, after;
  std::string name; ///< Within a tree.
};

struct ChangeStyle {
  bool showsNames = false;
  bool showsLocations = false;
  /// Gives a file of the old side another name in locations.
  std::function<std::string(StringRef)> describeOld;
};

/// Prints a line for each change, which starts with its location or its file's
/// name if \p style shows either.
void printChanges(ArrayRef<FileChanges> files, const ChangeStyle &style,
                  raw_ostream &os);

/// A row for each change. With \p valuesAsText, its values are JSON text.
emit::Report tabulate(ArrayRef<FileChanges> files, const ChangeStyle &style,
                      bool valuesAsText);

} // namespace cfgc::diff
