//===- TextProtoNameErrors.cpp - Errors at and after a field's name -------===//
#include "Lines.h"
#include "cfgc/Syntax/TextProtoErrors.h"

using namespace cfgc;
using namespace cfgc::syntax;

/// Reports `dims: 1, 2, 3` at its second value.
void TextProtoErrors::reportValuesWithoutList(const SyntaxError &error,
                                              const Node &last) {
  DiagnosticBuilder diagnostic =
      report(error.found.text(),
             "expected a field name, found {}; several values of '{}' need "
             "'[' and ']' and commas",
             describeToken(error.found), last.name());
  if (!diagnostic || !last.isScalar())
    return;
  SmallVector<Replacement> edits{{{last.valueRange.begin, 0}, "["}};
  Token previous = error.previous, end;
  for (Token next = error.found; (numbers | strings).contains(next.kind) &&
                                 !afterName.contains(tokenAfter(next).kind);
       next = tokenAfter(previous)) {
    if (previous.kind == Tok::Semicolon)
      return;
    if (previous.kind != Tok::Comma)
      edits.push_back(separateAfter(previous, ", "));
    previous = end = next;
    if (tokenAfter(end).kind == Tok::Comma)
      previous = tokenAfter(end);
  }
  if (!end.size)
    return;
  edits.push_back(insertAfter(end.text(), "]"));
  diagnostic.suggestFix(edits);
}

/// Reports a line that starts like a comment of INI, SQL or TeX. Returns
/// whether \p token starts one.
bool TextProtoErrors::reportForeignComment(Token token) {
  StringRef rest = textFrom(buffer.text(), token.begin);
  StringRef marker =
      rest.take_while([&](char byte) { return byte == rest[0]; });
  if (!marker.starts_with(";") && !marker.starts_with("%") &&
      !marker.starts_with("--"))
    return false;
  StringRef before = textBefore(buffer.text(), token.begin).rtrim(" \t");
  StringRef after = rest.drop_front(marker.size()).ltrim(" \t");
  if ((!before.empty() && !isLineBreak(before.back())) || after.empty() ||
      isLineBreak(after[0]))
    return false;
  suppressUpTo(token.begin, "\r\n");
  reportRecurring(marker, "a comment starts with '#', not '{}'", marker)
      .suggestFix("#");
  return true;
}

/// Reports `dims: {1, 2}` at its first value. Returns whether it is that.
bool TextProtoErrors::reportListInBraces(const SyntaxError &error) {
  if (error.previous.kind != Tok::LBrace)
    return false;
  Token next = error.found;
  while ((numbers | strings).contains(next.kind) &&
         (next = tokenAfter(next)).kind == Tok::Comma)
    next = tokenAfter(next);
  if (next.kind != Tok::RBrace || next.begin == error.found.begin)
    return false;
  report(
      error.found.text(),
      "expected a field name, found {}; a list takes '[' and ']', not braces",
      describeToken(error.found))
      .suggestFix(
          {replace(error.previous.text(), "["), replace(next.text(), "]")});
  suppressedEnd = next.begin;
  return true;
}

void TextProtoErrors::reportBadName(const SyntaxError &error,
                                    const Node &last) {
  Token found = error.found;
  if (reportForeignComment(found) || reportListInBraces(error))
    return;
  StringRef text = found.text();
  bool isValue =
      (strings | numbers).contains(found.kind) || found.kind == Tok::Minus;
  bool isBeforeValue = afterName.contains(tokenAfter(found).kind);
  if (strings.contains(found.kind) && isBeforeValue) {
    // It may also be the key of a map that is written as in JSON.
    DiagnosticBuilder diagnostic =
        reportRecurring(text, "a field name takes no quotes");
    if (StringRef name = text.drop_front().drop_back(); isIdentifier(name))
      diagnostic.suggestFix(name);
  } else if (found.kind == Tok::Decimal && text[0] != '-' && isBeforeValue) {
    report(text, "a field goes by its name, not by its number");
  } else if (isValue && last.hasName() && !last.opens() &&
             !areOnDifferentLines(error.previous, found)) {
    reportValuesWithoutList(error, last);
  } else if (found.kind == Tok::LBrace && !error.previous.size) {
    DiagnosticBuilder diagnostic =
        report(text, "the file's own fields take no braces around them");
    if (Token end = skipValue(found); end.size && tokenAfter(end).isEnd())
      diagnostic.suggestFix({remove(withItsLine(buffer.text(), text)),
                             remove(withItsLine(buffer.text(), end.text()))});
  } else if (TextProtoGrammar::closers.contains(found.kind)) {
    report(text, "this '{}' closes nothing", text)
        .suggestFix(remove(withItsLine(buffer.text(), text)));
  } else if (text == "+" && strings.contains(error.previous.kind) &&
             strings.contains(tokenAfter(found).kind)) {
    reportRecurring(text, "adjacent strings are joined without a '+'")
        .suggestFix(remove(withItsLine(buffer.text(), text)));
  } else {
    DiagnosticBuilder diagnostic =
        report(text, "expected a field name, found {}", describeToken(found));
    if (separators.contains(found.kind))
      diagnostic.fix(remove(withItsLine(buffer.text(), text)));
  }
}

/// Reports `a.b: 1`, which is to become `a { b: 1 }`.
void TextProtoErrors::reportDottedName(StringRef name) {
  DiagnosticBuilder diagnostic = report(
      name, "a field name cannot hold a '.'; put the inner field in braces");
  if (!diagnostic || !isDottedName(name))
    return;
  Token first = tokenAfter({name.begin(), uint32_t(name.size())});
  if (first.kind == Tok::Colon)
    first = tokenAfter(first);
  Token end =
      first.kind == Tok::LBracket ? skipBrackets(first) : skipValue(first);
  // The lines of a longer value would have to be indented anew.
  if (end.isEnd() || spanning(name, end.text()).contains('\n'))
    return;
  std::string closers;
  for (size_t count = name.count('.'); count; --count)
    closers += " }";
  diagnostic.suggestFix(
      {replace(name, llvm::join(llvm::split(name, '.'), " { ")),
       insertAfter(end.text(), closers)});
}

/// Neither a colon nor a bracket follows the name of \p last.
void TextProtoErrors::reportAfterName(const SyntaxError &error,
                                      const Node &last) {
  auto [name, found, expected, isTooDeep] = error;
  // `size-1` lacks its colon, but `layer-1 {` has a hyphen.
  bool isNumericValue = numbers.contains(found.kind) &&
                        !afterName.contains(tokenAfter(found).kind);
  if (name.end() == found.begin && !isNumericValue &&
      (*found.begin == '-' || found.kind == Tok::Dot)) {
    StringRef word = suppressUpTo(name.begin, " \t\r\n:{}");
    if (found.kind == Tok::Dot)
      return reportDottedName(word);
    std::string joined = word.str();
    llvm::replace(joined, '-', '_');
    DiagnosticBuilder diagnostic =
        report(word, "a field name cannot hold a '-'; join its words with '_'");
    if (isIdentifier(joined))
      diagnostic.suggestFix(joined);
    return;
  }

  // Only the colon is missing if a scalar follows, and then what may follow a
  // field. A name that touches a string is likely a quoted word within it.
  Token end = found.kind == Tok::LBrace ? Token() : skipValue(found);
  Token next = end.size ? tokenAfter(end) : end;
  bool isOnlyColon =
      end.size && name.kind == Tok::Ident &&
      (found.kind != Tok::Ident || !areOnDifferentLines(name, found)) &&
      (name.begin == buffer.text().begin() || name.begin[-1] != '"') &&
      (next.isEnd() || separators.contains(next.kind) ||
       TextProtoGrammar::closers.contains(next.kind) || startsField(end, next));
  // Two words after a word or a `;` may be prose, which lacks its quotes or
  // `#`.
  StringRef before = textBefore(buffer.text(), name.begin).rtrim(" \t");
  bool mayBeProse = found.kind == Tok::Ident && !before.empty() &&
                    (llvm::isAlpha(before.back()) || before.back() == ';');
  if (isOnlyColon)
    expect(formatText("':' after '{}'", last.name()), error)
        .addFix(separateAfter(name, ": "), !mayBeProse);
  else
    expect(formatText("':' or '{{' after '{}'", last.name()), error);
}
