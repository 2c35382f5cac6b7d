//===- ValueErrors.h - Explaining and fixing invalid values ---------------===//
#pragma once

#include "OpTester.h"

namespace cfgc::dialect::optest {
void reportBadInteger(const syntax::Node &node, const schema::Field &field,
                      DiagnosticEngine &diags);
void reportUnknownChoice(const syntax::Node &node, const schema::Field &field,
                         bool isDtype, DiagnosticEngine &diags);
void reportBadDims(const syntax::Node &node, DiagnosticEngine &diags);
void reportBadLod(const syntax::Node &node, DiagnosticEngine &diags);

/// Warns of a \p word that Paddle does not read as it looks.
void checkOddWord(StringRef word, const schema::Field &field,
                  const SourceBuffer &buffer, DiagnosticEngine &diags);
} // namespace cfgc::dialect::optest
