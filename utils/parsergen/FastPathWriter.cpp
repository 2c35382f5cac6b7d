//===- FastPathWriter.cpp - The part of the DFA that is inlined -----------===//
//
// The `@fast-path` samples of a grammar select a few paths through its DFA.
// This file writes only those states, as `lexFastPath<Expected>`, which the
// parser inlines after each token that it matches. For the samples `:` and
// `12` it is, in outline:
//
//   if (Expected has Colon && *p == ':') return Colon;
//   if (Expected has Decimal && isDigit(*p)) { skip digits; goto digits; }
//   return false;
//   digits: if (*p could continue the token) return false; else return Decimal;
//
// So each point in the parser tests only for the tokens that it expects, with a
// branch history of its own, and the compiler propagates the token's kind into
// the decision that follows. When it returns false, the full DFA lexes the
// token from its start. Without it, text format and JSON take 20% to 45%
// longer.
//
//===----------------------------------------------------------------------===//
#include "Writers.h"

#include <algorithm>

using namespace cfgc::parsergen;

namespace {
/// A state of the DFA that a sample passes through.
struct FastState {
  std::vector<int> successors; ///< In the order of the samples.
  TokenSet leadsTo = 0; ///< The types of the samples that pass through it.
  bool endsSample = false;
};
} // namespace

static std::map<int, FastState> traceSamples(const Grammar &grammar,
                                             const LexerDfa &dfa) {
  std::map<int, FastState> states{{0, {}}};
  for (const std::string &sample : grammar.fastPathSamples) {
    std::vector<int> path{0};
    for (uint8_t byte : sample) {
      int next = dfa.states[path.back()].next[byte];
      if (next == LexerDfa::noState)
        throw std::runtime_error("'" + sample + "' is more than one token");
      if (std::vector<int> &successors = states[path.back()].successors;
          next != path.back() && !std::ranges::count(successors, next))
        successors.push_back(next);
      path.push_back(next);
    }
    size_t token = dfa.states[path.back()].token;
    if (!token || (dfa.skipped | dfa.hidden) >> token & 1)
      throw std::runtime_error("'" + sample + "' is not a token of the parser");
    states[path.back()].endsSample = true;
    for (int state : path)
      states[state].leadsTo |= TokenSet{1} << token;
  }
  return states;
}

static void writeFastState(const Grammar &grammar, const LexerDfa &dfa,
                           int state, const FastState &fast, ByteTests &tests,
                           std::ostream &os) {
  std::map<int, ByteSet> edges = dfa.edgesOf(state);
  os << "  s" << state << ":\n";
  if (auto loop = edges.extract(state))
    os << tests.skip(loop.mapped());
  for (int next : fast.successors)
    os << "    if (" << tests.test(edges[next]) << ") { ++p; goto s" << next
       << "; }\n";
  if (!fast.endsSample) {
    os << "    return false;\n";
    return;
  }
  if (edges.size() > fast.successors.size())
    os << "    if (" << tests.test(unite(edges))
       << ") [[unlikely]] return false;\n";
  os << "    token.end = p;\n    token.kind = Tok::"
     << grammar.tokenNames[dfa.states[state].token] << ";\n    return true;\n";
}

void cfgc::parsergen::writeFastPath(const Grammar &grammar, const LexerDfa &dfa,
                                    ByteTests &tests, std::ostream &os) {
  os << "\n  template <uint64_t Expected> CFGC_INLINE_RULE static bool "
        "lexFastPath(const char *p, Lookahead &token) {\n"
        "    token.begin = p = skipWhitespace(p);\n";
  std::map<int, FastState> states = traceSamples(grammar, dfa);
  std::map<int, ByteSet> startEdges = dfa.edgesOf(0);
  for (int next : states[0].successors) {
    // A sign is unpredictable, so an optional one is skipped without a branch.
    std::string skipped = "0";
    for (const auto &[sign, bytes] : startEdges)
      if (sign != next && dfa.edgesOf(sign)[next] == startEdges.at(next))
        skipped = tests.test(bytes);
    os << "    if (Expected & " << states[next].leadsTo << "U && "
       << tests.test(startEdges[next], "p[" + skipped + "]")
       << ") { p += " << skipped << " + 1; goto s" << next << "; }\n";
  }
  os << "    return false;\n";
  states.erase(0);
  for (const auto &[state, paths] : states)
    writeFastState(grammar, dfa, state, paths, tests, os);
  os << "  }\n";
}
