//===- Changes.h - What the commands that change files share --------------===//
#pragma once

#include "Session.h"
#include "cfgc/Edit/Edit.h"

namespace cfgc::driver {

/// \p paths without those that lead to the same file as an earlier one.
std::vector<StringRef> withoutAliases(ArrayRef<std::string> paths,
                                      FileSystem &files);

/// Records the diagnostics of \p changes, and if they have no error, reports
/// each edit or rename that applies to none of the files. Returns whether the
/// run is still free of errors.
bool recordChanges(MutableArrayRef<edit::FileChange> changes, Session &session);

/// Saves all of \p changes or none, or prints them under `--diff`. The text of
/// standard input goes to standard output.
bool saveChanges(ArrayRef<edit::FileChange> changes, Session &session);

} // namespace cfgc::driver
