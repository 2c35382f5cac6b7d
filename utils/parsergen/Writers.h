//===- Writers.h - The generator's two back ends --------------------------===//
#pragma once

#include "ByteTests.h"

namespace cfgc::parsergen {
/// Writes the member function `lex`: \p dfa with a label for each state.
void writeLexer(const Grammar &grammar, const LexerDfa &dfa, std::ostream &os);

/// Writes the member function `lexFastPath`. writeLexer calls it.
void writeFastPath(const Grammar &grammar, const LexerDfa &dfa,
                   ByteTests &tests, std::ostream &os);

/// Writes the member class `Parser`: recursive descent, with one function for
/// each rule.
void writeParser(const Grammar &grammar, std::ostream &os);
} // namespace cfgc::parsergen
