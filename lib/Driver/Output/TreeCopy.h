//===- TreeCopy.h - A copy of a tree that appears whole or not at all -----===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc::driver {

/// Copies what is in \p source and not hidden to \p target, which is absent or
/// empty. It follows links, so that the copy stands alone. \p findText may give
/// a file other content. Returns the number of files, or nothing after an
/// error.
std::optional<size_t>
copyTree(StringRef source, StringRef target,
         function_ref<bool(StringRef path)> isLeftOut,
         function_ref<std::optional<StringRef>(StringRef path)> findText,
         DiagnosticEngine &diags);

} // namespace cfgc::driver
