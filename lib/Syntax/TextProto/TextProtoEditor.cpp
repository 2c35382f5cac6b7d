//===- TextProtoEditor.cpp - Edits of one field, for fixes ----------------===//
#include "cfgc/Syntax/TextProtoEditor.h"
#include "Lines.h"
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

TextProtoEditor TextProtoEditor::at(SourceLoc other) const {
  TextProtoEditor editor = *this;
  editor.loc = other;
  return editor;
}

Replacement TextProtoEditor::removeIfCopyOf(SourceLoc earlier) {
  TextProtoEditor original = at(earlier);
  if (loc == earlier || !scan() || !original.scan() ||
      buffer != original.buffer || value != original.value)
    return {};
  // Far apart in a nested message, the two may have lost a `} {` between them.
  bool follows = original.after.ltrim().begin() == before.end();
  return follows || indentation() == "" ? remove() : Replacement();
}

Replacement TextProtoEditor::unwrapList() {
  if (!scan() || isElement || !value.starts_with("[") || !value.ends_with("]"))
    return {};
  StringRef inner = value.drop_front().drop_back().trim();
  TextProtoEditor element = at(buffer->locOf(inner.begin()));
  if (inner.empty() || !element.scan() || element.value != inner)
    return {};
  // An element on a line of its own is indented further than its field.
  StringRef surplus = element.indentation().value_or("");
  surplus.consume_front(indentation().value_or(""));
  inserted.clear();
  for (StringRef line : llvm::split(inner, '\n')) {
    line.consume_front(surplus);
    (inserted += line) += '\n';
  }
  inserted.pop_back();
  return replace(value.begin(), value.end(), inserted);
}

Replacement TextProtoEditor::quoteWords() {
  if (!scan() || isElement || after.begin() != value.end())
    return {};
  StringRef words = after.take_while(
      [](char byte) { return isWordByte(byte) || byte == ' '; });
  if (words.trim().empty() || !StringRef("\r\n#}\0", 5).contains(*words.end()))
    return {};
  words = spanning(value, words.rtrim());
  inserted = '"' + words.str() + '"';
  return replace(words.begin(), words.end(), inserted);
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
