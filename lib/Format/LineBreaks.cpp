//===- LineBreaks.cpp - Looking ahead for what takes several lines --------===//
#include "LineBreaks.h"
#include "TextProtoGrammar.h"

using namespace cfgc;
using namespace cfgc::format;
using syntax::TextProtoGrammar;
using syntax::Token;

static bool isQuote(char byte) { return byte == '"' || byte == '\''; }

bool format::isContinued(Token string, StringRef text) {
  // Nearly always, one byte after the whitespace settles it.
  const char *next = string.end();
  while (*next == ' ' || *next == '\n')
    ++next;
  if (*next == '#' || *next < ' ')
    next = TextProtoGrammar::info().lexSignificant(next, text.end()).begin;
  return isQuote(*next);
}

bool LineBreaks::isBroken(Token opener) {
  if (*opener.end() == '\n')
    return true;
  if (opener.begin >= scannedEnd)
    scanFrom(opener);
  // The bracket of an extension's name is never asked about.
  while (!broken.empty() && broken.back() < opener.begin)
    broken.pop_back();
  return !broken.empty() && broken.back() == opener.begin;
}

/// Scans up to the closer of \p opener, or to the first break before that.
void LineBreaks::scanFrom(Token opener) {
  if (lineEnd <= opener.begin)
    lineEnd = text.substr(text.find('\n', opener.begin - text.begin())).begin();
  broken = {opener.begin};
  Token last = opener;
  while (!broken.empty()) {
    Token next =
        syntax::lexSignificant<TextProtoGrammar>(last.end(), text.end());
    if (next.isEnd() || next.end() > lineEnd ||
        (isQuote(*next.begin) && isQuote(*last.begin)))
      break;
    if (TextProtoGrammar::openers.contains(next.kind))
      broken.push_back(next.begin);
    else if (TextProtoGrammar::closers.contains(next.kind))
      broken.pop_back();
    last = next;
  }
  scannedEnd = last.end();
  std::ranges::reverse(broken);
}
