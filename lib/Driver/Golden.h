//===- Golden.h - Comparing a result with a golden file -------------------===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::driver {
/// Compares \p result with `options.golden`, or updates that file. \p root is
/// the type that a JSON result is a whole message of, or null.
void checkGolden(StringRef result, const schema::MessageType *root,
                 const Options &options, const sema::Context &context);
} // namespace cfgc::driver
