//===- Templates.h - Comparing templates that have no values --------------===//
#pragma once

#include "Session.h"

namespace cfgc::driver {

/// Reads the template \p typed again, with each placeholder as a string that
/// spells it. No schema would take those strings, so one is inferred.
std::unique_ptr<Document> reopenWithQuotedPlaceholders(const Document &typed);

} // namespace cfgc::driver
