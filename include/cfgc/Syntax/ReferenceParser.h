//===- ReferenceParser.h - Parsing with the ANTLR runtime -----------------===//
#pragma once

#include "cfgc/Syntax/SyntaxError.h"

namespace cfgc::syntax {
/// The builder callbacks of Parser.h, with rules by index.
struct ParseEvents {
  function_ref<void(size_t)> enter;
  function_ref<void(size_t, Token)> token;
  function_ref<void(size_t)> exit;
  function_ref<void(Token)> hidden;
  function_ref<void(size_t, const SyntaxError &)> error;
  function_ref<void(size_t)> abandon;
};

/// Interprets the grammar's two ATNs, and stops at the first error. It shares
/// no code with the generated lexer and parser, which tests hold to it.
void parseWithAntlr(const GrammarInfo &grammar, StringRef text,
                    size_t startRule, const ParseEvents &events);
} // namespace cfgc::syntax
