//===- LexerWriter.cpp - A byte DFA as direct code ------------------------===//
//
// Writes a direct-coded scanner, as re2c does: each state of the DFA is a
// label, and each transition a `goto`. A state that loops on itself skips the
// whole run of such bytes at once. The state inside `Comment : '#' ~[\n]*` is:
//
//   s7: p = findByte<newline, NUL>(p); return a Comment that ends at p;
//
// The longest match wins. On leaving an accepting state for one that is not,
// the scanner saves the match, and it returns to that match at a dead end.
//
//===----------------------------------------------------------------------===//
#include "Writers.h"

#include <sstream>

using namespace cfgc::parsergen;

namespace {
class LexerWriter {
public:
  LexerWriter(const Grammar &grammar, const LexerDfa &dfa, ByteTests &tests,
              std::ostream &body)
      : grammar(grammar), dfa(dfa), tests(tests), body(body) {}

  void writeWhitespaceSkipper();
  void writeScanner();

private:
  bool isSkipped(int state) const {
    return dfa.skipped >> dfa.states[state].token & 1;
  }
  std::string jump(int from, int to) const;
  ByteSet escapesOf(int state) const;
  void writeDispatch(int state, const std::map<int, ByteSet> &edges);
  void writeState(int state);

  const Grammar &grammar;
  const LexerDfa &dfa;
  ByteTests &tests;
  std::ostream &body;
};
} // namespace

std::string LexerWriter::jump(int from, int to) const {
  size_t token = dfa.states[from].token;
  std::string code = "{ ";
  if (token && !dfa.states[to].token)
    code += "matchEnd = p; match = Tok::" + grammar.tokenNames[token] + "; ";
  return code + "++p; goto s" + std::to_string(to) + "; }";
}

void LexerWriter::writeDispatch(int state,
                                const std::map<int, ByteSet> &edges) {
  if (edges.size() <= 6) {
    for (const auto &[next, bytes] : edges)
      body << "    if (" << tests.test(bytes) << ") " << jump(state, next)
           << "\n";
    return;
  }
  body << "    switch (uint8_t(*p)) {\n";
  for (const auto &[next, bytes] : edges) {
    body << "    ";
    for (size_t byte = 0; byte != 256; ++byte)
      if (bytes[byte])
        body << "case " << byte << ": ";
    if (state == 0 && bytes[0])
      body << "if (p == end) return {p, Tok::Eof}; ";
    body << jump(state, next) << "\n";
  }
  body << "    }\n";
}

/// The escape character of the string that \p state is inside, if it has one:
/// a byte that leads back to \p state when it is followed by itself or by any
/// byte that \p state loops on.
ByteSet LexerWriter::escapesOf(int state) const {
  std::map<int, ByteSet> edges = dfa.edgesOf(state);
  ByteSet loop = edges[state];
  for (const auto &[next, bytes] : edges)
    if (next != state && bytes.count() == 1 && isLongRun(loop) &&
        ((loop | bytes) & ~dfa.edgesOf(next)[state]).none() &&
        (dfa.states[state].token || !dfa.states[next].token))
      return bytes;
  return {};
}

void LexerWriter::writeState(int state) {
  std::map<int, ByteSet> edges = dfa.edgesOf(state);
  body << "  s" << state << ":\n";
  auto loop = edges.extract(state);
  if (ByteSet escapes = escapesOf(state); escapes.any())
    body << ByteTests::skipEscaped(loop.mapped(), escapes);
  else if (loop)
    body << tests.skip(loop.mapped());
  if (edges.size() > 1) {
    // Most tokens end here, so one test checks for that first.
    body << "    if (" << tests.test(unite(edges)) << ") {\n";
    writeDispatch(state, edges);
    body << "    }\n";
  } else {
    writeDispatch(state, edges);
  }

  size_t token = dfa.states[state].token;
  if (!token) {
    body << "    goto backUp;\n";
    return;
  }
  body << "    return {p, Tok::" << grammar.tokenNames[token] << "};\n";
}

/// Whitespace is any skipped token that is only a run of bytes from one set. A
/// simple loop skips it before the DFA starts.
void LexerWriter::writeWhitespaceSkipper() {
  body << "\n  LLVM_ATTRIBUTE_ALWAYS_INLINE static const char *"
          "skipWhitespace(const char *p) {\n";
  for (const auto &[next, bytes] : dfa.edgesOf(0))
    if (isSkipped(next) &&
        dfa.edgesOf(next) == std::map<int, ByteSet>{{next, bytes}})
      body << tests.skip(bytes);
  body << "    return p;\n  }\n";
}

void LexerWriter::writeScanner() {
  body << "\n  LLVM_ATTRIBUTE_NOINLINE static Match scan(const char *p,"
          " const char *end) {\n"
          "    const char *matchEnd = p;\n"
          "    TokenKind match = Tok::Eof;\n";
  std::map<int, ByteSet> startEdges = dfa.edgesOf(0);
  if (startEdges.size() <= 6)
    body << "    if (p == end) return {p, Tok::Eof};\n";
  writeDispatch(0, startEdges);
  for (int state = 1; state != int(dfa.states.size()); ++state)
    writeState(state);
  body
      << "  backUp:\n"
         "    return {matchEnd, match};\n"
         "  }\n\n"
         "  template <bool KeepsSkipped = false>\n"
         "  static Token lex(const char *p, const char *end) {\n"
         "    while (true) {\n"
         "      if (!KeepsSkipped) p = skipWhitespace(p);\n"
         "      Match match = scan(p, end);\n"
         "      if (KeepsSkipped || !skipped.contains(match.kind))\n"
         "        return {p, uint32_t(match.end - p), TokenKind(match.kind)};\n"
         "      p = match.end;\n"
         "    }\n"
         "  }\n";
}

void cfgc::parsergen::writeLexer(const Grammar &grammar, const LexerDfa &dfa,
                                 std::ostream &os) {
  ByteTests tests;
  std::ostringstream body;
  LexerWriter writer(grammar, dfa, tests, body);
  writer.writeWhitespaceSkipper();
  writer.writeScanner();
  writeFastPath(grammar, dfa, tests, body);
  tests.writeTables(os);
  os << body.str();
}
