//===- Lookup.h - Finding the first pattern that matches each id ----------===//
#pragma once

#include "Acceleration.h"

namespace cfgc::dialect::acceleration {
inline constexpr uint32_t noMatch = UINT32_MAX;

/// For each id, the index of the first pattern that matches all of it, or
/// noMatch. RE2 accepts every pattern. The result means nothing after an error.
std::vector<uint32_t> findFirstMatches(ArrayRef<Text> patterns,
                                       ArrayRef<StringRef> ids,
                                       const syntax::ParseContext &context);
} // namespace cfgc::dialect::acceleration
