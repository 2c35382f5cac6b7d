//===- TextProtoEditor.cpp - Edits of one field, for fixes ----------------===//
#include "cfgc/Syntax/TextProtoEditor.h"
#include "TextProtoGrammar.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Grammar = TextProtoGrammar;
using Tok = Grammar::Tok;

/// Finds the parts of the field. Returns whether it can be edited.
bool TextProtoEditor::scan() {
  if (!loc)
    return false;
  size_t offset = 0;
  std::tie(buffer, offset) = sources.decompose(loc);
  if (buffer->scanComments != scanTextProtoComments)
    return false;
  StringRef text = buffer->text();
  before = text.take_front(offset);

  Token next{before.end()};
  auto take = [&] {
    return std::exchange(next, Grammar::lex(next.end(), text.end()));
  };
  take();
  Token last = take();
  isElement = last.kind != Tok::Ident ||
              TokenSet{Tok::Comma, Tok::RBracket}.contains(next.kind);
  if (!isElement && (last = take()).kind == Tok::Colon)
    last = take();

  const char *begin = last.begin;
  constexpr TokenSet literals{Tok::AsciiString, Tok::RawString,
                              Tok::EscapedString};
  for (int depth = 0; !last.isEnd(); last = take()) {
    depth += Grammar::openers.contains(last.kind);
    depth -= Grammar::closers.contains(last.kind);
    if (depth <= 0 && last.kind != Tok::Minus && !literals.contains(next.kind))
      break;
  }
  value = StringRef(begin, last.end() - begin);
  if (TokenSet{Tok::Comma, Tok::Semicolon}.contains(next.kind))
    last = next;
  after = text.drop_front(last.end() - text.begin());
  // Any `${` may be a substitution, for -D or another tool, that must stay.
  return !text.slice(offset, value.end() - text.begin()).contains("${");
}

/// The field's indentation, or nothing unless it is the first on its line.
std::optional<StringRef> TextProtoEditor::indentation() const {
  StringRef rest = before.rtrim(" \t");
  if (!rest.empty() && !rest.ends_with("\n"))
    return std::nullopt;
  return before.drop_front(rest.size());
}

StringRef TextProtoEditor::lineEnding() const {
  // The last line may have none.
  StringRef line = after.contains('\n') ? after.split('\n').first
                                        : before.rsplit('\n').first;
  return line.ends_with("\r") ? "\r\n" : "\n";
}

Replacement TextProtoEditor::replace(const char *from, const char *to,
                                     StringRef text) const {
  return {buffer->rangeOf(StringRef(from, to - from)), text};
}

Replacement TextProtoEditor::setValue(StringRef text) {
  return scan() ? replace(value.begin(), value.end(), text) : Replacement();
}

Replacement TextProtoEditor::remove() {
  if (!scan())
    return {};
  StringRef lead = before.rtrim();
  if (isElement && after.begin() == value.end() && lead.consume_back(",")) {
    // The comma before the last element goes with it, but this comma may be
    // the end of a comment.
    if (lead.substr(lead.rfind('\n') + 1).contains('#'))
      return {};
    return replace(lead.end(), value.end(), "");
  }
  StringRef rest = after.ltrim(" \t");
  if (StringRef nextLine = rest;
      nextLine.consume_front("\n") || nextLine.consume_front("\r\n"))
    return replace(before.rtrim(" \t").end(),
                   (indentation() ? nextLine : rest).begin(), "");
  return replace(before.end(), rest.begin(), "");
}

Replacement TextProtoEditor::insertBefore(StringRef field) {
  if (!scan() || isElement)
    return {};
  std::optional<StringRef> indent = indentation();
  inserted =
      indent ? (field + lineEnding() + *indent).str() : (field + " ").str();
  return replace(before.end(), before.end(), inserted);
}

Replacement TextProtoEditor::insertAfter(StringRef field) {
  if (!scan() || isElement)
    return {};
  std::optional<StringRef> indent = indentation();
  StringRef rest = after.ltrim(" \t");
  if (!indent || (!rest.empty() && !StringRef("#\r\n").contains(rest[0]))) {
    inserted = (" " + field).str();
    return replace(after.begin(), after.begin(), inserted);
  }
  inserted = (lineEnding() + *indent + field).str();
  const char *lineEnd = rest.substr(rest.find_first_of("\r\n")).begin();
  return replace(lineEnd, lineEnd, inserted);
}
