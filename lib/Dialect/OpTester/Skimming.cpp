//===- Skimming.cpp - Looking through op-tester text without parsing ------===//
#include "OpTester.h"

#include "OpTesterGrammar.h"
#include "cfgc/Basic/Unicode.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::syntax;

static bool followsLineBreak(StringRef text, size_t offset) {
  return offset != 0 && (text[offset - 1] == '\n' || text[offset - 1] == '\r');
}

StringRef optest::findNextConfig(StringRef text, const char *from) {
  size_t at = text.find('{', from - text.begin());
  while (at != StringRef::npos && !followsLineBreak(text, at))
    at = text.find('{', at + 1);
  return text.substr(at);
}

void optest::scanComments(StringRef text,
                          function_ref<void(StringRef)> onComment) {
  syntax::scanComments<OpTesterGrammar, OpTesterGrammar::Tok::Comment>(
      text, onComment);
}

/// The first key of the config that starts at \p begin, if one does.
static StringRef firstKeyAt(const char *begin, const char *end) {
  using Tok = OpTesterGrammar::Tok;
  Token token{begin};
  auto advance = [&] {
    do
      token = OpTesterGrammar::lex(token.end(), end);
    while (token.kind == Tok::Comment);
    return token;
  };
  return advance().kind == Tok::LeftBrace ? advance().text().split(':').first
                                          : StringRef();
}

bool optest::resembles(StringRef text) {
  text.consume_front(byteOrderMark);
  if (llvm::is_contained(configKeys, firstKeyAt(text.begin(), text.end())))
    return true;
  // The file may start with a mistake. Further on, only `op_type` is telling.
  StringRef rest = text.take_front(4096);
  while (!(rest = findNextConfig(rest, rest.begin())).empty())
    if (firstKeyAt(rest.begin(), text.end()) == "op_type")
      return true;
  return false;
}
