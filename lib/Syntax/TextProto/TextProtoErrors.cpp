//===- TextProtoErrors.cpp - Naming the cause of a text-format error ------===//
#include "cfgc/Syntax/TextProtoErrors.h"
#include "Lines.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Tok = TextProtoGrammar::Tok;

static constexpr TokenSet numbers{Tok::Decimal, Tok::Octal, Tok::Hex,
                                  Tok::Float, Tok::BadNumber};
static constexpr TokenSet strings{Tok::AsciiString, Tok::RawString,
                                  Tok::EscapedString};
static constexpr TokenSet separators{Tok::Comma, Tok::Semicolon};
static constexpr TokenSet afterName{Tok::Colon,  Tok::Equals, Tok::WideColon,
                                    Tok::LBrace, Tok::LAngle, Tok::LBracket};

/// The bytes that end a value that lacks its quotes.
static constexpr StringRef valueEnds = " \t\r\n,;]}>#";

StringRef TextProtoErrors::suppressUpTo(const char *begin, StringRef stops) {
  StringRef rest = textFrom(buffer.text(), begin);
  // The brace of `${NAME}` is part of the word, as is that of any other
  // substitution of the shell, such as `${NAME:-x}`.
  size_t end = rest.find_first_of(stops);
  for (size_t from = 0; end != StringRef::npos && rest[end] == '}' &&
                        rest.slice(from, end).contains("${");
       end = rest.find_first_of(stops, from))
    from = end + 1;
  rest = rest.take_front(end);
  suppressedEnd = rest.end();
  return rest;
}

/// The last token of the scalar or message that starts at \p first. It is the
/// end of the input if none does.
Token TextProtoErrors::skipValue(Token first) const {
  Token last = first;
  if (first.kind == Tok::LBrace || first.kind == Tok::LAngle) {
    for (int depth = 1; depth && !(last = tokenAfter(last)).isEnd();)
      depth += TextProtoGrammar::openers.contains(last.kind) -
               TextProtoGrammar::closers.contains(last.kind);
    return last;
  }
  if (first.kind == Tok::Minus)
    last = tokenAfter(first);
  while (strings.contains(last.kind) && strings.contains(tokenAfter(last).kind))
    last = tokenAfter(last);
  return (numbers | strings | TokenSet{Tok::Ident}).contains(last.kind)
             ? last
             : Token{first.begin};
}

DiagnosticBuilder TextProtoErrors::suggestQuotes(DiagnosticBuilder diagnostic,
                                                 StringRef text) const {
  if (text.find_first_of("\"'") != StringRef::npos)
    return diagnostic;
  return diagnostic.suggestFix(
      replace(text, '"' + doubleBackslashes(text) + '"'));
}

void TextProtoErrors::reportUnquoted(StringRef text) const {
  suggestQuotes(report(text, "'{}' is not a value; put text in quotes", text),
                text);
}

void TextProtoErrors::reportExpression(StringRef text) const {
  report(text,
         "'{}' is an expression, which is not evaluated; write its "
         "result, as a number or a string",
         text);
}

/// A field name was expected. Returns whether the mistake is really in the
/// value before, as in `rate: 1,5` or `path: a/b`, and reports it if so.
bool TextProtoErrors::reportMisreadValue(const SyntaxError &error, Node &last) {
  auto [previous, found, expected, isTooDeep] = error;
  bool isNumber = last.isInteger() || last.kind == NodeKind::Float;
  if (!isNumber && last.kind != NodeKind::Word)
    return false;
  bool touches = previous.end() == found.begin;
  // The colon of `http://host` or `C:\dir` does not follow a field name.
  bool isInPath =
      found.kind == Tok::Colon && StringRef("/\\").contains(*found.end());
  bool followsValue = previous.end() == last.text().end();

  if (isNumber && previous.kind == Tok::Comma && numbers.contains(found.kind) &&
      *found.begin != '-' && touches && previous.begin == last.text().end() &&
      *found.end() != ',') {
    report(previous.text(),
           "the decimal mark is a point, not a comma; a list needs '[' and ']'")
        .suggestFix(".");
  } else if (!isNumber && followsValue && last.hasName() &&
             afterName.contains(found.kind) && !isInPath) {
    if (!lastMistake.size || buffer.locOf(lastMistake.begin) < last.loc())
      diags.report(last.nameRange, rule::Syntax, "'{}' has no value",
                   last.name());
  } else if (followsValue && touches && !found.isEnd() &&
             !TextProtoGrammar::closers.contains(found.kind)) {
    StringRef word = suppressUpTo(previous.begin, valueEnds);
    StringRef enumValue = word.rsplit('.').second;
    if (isDottedName(word) && !enumValue.empty() &&
        enumValue == enumValue.upper())
      report(word,
             "'{}' is not a value; write an enum value without its type, or "
             "put text in quotes",
             word)
          .suggestFix(enumValue);
    else if (found.kind == Tok::Shift)
      reportExpression(word);
    else
      reportUnquoted(word);
  } else {
    return false;
  }
  last.kind = NodeKind::Error;
  return true;
}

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

void TextProtoErrors::reportBadName(const SyntaxError &error,
                                    const Node &last) {
  Token found = error.found;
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
    report(text, "this '{}' closes nothing", text).suggestFix("");
  } else {
    DiagnosticBuilder diagnostic =
        report(text, "expected a field name, found {}", describeToken(found));
    if (separators.contains(found.kind))
      diagnostic.fix("");
  }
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
    if (found.kind == Tok::Dot) {
      report(word, "a field name cannot hold a '.'; put the inner field in "
                   "braces");
      return;
    }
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
  if (isOnlyColon)
    expect(formatText("':' after '{}'", last.name()), error)
        .fix(separateAfter(name, ": "));
  else
    expect(formatText("':' or '{{' after '{}'", last.name()), error);
}

/// Neither a comma nor `]` follows an element. The one error for it stands for
/// all the elements that the parser skips on its way to the next comma.
void TextProtoErrors::reportAfterElement(const SyntaxError &error) {
  DiagnosticBuilder diagnostic = expect("',' or ']'", error);
  if (!diagnostic)
    return;
  SmallVector<Replacement> edits;
  Token previous = error.previous, next = error.found;
  // `1-2` and `a"b"` are more likely one text than two elements.
  bool isCertain = true;
  while (next.kind != Tok::Comma && next.kind != Tok::RBracket) {
    if (next.kind == Tok::Semicolon) {
      edits.push_back(replaceBySeparator(next, ", "));
      next = tokenAfter(next);
    } else {
      edits.push_back(separateAfter(previous, ", "));
      isCertain &= previous.end() != next.begin ||
                   TextProtoGrammar::closers.contains(previous.kind);
    }
    if ((previous = skipValue(next)).isEnd())
      return;
    next = tokenAfter(previous);
  }
  if (isCertain)
    diagnostic.fix(edits);
}

void TextProtoErrors::reportMissingValue(Rule rule, const SyntaxError &error,
                                         const Node &last) {
  auto [previous, found, expected, isTooDeep] = error;
  StringRef text = found.text();
  bool isOnSameLine = !areOnDifferentLines(previous, found);
  if (text == "+" && numbers.contains(tokenAfter(found).kind) &&
      *tokenAfter(found).begin != '-') {
    report(text, "a number takes no '+' sign").fix("");
  } else if (rule == Rule::NextElement && found.kind == Tok::RBracket) {
    reportRecurring(previous.text(),
                    "a list takes no comma after its last element")
        .fix("");
  } else if (found.kind == Tok::LBracket) {
    report(text, "a list cannot hold another list");
  } else if (text == "(" && isOnSameLine) {
    StringRef group = suppressUpTo(found.begin, ")\r\n");
    group = {group.begin(), group.size() + (*group.end() == ')')};
    StringRef inside = group.drop_front().rtrim(')');
    if (group.ends_with(")") && inside.contains(',') && !inside.contains('(') &&
        rule == Rule::Field)
      report(group, "a list takes '[' and ']', not parentheses")
          .suggestFix({replace(text, "["), replace(group.take_back(), "]")});
    else
      reportExpression(group);
  } else if (isOnSameLine && StringRef("/.~").contains(*found.begin) &&
             !found.isEnd()) {
    reportUnquoted(suppressUpTo(found.begin, valueEnds));
  } else {
    DiagnosticBuilder diagnostic =
        expect(rule == Rule::Field ? formatText("a value for '{}'", last.name())
                                   : "a value",
               error);
    // There is one token too many in `a:: 1`, `a := 1`, `[, 1]` and `[1,, 2]`.
    if (rule == Rule::Field
            ? TokenSet{Tok::Colon, Tok::Equals}.contains(found.kind)
            : found.kind == Tok::Comma)
      diagnostic.suggestFix(remove(text));
  }
}

void TextProtoErrors::reportError(Rule rule, const SyntaxError &error,
                                  Node &last) {
  auto [previous, found, expected, isTooDeep] = error;
  bool isCascading = lastMistake.size && lastMistake.end() >= previous.begin;
  log.add(found.begin);
  if (found.begin < suppressedEnd)
    return;
  if (isTooDeep) {
    log.isBeyondRepair = true;
    if (!std::exchange(wasTooDeep, true))
      expect("", error);
    return;
  }
  if (isCascading) {
    if (last.kind == NodeKind::Word)
      last.kind = NodeKind::Error;
    return;
  }
  // A sign that touches the word before it is a hyphen within that word.
  bool isHyphenated = *found.begin == '-' && previous.end() == found.begin;
  if (TokenSet{Tok::Placeholder, Tok::UnclosedString, Tok::CurlyString}
          .contains(found.kind) &&
      !isHyphenated)
    return reportToken(found);

  if (rule == Rule::Name) {
    if (!reportMisreadValue(error, last))
      reportBadName(error, last);
  } else if (rule == Rule::BracketedName) {
    expect("a name and ']'", error);
  } else if (rule == Rule::Negated) {
    expect("a number after '-'", error);
  } else if (rule == Rule::Field && expected.contains(Tok::Colon)) {
    reportAfterName(error, last);
  } else if (expected.contains(Tok::Ident)) {
    reportMissingValue(rule, error, last);
  } else if (rule == Rule::NextElement) {
    reportAfterElement(error);
  } else {
    expect(describeLiterals(expected, TextProtoGrammar::info()), error);
  }
}

bool TextProtoErrors::startsField(Token previous, Token next) const {
  if (next.begin < suppressedEnd)
    return false;
  if (next.kind == Tok::Placeholder || next.kind == Tok::Url)
    return true;
  if (next.kind == Tok::LBracket)
    return previous.kind != Tok::Colon && areOnDifferentLines(previous, next);
  if (next.kind != Tok::Ident || previous.kind == Tok::Dot ||
      (previous.end() == next.begin && previous.kind == Tok::UrlPunctuation) ||
      (lastMistake.kind == Tok::Invisible && lastMistake.end() == next.begin &&
       !areOnDifferentLines(previous, next)))
    return false;
  Token after = TextProtoGrammar::lex(next.end(), buffer.text().end());
  return afterName.contains(after.kind) ||
         (previous.kind != Tok::Colon && areOnDifferentLines(previous, next));
}
