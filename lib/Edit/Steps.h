//===- Steps.h - The steps of editing one file ----------------------------===//
#pragma once

#include "cfgc/Edit/Edit.h"
#include "cfgc/Syntax/Tree.h"

namespace cfgc::edit {

/// Gives \p change the text of \p tree after \p renames, under the schema of \p
/// document.
void renameFields(frontend::Document &document, const syntax::Tree &tree,
                  ArrayRef<Rename> renames, FileChange &change);

/// Writes the overlays and edits of \p document into the text of \p change.
void writeChanges(frontend::Document &document, FileChange &change);

} // namespace cfgc::edit
