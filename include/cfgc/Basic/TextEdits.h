//===- TextEdits.h - Applying edits to a text -----------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"
#include "cfgc/Basic/SourceLocation.h"

namespace cfgc {

/// \p text with \p edits, which are in order.
inline std::string applySortedEdits(StringRef text, ArrayRef<Edit> edits) {
  std::string result;
  size_t copied = 0;
  for (const Edit &edit : edits) {
    result += text.slice(copied, edit.offset);
    result += edit.replacement;
    copied = std::max(copied, edit.offset + edit.size);
  }
  return result += text.substr(copied);
}

} // namespace cfgc
