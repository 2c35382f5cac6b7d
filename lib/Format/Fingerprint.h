//===- Fingerprint.h - What formatting must not change --------------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

namespace cfgc::format {

/// Hashes of all that a file says, in its order.
struct Fingerprint {
  bool operator==(const Fingerprint &) const = default;

  uint64_t message =
      0; ///< Of the names and values, as the compiler reads them.
  uint64_t comments = 0;
};

/// Parses \p buffer as the compiler does, and reports its syntax errors.
Fingerprint takeFingerprint(SourceBuffer &buffer, syntax::ParseContext context);

} // namespace cfgc::format
