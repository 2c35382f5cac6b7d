//===- ProtoErrors.h - The wording of syntax errors in `.proto` files -----===//
#pragma once

#include "ProtoGrammar.h"

namespace cfgc::syntax::proto {
/// \p words are the names of the statement so far.
void reportSyntaxError(ProtoGrammar::Rule inRule, const SyntaxError &error,
                       ArrayRef<StringRef> words, const SourceBuffer &buffer,
                       DiagnosticEngine &diags);
} // namespace cfgc::syntax::proto
