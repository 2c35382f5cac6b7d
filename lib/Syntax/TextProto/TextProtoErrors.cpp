//===- TextProtoErrors.cpp - Naming the cause of a text-format error ------===//
#include "cfgc/Syntax/TextProtoErrors.h"
#include "Lines.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Tok = TextProtoGrammar::Tok;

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

/// The closer of \p opener, or else the end of the input.
Token TextProtoErrors::skipBrackets(Token opener) const {
  Token last = opener;
  for (int depth = 1; depth && !(last = tokenAfter(last)).isEnd();)
    depth += TextProtoGrammar::openers.contains(last.kind) -
             TextProtoGrammar::closers.contains(last.kind);
  return last;
}

/// The last token of the scalar or message that starts at \p first. It is the
/// end of the input if none does.
Token TextProtoErrors::skipValue(Token first) const {
  if (first.kind == Tok::LBrace || first.kind == Tok::LAngle)
    return skipBrackets(first);
  Token last = first.kind == Tok::Minus ? tokenAfter(first) : first;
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

/// Reports `10,000` or `1,000,000`, whose first digits are \p first. Returns
/// whether the text is such a number.
bool TextProtoErrors::reportGroupedDigits(StringRef first) {
  StringRef rest = textFrom(buffer.text(), first.end());
  StringRef groups = rest.take_while([](char byte) {
                           return llvm::isDigit(byte) || byte == ',';
                         })
                         .rtrim(',');
  // Other digits may as well be a fraction, or a list such as `3,224,224`.
  if (first.size() > 3 || first[0] == '0' || !groups.ends_with(",000") ||
      !valueEnds.contains(*groups.end() ? *groups.end() : ' '))
    return false;
  std::string joined = first.str();
  for (StringRef group : llvm::split(groups.drop_front(), ',')) {
    if (group.size() != 3)
      return false;
    joined += group;
  }
  suppressedEnd = groups.end();
  report(spanning(first, groups), "digits cannot be grouped with ','")
      .suggestFix(joined);
  return true;
}

/// In `a: b { }` and `a: b [{ }]`, the word that was read as a value is the
/// next field's name. Returns whether that is so, and reports it.
bool TextProtoErrors::reportLeftOutValue(const SyntaxError &error, Node &last) {
  if (last.kind != NodeKind::Word || !last.hasName())
    return false;
  Token word{last.text().begin(), last.textSize, Tok::Ident};
  Token next = tokenAfter(word);
  bool isInList = next.kind == Tok::LBracket &&
                  next.begin == error.previous.begin &&
                  TokenSet{Tok::LBrace, Tok::LAngle}.contains(error.found.kind);
  // The colon of `http://host`, `C:\dir` or `Mode::FAST` does not follow a
  // field name.
  bool isInPath = next.kind == Tok::Colon &&
                  (StringRef("/\\").contains(*next.end()) ||
                   (word.end() == next.begin && *next.end() == ':' &&
                    isWordByte(next.end()[1])));
  if (!isInList && (next.begin != error.found.begin ||
                    !afterName.contains(next.kind) || isInPath))
    return false;
  last.kind = NodeKind::Error;
  if (lastMistake.size && buffer.locOf(lastMistake.begin) >= last.loc())
    return true;
  diags.report(last.nameRange, rule::Syntax, "'{}' has no value", last.name());
  // On the same line it may as well be a value, and so no field of the schema.
  if (lastLine(textBefore(buffer.text(), word.begin)).ltrim().empty())
    misreadName = word.begin;
  return true;
}

/// A field name was expected. Returns whether the mistake is really in the
/// value before, as in `rate: 1,5` or `path: a/b`, and reports it if so.
bool TextProtoErrors::reportMisreadValue(const SyntaxError &error, Node &last) {
  auto [previous, found, expected, isTooDeep] = error;
  bool isNumber = last.isInteger() || last.kind == NodeKind::Float;
  if (!isNumber && last.kind != NodeKind::Word)
    return false;
  bool touches = previous.end() == found.begin;
  bool followsValue = previous.end() == last.text().end();

  bool isCommaWithinNumber =
      isNumber && previous.kind == Tok::Comma && numbers.contains(found.kind) &&
      *found.begin != '-' && touches && previous.begin == last.text().end();

  if (isCommaWithinNumber && last.kind == NodeKind::Decimal &&
      reportGroupedDigits(last.text())) {
    last.kind = NodeKind::Error;
    return true;
  }
  if (isCommaWithinNumber && *found.end() != ',') {
    report(previous.text(),
           "the decimal mark is a point, not a comma; a list needs '[' and ']'")
        .suggestFix(".");
  } else if (followsValue && touches && !found.isEnd() &&
             !TextProtoGrammar::closers.contains(found.kind)) {
    StringRef word = suppressUpTo(previous.begin, valueEnds);
    auto [type, enumValue] = word.rsplit(word.contains("::") ? "::" : ".");
    if (isDottedName(type) && isIdentifier(enumValue) &&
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

/// Neither a comma nor `]` follows an element. The one error for it stands for
/// all the elements that the parser skips on its way to the next comma.
void TextProtoErrors::reportAfterElement(const SyntaxError &error) {
  DiagnosticBuilder diagnostic = expect("',' or ']'", error);
  if (!diagnostic)
    return;
  if (error.found.text() == ")") {
    diagnostic.suggestFix(replace(error.found.text(), "]"));
    return;
  }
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
        .fix(remove(withItsLine(buffer.text(), previous.text())));
  } else if (found.kind == Tok::LBracket) {
    DiagnosticBuilder diagnostic =
        report(text, "a list cannot hold another list");
    if (Token end = diagnostic ? skipBrackets(found) : found;
        previous.kind == Tok::LBracket && end.kind == Tok::RBracket &&
        tokenAfter(end).kind == Tok::RBracket)
      diagnostic.suggestFix({remove(withItsLine(buffer.text(), text)),
                             remove(withItsLine(buffer.text(), end.text()))});
  } else if (text == "`" && isOnSameLine) {
    StringRef inside = suppressUpTo(found.end(), "`\r\n");
    DiagnosticBuilder diagnostic =
        reportRecurring(text, "a string takes quotes, not backticks");
    if (*inside.end() == '`' && !inside.contains('"'))
      diagnostic.suggestFix(
          {replace(text, "\""), replace({suppressedEnd++, 1}, "\"")});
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
            ? !TokenSet{Tok::Colon, Tok::Equals}.contains(found.kind)
            : found.kind != Tok::Comma)
      return;
    if (previous.kind == Tok::Colon && previous.end() == found.begin)
      diagnostic.suggestFix(replaceBySeparator({previous.begin, 2}, ": "));
    else if (previous.kind == Tok::LBracket && *found.end() == ' ')
      diagnostic.suggestFix(remove({found.begin, 2}));
    else
      diagnostic.suggestFix(remove(withItsLine(buffer.text(), text)));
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

  if ((rule == Rule::Name || rule == Rule::BracketedName) &&
      reportLeftOutValue(error, last))
    return;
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
