//===- ChangeOutput.h - Printing what `diff` found ------------------------===//
#pragma once

#include "cfgc/Driver/Options.h"
#include "cfgc/Passes/Diff.h"

namespace cfgc::driver {
/// Prints \p changes as a table, CSV or JSON. Their locations lie in the two
/// source managers.
void printChanges(ArrayRef<passes::Change> changes, Format format,
                  const emit::JsonOptions &json,
                  const SourceManager &oldSources,
                  const SourceManager &newSources, raw_ostream &os,
                  bool showsLocations = false);
} // namespace cfgc::driver
