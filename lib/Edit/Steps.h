//===- Steps.h - The steps of editing one file ----------------------------===//
#pragma once

#include "cfgc/Edit/Edit.h"
#include "cfgc/Syntax/Tree.h"

namespace cfgc::edit {

// Each step leaves its diagnostics and counts in \p change, and gives the new
// text, or nothing after an error.

/// Applies \p renames to the text of \p tree, under the schema of \p document.
std::optional<Text> renameFields(frontend::Document &document,
                                 const syntax::Tree &tree,
                                 ArrayRef<Rename> renames, FileChange &change);

/// Writes the overlays and edits of \p document into the text of its input.
/// Gives nothing if that stays as it is.
std::optional<Text> writeChanges(frontend::Document &document,
                                 FileChange &change);

} // namespace cfgc::edit
