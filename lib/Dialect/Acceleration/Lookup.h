//===- Lookup.h - Finding the first pattern that matches each id ----------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

namespace cfgc::dialect::acceleration {
struct Pattern {
  StringRef text; ///< RE2 accepts it.
  SourceLoc loc;
};

inline constexpr uint32_t noMatch = UINT32_MAX;

/// For each id, the index of the first pattern that matches all of it, or
/// noMatch. The result means nothing after an error.
std::vector<uint32_t> findFirstMatches(ArrayRef<Pattern> patterns,
                                       ArrayRef<StringRef> ids,
                                       const syntax::ParseContext &context);
} // namespace cfgc::dialect::acceleration
