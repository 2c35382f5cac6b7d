//===- TextProto.cpp - Parsing and scanning the text format ---------------===//
#include "cfgc/Syntax/TextProto.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Literals.h"
#include "cfgc/Syntax/TextProtoBuilder.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Grammar = TextProtoGrammar;
using Tok = Grammar::Tok;

static void checkTextProto(const SourceBuffer &buffer, ParseContext context,
                           ErrorLog &log) {
  NodeDiscarder discarder;
  TextProtoBuilder<NodeSink>(buffer, discarder, context, log)
      .build(buffer.text());
}

RepairableLanguage syntax::textProtoLanguage() {
  return {Grammar::info(), Tok::UnclosedString, checkTextProto,
          reportHereDocuments};
}

void syntax::parseTextProto(SourceBuffer &buffer, NodeSink &sink,
                            ParseContext context) {
  parseTextProtoInto(buffer, sink, context);
}

void syntax::parseTextProtoValue(SourceBuffer &buffer, size_t offset,
                                 NodeSink &sink, ParseContext context) {
  ErrorLog log(context.diags);
  TextProtoBuilder<NodeSink>(buffer, sink, context, log)
      .build(buffer.text().substr(offset), Grammar::Rule::LoneValue);
}

void syntax::reportMissingColon(const Node &list, DiagnosticEngine &diags) {
  SourceLoc nameEnd{list.nameRange.begin.offset + list.nameRange.size};
  diags
      .report(list.valueRange, rule::Syntax,
              "expected ':' after '{}'; only messages may do without it",
              list.name())
      .fix(Replacement{{nameEnd, 0},
                       nameEnd == list.valueRange.begin ? ": " : ":"});
}

void syntax::scanTextProtoComments(StringRef text,
                                   function_ref<void(StringRef)> onComment) {
  scanComments<Grammar, Tok::Comment>(text, onComment);
}

void syntax::scanTextProtoStrings(StringRef text,
                                  function_ref<void(StringRef)> onString) {
  scanStrings<Grammar>(text, onString);
}

static bool isTrivia(Token token) {
  return Grammar::skipped.contains(token.kind) ||
         Grammar::hidden.contains(token.kind);
}

SourceBuffer *syntax::addStringValue(SourceBuffer &buffer, SourceLoc field,
                                     DiagnosticEngine &diags) {
  SmallVector<StringRef, 2> strings;
  StringRef rest = buffer.text().substr(field.offset - buffer.start().offset);
  forEachToken<Grammar>(rest, [&](Token token) {
    bool isString = *token.begin == '"' || *token.begin == '\'';
    if (isString)
      strings.push_back(token.text());
    return isString || strings.empty() || isTrivia(token);
  });
  return diags.sources().addEdited(
      buffer, decodeAsEdits(strings, buffer.text()), diags);
}

void syntax::scanLeadingComments(StringRef text,
                                 function_ref<void(StringRef)> onComment) {
  text.consume_front(byteOrderMark);
  forEachToken<Grammar>(text, [&](Token token) {
    if (token.kind == Tok::Comment)
      onComment(token.text());
    return isTrivia(token);
  });
}

void syntax::scanTopLevelNames(StringRef text,
                               function_ref<bool(StringRef)> onName) {
  constexpr ptrdiff_t reach = 64 << 10;
  const char *first = nullptr;
  int depth = 0;
  bool isValue = false;
  text.consume_front(byteOrderMark);
  forEachToken<Grammar>(text, [&](Token token) {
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
    return !isName || onName(token.text());
  });
}
