//===- Brackets.h - Recovering from unbalanced brackets -------------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"
#include "cfgc/Syntax/Token.h"

namespace cfgc::syntax {
/// Calls \p parse, which returns whether the buffer's syntax was right. If it
/// was not and the brackets do not balance, takes back what \p parse reported
/// and put in the arena, reports the bracket that indentation shows to be at
/// fault, and calls \p parse again on a mended copy. So the fields that a
/// forgotten `}` swallowed are not errors.
void parseMendingBrackets(SourceBuffer &buffer, const GrammarInfo &grammar,
                          ParseContext context,
                          function_ref<bool(SourceBuffer &)> parse);
} // namespace cfgc::syntax
