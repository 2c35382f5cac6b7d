//===- Writers.h - The generator's two back ends --------------------------===//
#pragma once

#include "LexerDfa.h"

#include <ostream>

namespace cfgc::parsergen {
/// Writes the member function `lex`: \p dfa with a label for each state.
void writeLexer(const Grammar &grammar, const LexerDfa &dfa, std::ostream &os);

/// Writes the member class `Parser`: recursive descent, a function a rule.
void writeParser(const Grammar &grammar, std::ostream &os);
} // namespace cfgc::parsergen
