//===- Placeholders.h - What the placeholders of a text stand for ---------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include <vector>

namespace cfgc::edit {

/// A `${NAME}` outside strings and comments.
struct Placeholder {
  enum Role : uint8_t { Value, FieldName, WholeFields };

  StringRef text;
  Role role;
};

/// \p text is all of a SourceBuffer in text format.
std::vector<Placeholder> findPlaceholders(StringRef text);

} // namespace cfgc::edit
