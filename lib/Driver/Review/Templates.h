//===- Templates.h - Comparing templates that have no values --------------===//
#pragma once

#include "Session.h"

namespace cfgc::driver {

/// Replaces the sides of a comparison, which have parsed but for their
/// placeholders, with documents in which each placeholder is a string. One may
/// be null.
void reopenWithQuotedPlaceholders(std::unique_ptr<Document> &before,
                                  std::unique_ptr<Document> &after);

} // namespace cfgc::driver
