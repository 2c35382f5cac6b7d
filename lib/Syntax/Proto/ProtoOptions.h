//===- ProtoOptions.h - The options that cfgc understands -----------------===//
#pragma once

#include "cfgc/Syntax/Proto.h"

namespace cfgc::syntax::proto {
/// Records `name = value`, if that option changes how a config reads.
void setOption(StringRef name, const Constant &value, Options &options,
               ParseContext context);

/// The same for `features.name = value`.
void setFeature(StringRef name, const Constant &value, Features &features,
                DiagnosticEngine &diags);

/// What `keyword = value` selects, for the keywords `syntax` and `edition`.
std::optional<Edition> parseEdition(StringRef keyword, const Constant &value,
                                    DiagnosticEngine &diags);
} // namespace cfgc::syntax::proto
