//===- UsualLexerWriter.cpp - The part of the DFA that is inlined ---------===//
// Each place in the parser tries only the usual tokens that it expects, with a
// branch history of its own, and the compiler carries the token's kind into the
// decision that follows. Anything else is left to the whole DFA.
#include "Writers.h"

#include <algorithm>

using namespace cfgc::parsergen;

namespace {
/// A state of the DFA that a sample of a usual token passes.
struct UsualState {
  std::vector<int> successors; ///< In the order of the samples.
  TokenSet leadsTo = 0;
  bool endsSample = false;
};
} // namespace

static std::map<int, UsualState> traceUsualTokens(const Grammar &grammar,
                                                  const LexerDfa &dfa) {
  std::map<int, UsualState> usual{{0, {}}};
  for (const std::string &sample : grammar.usualTokens) {
    std::vector<int> path{0};
    for (uint8_t byte : sample) {
      int next = dfa.states[path.back()].next[byte];
      if (next == LexerDfa::noState)
        throw std::runtime_error("'" + sample + "' is more than one token");
      if (std::vector<int> &successors = usual[path.back()].successors;
          next != path.back() && !std::ranges::count(successors, next))
        successors.push_back(next);
      path.push_back(next);
    }
    size_t token = dfa.states[path.back()].token;
    if (!token || (dfa.skipped | dfa.hidden) >> token & 1)
      throw std::runtime_error("'" + sample + "' is no token of the parser");
    usual[path.back()].endsSample = true;
    for (int state : path)
      usual[state].leadsTo |= TokenSet{1} << token;
  }
  return usual;
}

static void writeUsualState(const Grammar &grammar, const LexerDfa &dfa,
                            int state, const UsualState &usual,
                            ByteTests &tests, std::ostream &os) {
  std::map<int, ByteSet> edges = dfa.edgesOf(state);
  os << "  s" << state << ":\n";
  if (auto loop = edges.extract(state))
    os << tests.skip(loop.mapped());
  for (int next : usual.successors)
    os << "    if (" << tests.test(edges[next]) << ") { ++p; goto s" << next
       << "; }\n";
  if (!usual.endsSample) {
    os << "    return false;\n";
    return;
  }
  if (edges.size() > usual.successors.size())
    os << "    if (" << tests.test(unite(edges))
       << ") [[unlikely]] return false;\n";
  os << "    token.end = p;\n    token.kind = Tok::"
     << grammar.tokenNames[dfa.states[state].token] << ";\n    return true;\n";
}

void cfgc::parsergen::writeUsualLexer(const Grammar &grammar,
                                      const LexerDfa &dfa, ByteTests &tests,
                                      std::ostream &os) {
  os << "\n  template <uint64_t Expected> CFGC_INLINE_RULE static bool "
        "lexUsual(const char *p, Lookahead &token) {\n"
        "    token.begin = p = skipBlanks(p);\n";
  std::map<int, UsualState> usual = traceUsualTokens(grammar, dfa);
  std::map<int, ByteSet> startEdges = dfa.edgesOf(0);
  for (int next : usual[0].successors) {
    // An optional sign is too random for a branch.
    std::string skipped = "0";
    for (const auto &[sign, bytes] : startEdges)
      if (sign != next && dfa.edgesOf(sign)[next] == startEdges.at(next))
        skipped = tests.test(bytes);
    os << "    if (Expected & " << usual[next].leadsTo << "U && "
       << tests.test(startEdges[next], "p[" + skipped + "]")
       << ") { p += " << skipped << " + 1; goto s" << next << "; }\n";
  }
  os << "    return false;\n";
  usual.erase(0);
  for (const auto &[state, paths] : usual)
    writeUsualState(grammar, dfa, state, paths, tests, os);
  os << "  }\n";
}
