//===- StringScan.cpp - Finding the strings of a file without parsing it --===//
#include "JsonGrammar.h"
#include "TextProtoGrammar.h"
#include "cfgc/Syntax/Literals.h"

using namespace cfgc;
using namespace cfgc::syntax;

static void scanStrings(const GrammarInfo &grammar, StringRef text,
                        function_ref<void(StringRef)> onString) {
  for (Token token{text.begin()};
       !(token = grammar.lex(token.end(), text.end())).isEnd();)
    if (*token.begin == '"' || *token.begin == '\'')
      onString(token.text());
}

void syntax::scanTextProtoStrings(StringRef text,
                                  function_ref<void(StringRef)> onString) {
  scanStrings(TextProtoGrammar::info(), text, onString);
}

void syntax::scanJsonStrings(StringRef text,
                             function_ref<void(StringRef)> onString) {
  scanStrings(JsonGrammar::info(), text, onString);
}
