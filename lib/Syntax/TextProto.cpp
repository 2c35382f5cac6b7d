//===- TextProto.cpp - Parsing and scanning the text format ---------------===//
#include "cfgc/Syntax/TextProto.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/TextProtoBuilder.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Grammar = TextProtoGrammar;
using Tok = Grammar::Tok;

void syntax::appendNamePart(StringRef part, std::string &name) {
  for (StringRef line : llvm::split(part, '\n'))
    llvm::copy_if(line.split('#').first, std::back_inserter(name),
                  [](char c) { return !llvm::isSpace(c); });
}

static void checkTextProto(const SourceBuffer &buffer, ParseContext context,
                           ErrorLog &log) {
  NodeDiscarder discarder;
  TextProtoBuilder<NodeSink>(buffer, discarder, context, log)
      .build(buffer.text(), Grammar::Rule::File);
}

const RepairableLanguage &syntax::textProtoLanguage() {
  static const RepairableLanguage language{Grammar::info(), Tok::UnclosedString,
                                           checkTextProto, reportHereDocuments};
  return language;
}

void syntax::parseTextProto(SourceBuffer &buffer, NodeSink &sink,
                            ParseContext context) {
  parseTextProtoInto(buffer, sink, context);
}

void syntax::parseTextProtoValue(SourceBuffer &buffer, size_t offset,
                                 NodeSink &sink, ParseContext context) {
  ErrorLog log(context.diags);
  TextProtoBuilder(buffer, sink, context, log)
      .build(buffer.text().substr(offset), Grammar::Rule::LoneValue);
}

void syntax::scanTextProtoComments(StringRef text,
                                   function_ref<void(StringRef)> onComment) {
  scanComments<Grammar, Tok::Comment>(text, onComment);
}

/// Calls back with each token, comments too, until told to stop.
static void scanTokens(StringRef text, function_ref<bool(Token)> goesOn) {
  text.consume_front(byteOrderMark);
  Token token{text.begin()};
  do
    token = Grammar::lex<true>(token.end(), text.end());
  while (!token.isEnd() && goesOn(token));
}

static bool isTrivia(Token token) {
  return Grammar::skipped.contains(token.kind) ||
         Grammar::hidden.contains(token.kind);
}

void syntax::scanLeadingComments(StringRef text,
                                 function_ref<void(StringRef)> onComment) {
  scanTokens(text, [&](Token token) {
    if (token.kind == Tok::Comment)
      onComment(token.text());
    return isTrivia(token);
  });
}

void syntax::scanTopLevelNames(StringRef text,
                               function_ref<bool(StringRef)> goesOn) {
  constexpr ptrdiff_t reach = 64 << 10;
  const char *first = nullptr;
  int depth = 0;
  bool isValue = false;
  scanTokens(text, [&](Token token) {
    if (isTrivia(token))
      return true;
    first = first ? first : token.begin;
    if (token.begin - first > reach)
      return false;
    depth += Grammar::openers.contains(token.kind);
    depth -= depth && Grammar::closers.contains(token.kind);
    bool isName = token.kind == Tok::Ident && depth == 0 && !isValue;
    isValue =
        TokenSet{Tok::Colon, Tok::Equals, Tok::Minus}.contains(token.kind);
    return !isName || goesOn(token.text());
  });
}
