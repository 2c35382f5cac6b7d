//===- Grammar.h - A grammar as the ANTLR tool compiled it ----------------===//
#pragma once

#include <atn/ATN.h>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace cfgc::parsergen {
/// One `.interp` file: a lexer or a parser.
struct Automaton {
  std::vector<std::string> ruleNames;
  std::string serialized; ///< The ATN as a comma-separated list of integers.
  std::unique_ptr<antlr4::atn::ATN> atn;
};

/// Besides its rules, a grammar may have annotations. Each is a comment on a
/// line of its own, whose items are separated by whitespace:
///
///   // @recover field       After a syntax error, parsing resumes at the end
///                           of the innermost of these rules that is open.
///   // @inline field name   These rules are inlined into their callers.
///   // @fast-path 12 "a" ,  Tokens that look like these samples are lexed
///                           inline. They are tested for in this order.
struct Grammar {
  /// Reads the grammar at \p path, STEM.interp and STEMLexer.interp. Like the
  /// rest of the generator, throws std::runtime_error for a grammar that it
  /// cannot handle.
  Grammar(const std::string &path, const std::string &stem);

  std::string name;
  /// By token type. Type 0, which ANTLR leaves unused, is the end of input.
  std::vector<std::string> tokenNames;
  std::vector<std::string> tokenLiterals; ///< With quotes; empty if it varies.
  Automaton lexer;
  Automaton parser;
  std::set<std::string> recoveryRules;
  std::set<std::string> inlineRules;
  std::vector<std::string> fastPathSamples;
};

/// A bit for each token type.
using TokenSet = uint64_t;

/// The name of a parser rule's enumerator.
std::string enumeratorOf(std::string ruleName);
} // namespace cfgc::parsergen
