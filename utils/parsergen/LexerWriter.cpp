//===- LexerWriter.cpp - A byte DFA as direct code ------------------------===//
#include "Writers.h"

#include <sstream>

using namespace cfgc::parsergen;

namespace {
class LexerWriter {
public:
  LexerWriter(const Grammar &grammar, const LexerDfa &dfa, ByteTests &tests,
              std::ostream &body)
      : grammar(grammar), dfa(dfa), tests(tests), body(body) {}

  void writeBlanks();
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

/// The byte that, with any next one that \p state loops on or with itself,
/// leads back to \p state. None if there is no such byte.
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
    // Most tokens end here, so settle that with one test.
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

/// A skipped token that is just a run of bytes needs no dispatch.
void LexerWriter::writeBlanks() {
  body << "\n  LLVM_ATTRIBUTE_ALWAYS_INLINE static const char *"
          "skipBlanks(const char *p) {\n";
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
  body << "  backUp:\n"
          "    return {matchEnd, match};\n"
          "  }\n\n"
          "  template <bool KeepsSkipped = false>\n"
          "  static Token lex(const char *p, const char *end) {\n"
          "    while (true) {\n"
          "      if (!KeepsSkipped) p = skipBlanks(p);\n"
          "      Match match = scan(p, end);\n"
          "      if (KeepsSkipped || !skipped.contains(match.kind))\n"
          "        return match.from(p);\n"
          "      p = match.end;\n"
          "    }\n"
          "  }\n";
}

void cfgc::parsergen::writeLexer(const Grammar &grammar, const LexerDfa &dfa,
                                 std::ostream &os) {
  ByteTests tests;
  std::ostringstream body;
  LexerWriter writer(grammar, dfa, tests, body);
  writer.writeBlanks();
  writer.writeScanner();
  writeUsualLexer(grammar, dfa, tests, body);
  tests.writeTables(os);
  os << body.str();
}
