//===- Reader.h - Parsing the strings of a `rule` -------------------------===//
#pragma once

#include "cfgc/Custom/RuleSet.h"

namespace cfgc::custom {
/// Reports the first mistake in each string of \p entry, which lies in
/// \p buffer.
ParsedRule readRule(ir::Message entry, SourceBuffer &buffer,
                    syntax::ParseContext context);
} // namespace cfgc::custom
