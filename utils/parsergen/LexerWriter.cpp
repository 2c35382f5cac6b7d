//===- LexerWriter.cpp - A byte DFA as direct code ------------------------===//
#include "Writers.h"

#include <bitset>
#include <map>
#include <sstream>

using namespace cfgc::parsergen;

namespace {
using ByteSet = std::bitset<256>;

/// Inclusive; wraps from 255 to 0 when `last` is below `first`.
struct Range {
  unsigned first, last;
};

class LexerWriter {
public:
  LexerWriter(const Grammar &grammar, const LexerDfa &dfa)
      : grammar(grammar), dfa(dfa) {}

  void write(std::ostream &os);

private:
  std::map<int, ByteSet> edgesOf(int state) const;
  bool isSkipped(int state) const {
    return dfa.skipped >> dfa.states[state].token & 1;
  }
  std::string test(const ByteSet &bytes);
  std::string jump(int from, int to) const;
  void writeLoop(const ByteSet &bytes);
  void writeDispatch(int state, const std::map<int, ByteSet> &edges);
  void writeState(int state);
  void writeShortcut(std::ostream &os, const std::string &skipBlanks) const;

  const Grammar &grammar;
  const LexerDfa &dfa;
  std::ostringstream body;
  std::map<std::string, size_t> tables;
};
} // namespace

static std::vector<Range> rangesOf(const ByteSet &bytes) {
  std::vector<Range> ranges;
  for (unsigned first = 0; first != 256; ++first) {
    if (!bytes[first] || bytes[(first + 255) % 256])
      continue;
    unsigned last = first;
    while (bytes[(last + 1) % 256])
      last = (last + 1) % 256;
    ranges.push_back({first, last});
  }
  return ranges;
}

static std::string spell(Range range) {
  return "ByteRange{" + std::to_string(range.first) + ", " +
         std::to_string(range.last) + "}";
}

std::map<int, ByteSet> LexerWriter::edgesOf(int state) const {
  std::map<int, ByteSet> edges;
  for (size_t byte = 0; byte != 256; ++byte)
    if (int next = dfa.states[state].next[byte]; next != LexerDfa::noState)
      edges[next].set(byte);
  return edges;
}

/// An expression for whether the next byte is one of \p bytes.
std::string LexerWriter::test(const ByteSet &bytes) {
  if (std::vector<Range> ranges = rangesOf(bytes); ranges.size() == 1)
    return spell(ranges[0]) + ".contains(*p)";
  size_t table =
      tables.try_emplace(bytes.to_string(), tables.size()).first->second;
  return "byteSet" + std::to_string(table) + "[uint8_t(*p)]";
}

std::string LexerWriter::jump(int from, int to) const {
  size_t token = dfa.states[from].token;
  std::string code = "{ ";
  if (token && !dfa.states[to].token)
    code += "matchEnd = p; match = Tok::" + grammar.tokenNames[token] + "; ";
  return code + "++p; goto s" + std::to_string(to) + "; }";
}

/// Skips a run of \p bytes. Strings, comments, digits and names run long enough
/// for vector loads to pay; blanks do not.
void LexerWriter::writeLoop(const ByteSet &bytes) {
  std::vector<Range> stops = rangesOf(~bytes);
  if (stops.size() > 1 && (bytes.count() < 60 || stops.size() > 6)) {
    body << "    while (" << test(bytes) << ") ++p;\n";
    return;
  }
  body << "    p = findByte<";
  for (const Range &stop : stops)
    body << (&stop == stops.data() ? "" : ", ") << spell(stop);
  body << ">(p);\n";
}

void LexerWriter::writeDispatch(int state,
                                const std::map<int, ByteSet> &edges) {
  if (edges.size() <= 6) {
    for (const auto &[next, bytes] : edges)
      body << "    if (" << test(bytes) << ") " << jump(state, next) << "\n";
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

void LexerWriter::writeState(int state) {
  std::map<int, ByteSet> edges = edgesOf(state);
  body << "  s" << state << ":\n";
  if (auto loop = edges.extract(state))
    writeLoop(loop.mapped());
  if (edges.size() > 1) {
    // Most tokens end here, so settle that with one test.
    ByteSet any;
    for (const auto &[next, bytes] : edges)
      any |= bytes;
    body << "    if (" << test(any) << ") {\n";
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

void LexerWriter::write(std::ostream &os) {
  // A skipped token that is just a run of bytes needs no dispatch.
  std::map<int, ByteSet> startEdges = edgesOf(0);
  std::string skipBlanks;
  for (const auto &[next, bytes] : startEdges)
    if (isSkipped(next) &&
        edgesOf(next) == std::map<int, ByteSet>{{next, bytes}})
      skipBlanks = "while (" + test(bytes) + ") ++p;";
  if (startEdges.size() <= 6)
    body << "    if (p == end) return {p, Tok::Eof};\n";
  writeDispatch(0, startEdges);
  for (int state = 1; state != int(dfa.states.size()); ++state)
    writeState(state);

  for (const auto &[bits, table] : tables) {
    os << "  static constexpr bool byteSet" << table << "[256] = {";
    for (auto bit = bits.rbegin(); bit != bits.rend(); ++bit)
      os << *bit << ',';
    os << "};\n";
  }
  os << "\n  LLVM_ATTRIBUTE_NOINLINE static Match scan(const char *p,"
        " const char *end) {\n"
        "    const char *matchEnd = p;\n"
        "    TokenKind match = Tok::Eof;\n"
     << body.str()
     << "  backUp:\n"
        "    return {matchEnd, match};\n"
        "  }\n\n"
        "  template <bool KeepsSkipped = false>\n"
        "  static Token lex(const char *p, const char *end) {\n"
        "    Token token = scan(p, end).from(p);\n"
        "    while (!KeepsSkipped && skipped.contains(token.kind))\n"
        "      token = lexNext(token.end(), end);\n"
        "    return token;\n"
        "  }\n";
  writeShortcut(os, skipBlanks);
}

/// Writes what the parser inlines: blanks and punctuation take no call, and
/// each place in the parser gets its own branch history for them. It leaves
/// the other skipped tokens to its caller.
void LexerWriter::writeShortcut(std::ostream &os,
                                const std::string &skipBlanks) const {
  os << "\n  static constexpr uint8_t wholeTokens[256] = {0";
  for (size_t byte = 1; byte != 256; ++byte) {
    int state = dfa.states[0].next[byte];
    bool isWhole = edgesOf(state).empty() && !isSkipped(state);
    os << ',' << (isWhole ? dfa.states[state].token : 0);
  }
  os << "};\n  LLVM_ATTRIBUTE_ALWAYS_INLINE static Token lexNext(const char *p,"
        " const char *end) {\n    "
     << skipBlanks
     << "\n    if (TokenKind kind = wholeTokens[uint8_t(*p)]) return {p, 1, "
        "kind};\n"
        "    return scan(p, end).from(p);\n  }\n";
}

void cfgc::parsergen::writeLexer(const Grammar &grammar, const LexerDfa &dfa,
                                 std::ostream &os) {
  LexerWriter(grammar, dfa).write(os);
}
