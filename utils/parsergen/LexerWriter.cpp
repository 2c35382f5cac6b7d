//===- LexerWriter.cpp - A byte DFA as direct code ------------------------===//
#include "Writers.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <sstream>

using namespace cfgc::parsergen;

namespace {
using ByteSet = std::bitset<256>;

/// A loop over so many kinds of byte is that of a string or comment.
constexpr size_t longRun = 80;

/// Inclusive; wraps from 255 to 0 when `last` is below `first`.
struct Range {
  unsigned first, last;
};

/// A state of the DFA that a sample of a usual token passes.
struct UsualState {
  std::vector<int> successors; ///< In the order of the samples.
  TokenSet leadsTo = 0;
  bool endsSample = false;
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
  std::string test(const ByteSet &bytes, const std::string &byte = "*p");
  std::string jump(int from, int to) const;
  void writeLoop(const ByteSet &bytes);
  ByteSet escapesOf(int state) const;
  void writeDispatch(int state, const std::map<int, ByteSet> &edges);
  void writeState(int state);
  void writeBlanks();
  void writeScanner();
  std::map<int, UsualState> traceUsualTokens() const;
  void writeUsualState(int state, const UsualState &usual);
  void writeUsualLexer();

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

static ByteSet unite(const std::map<int, ByteSet> &edges) {
  ByteSet all;
  for (const auto &[next, bytes] : edges)
    all |= bytes;
  return all;
}

static std::string spell(Range range) {
  return "ByteRange{" + std::to_string(range.first) + ", " +
         std::to_string(range.last) + "}";
}

static std::string spell(const std::vector<Range> &ranges) {
  std::string list;
  for (Range range : ranges)
    list += (list.empty() ? "" : ", ") + spell(range);
  return list;
}

std::map<int, ByteSet> LexerWriter::edgesOf(int state) const {
  std::map<int, ByteSet> edges;
  for (size_t byte = 0; byte != 256; ++byte)
    if (int next = dfa.states[state].next[byte]; next != LexerDfa::noState)
      edges[next].set(byte);
  return edges;
}

/// An expression for whether \p byte is one of \p bytes.
std::string LexerWriter::test(const ByteSet &bytes, const std::string &byte) {
  if (std::vector<Range> ranges = rangesOf(bytes); ranges.size() == 1)
    return spell(ranges[0]) + ".contains(" + byte + ")";
  size_t table =
      tables.try_emplace(bytes.to_string(), tables.size()).first->second;
  return "byteSet" + std::to_string(table) + "[uint8_t(" + byte + ")]";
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
  body << (bytes.count() < longRun ? "    p = findNearByte<"
                                   : "    p = findByte<");
  body << spell(stops) << ">(p);\n";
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

/// The byte that, with any next one that \p state loops on or with itself,
/// leads back to \p state. None if there is no such byte.
ByteSet LexerWriter::escapesOf(int state) const {
  std::map<int, ByteSet> edges = edgesOf(state);
  ByteSet loop = edges[state];
  for (const auto &[next, bytes] : edges)
    if (next != state && bytes.count() == 1 && loop.count() >= longRun &&
        ((loop | bytes) & ~edgesOf(next)[state]).none() &&
        (dfa.states[state].token || !dfa.states[next].token))
      return bytes;
  return {};
}

void LexerWriter::writeState(int state) {
  std::map<int, ByteSet> edges = edgesOf(state);
  body << "  s" << state << ":\n";
  auto loop = edges.extract(state);
  if (ByteSet escapes = escapesOf(state); escapes.any())
    body << "    p = findByteOrItsEscape<" << spell(rangesOf(escapes)) << ", "
         << spell(rangesOf(~(loop.mapped() | escapes))) << ">(p);\n";
  else if (loop)
    writeLoop(loop.mapped());
  if (edges.size() > 1) {
    // Most tokens end here, so settle that with one test.
    body << "    if (" << test(unite(edges)) << ") {\n";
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
  for (const auto &[next, bytes] : edgesOf(0))
    if (isSkipped(next) &&
        edgesOf(next) == std::map<int, ByteSet>{{next, bytes}})
      writeLoop(bytes);
  body << "    return p;\n  }\n";
}

void LexerWriter::writeScanner() {
  body << "\n  LLVM_ATTRIBUTE_NOINLINE static Match scan(const char *p,"
          " const char *end) {\n"
          "    const char *matchEnd = p;\n"
          "    TokenKind match = Tok::Eof;\n";
  std::map<int, ByteSet> startEdges = edgesOf(0);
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

std::map<int, UsualState> LexerWriter::traceUsualTokens() const {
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

void LexerWriter::writeUsualState(int state, const UsualState &usual) {
  std::map<int, ByteSet> edges = edgesOf(state);
  body << "  s" << state << ":\n";
  if (auto loop = edges.extract(state))
    writeLoop(loop.mapped());
  for (int next : usual.successors)
    body << "    if (" << test(edges[next]) << ") { ++p; goto s" << next
         << "; }\n";
  if (!usual.endsSample) {
    body << "    return false;\n";
    return;
  }
  if (edges.size() > usual.successors.size())
    body << "    if (" << test(unite(edges))
         << ") [[unlikely]] return false;\n";
  body << "    token.end = p;\n    token.kind = Tok::"
       << grammar.tokenNames[dfa.states[state].token]
       << ";\n    return true;\n";
}

/// Writes the part of the DFA that the parser inlines. Each place there tries
/// only what it expects, with a branch history of its own, and the compiler
/// carries the token's kind into the decision that follows.
void LexerWriter::writeUsualLexer() {
  body << "\n  template <uint64_t Expected> CFGC_INLINE_RULE static bool "
          "lexUsual(const char *p, Lookahead &token) {\n"
          "    token.begin = p = skipBlanks(p);\n";
  std::map<int, UsualState> usual = traceUsualTokens();
  std::map<int, ByteSet> startEdges = edgesOf(0);
  for (int next : usual[0].successors) {
    // An optional sign is too random for a branch.
    std::string skipped = "0";
    for (const auto &[sign, bytes] : startEdges)
      if (sign != next && edgesOf(sign)[next] == startEdges.at(next))
        skipped = test(bytes);
    body << "    if (Expected & " << usual[next].leadsTo << "U && "
         << test(startEdges[next], "p[" + skipped + "]")
         << ") { p += " << skipped << " + 1; goto s" << next << "; }\n";
  }
  body << "    return false;\n";
  usual.erase(0);
  for (const auto &[state, paths] : usual)
    writeUsualState(state, paths);
  body << "  }\n";
}

void LexerWriter::write(std::ostream &os) {
  writeBlanks();
  writeScanner();
  writeUsualLexer();
  for (const auto &[bits, table] : tables) {
    os << "  static constexpr bool byteSet" << table << "[256] = {";
    for (auto bit = bits.rbegin(); bit != bits.rend(); ++bit)
      os << *bit << ',';
    os << "};\n";
  }
  os << body.str();
}

void cfgc::parsergen::writeLexer(const Grammar &grammar, const LexerDfa &dfa,
                                 std::ostream &os) {
  LexerWriter(grammar, dfa).write(os);
}
