//===- Reconcile.h - From the difference of two trees to text edits -------===//
#pragma once

#include "cfgc/IR/Message.h"
#include "cfgc/Syntax/Tree.h"

namespace cfgc::edit {

/// The edits that turn the text of \p tree, which was read as \p before, into
/// one of \p after. \p standIns are the sorted edits that gave \p before a
/// value where the text has none that could be read.
std::vector<Edit> reconcile(const syntax::Tree &tree, ir::Message before,
                            ir::Message after, ArrayRef<Edit> standIns,
                            const SourceManager &sources);

} // namespace cfgc::edit
