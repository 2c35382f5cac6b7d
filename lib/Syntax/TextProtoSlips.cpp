//===- TextProtoSlips.cpp - Naming the cause of a text-format error -------===//
#include "cfgc/Syntax/TextProtoSlips.h"

#include "cfgc/Syntax/Names.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Tok = TextProtoGrammar::Tok;

static constexpr TokenSet numbers{Tok::Decimal, Tok::Octal, Tok::Hex,
                                  Tok::Float, Tok::BadNumber};
static constexpr TokenSet strings{Tok::PlainString, Tok::RawString,
                                  Tok::EscapedString};
static constexpr TokenSet afterName{Tok::Colon,  Tok::Equals, Tok::WideColon,
                                    Tok::LBrace, Tok::LAngle, Tok::LBracket};

StringRef TextProtoSlips::excuse(const char *begin, StringRef stops) {
  StringRef rest(begin, buffer.text().end() - begin);
  rest = rest.take_front(rest.find_first_of(stops));
  excusedEnd = rest.end();
  return rest;
}

void TextProtoSlips::reportInvisible(Token token) {
  // A word in another script, or an indent of no-break spaces, is one slip.
  if (lastSlip.kind == Tok::Invisible && !areOnDifferentLines(lastSlip, token))
    return;
  report(token.text(), "{} cannot stand outside a string or comment",
         describeToken(token));
}

void TextProtoSlips::reportPlaceholders(StringRef text) {
  for (size_t at; (at = text.find('$')) != StringRef::npos;) {
    StringRef placeholder = text.slice(at, text.find('}') + 1);
    reportPlaceholder(placeholder, buffer, diags);
    text = text.substr(at + placeholder.size());
  }
}

void TextProtoSlips::reportBadNumber(StringRef text) {
  StringRef cause = "; if it is text, put it in quotes";
  if (text.size() > 1 && text[0] == '0' && llvm::isDigit(text[1]))
    cause = "; a leading 0 makes it an octal integer";
  else if (text.find_first_not_of("0123456789_") == StringRef::npos)
    cause = "; digits cannot be grouped with '_'";
  report(text, "'{}' is not a number{}", text, cause);
}

void TextProtoSlips::reportBadString(Token token) {
  StringRef text = token.text();
  auto reportCurly = [&](StringRef quote, StringRef straight) {
    report(quote, "a curly quote stands where a straight {} belongs", straight)
        .fix(straight);
  };
  StringRef last = text.take_back(3);
  if (token.kind == Tok::CurlyString)
    reportCurly(text.take_front(3), uint8_t(text[2]) < 0x9C ? "'" : "\"");
  else if (text.contains('\n'))
    report(text.take_front(),
           "a string cannot span lines; end each line with a "
           "quote and start the next with one");
  else if (llvm::is_contained({"\u2018", "\u2019", "\u201C", "\u201D"}, last))
    reportCurly(last, text.take_front());
  else if (token.end() != buffer.text().end() && *token.end() == '\0')
    report(excuse(token.end(), "\n").take_front(),
           "a string cannot hold a NUL byte; write it as '\\0'");
  else if (text.size() > 2 && text.contains(std::string{'\\', text[0]}))
    report(text.rtrim(), "the string has no closing quote, since a backslash "
                         "escapes it; double each backslash or use '/'");
  else
    report(text.rtrim(), "the string has no closing quote");
}

void TextProtoSlips::reportToken(Token token) {
  if (token.begin < excusedEnd)
    return;
  StringRef text = token.text();
  switch (token.kind) {
  case Tok::LoneCr:
    if (!std::exchange(sawLoneCr, true))
      diags.report(buffer.rangeOf(text), rule::CarriageReturn,
                   "a line ends in a lone CR, which protobuf does not take for "
                   "a line end; save the file with LF or CRLF");
    return;
  case Tok::SlashComment:
    report(text.take_front(2), "a comment starts with '#', not '{}'",
           text.take_front(2))
        .fix("#");
    return;
  case Tok::Equals:
  case Tok::WideColon:
    report(text, "{} stands where ':' belongs", describeToken(token)).fix(":");
    return;
  case Tok::Invisible:
    reportInvisible(token);
    break;
  case Tok::Placeholder:
    // The parser may resume at the one that it failed at.
    if (token.begin != lastSlip.begin)
      reportPlaceholders(text);
    break;
  case Tok::BadNumber:
    reportBadNumber(text.ltrim('-'));
    break;
  default:
    reportBadString(token);
  }
  lastSlip = token;
}

void TextProtoSlips::reportSecondSign(Token number) {
  report(number.text().take_front(), "expected a number after '-', found '-'");
  lastSlip = number;
}

/// A field name was expected, but the fault is in the value before.
bool TextProtoSlips::blameValue(const SyntaxError &error, Node &last) {
  auto [previous, found, expected, isTooDeep] = error;
  bool isNumber = last.isInteger() || last.kind == NodeKind::Float;
  if (!isNumber && last.kind != NodeKind::Word)
    return false;
  bool touches = previous.end() == found.begin;
  bool followsValue = previous.end() == last.text().end();

  if (isNumber && previous.kind == Tok::Comma && numbers.contains(found.kind) &&
      *found.begin != '-' && touches && previous.begin == last.text().end()) {
    report(previous.text(),
           "the decimal mark is a point, not a comma; a list needs '[' and ']'")
        .fix(".");
  } else if (!isNumber && followsValue && last.hasName() &&
             afterName.contains(found.kind) &&
             StringRef(found.begin, 2) != ":/") {
    if (!lastSlip.size || buffer.locOf(lastSlip.begin) < last.loc())
      diags.report(last.nameRange, rule::Syntax, "'{}' has no value",
                   last.name());
  } else if (followsValue && touches && !found.isEnd() &&
             !TextProtoGrammar::closers.contains(found.kind)) {
    StringRef word = excuse(previous.begin, " \t\r\n,;]}>#");
    report(word, "'{}' is not a value; put text in quotes{}", word,
           found.kind == Tok::Dot && !isNumber
               ? ", and write an enum value without its type"
               : "");
  } else {
    return false;
  }
  last.kind = NodeKind::Error;
  return true;
}

void TextProtoSlips::reportBadName(const SyntaxError &error, const Node &last) {
  Token found = error.found;
  StringRef text = found.text();
  bool isValue = strings.contains(found.kind) || numbers.contains(found.kind) ||
                 found.kind == Tok::Minus;
  Token next = TextProtoGrammar::lex(found.end(), buffer.text().end());
  if (strings.contains(found.kind) && afterName.contains(next.kind))
    report(text, "a field name takes no quotes")
        .fix(text.drop_front().drop_back());
  else if (found.kind == Tok::Decimal && text[0] != '-' &&
           afterName.contains(next.kind))
    report(text, "a field goes by its name, not by its number");
  else if (isValue && last.hasName() && !last.opens() &&
           !areOnDifferentLines(error.previous, found))
    report(text,
           "expected a field name, found {}; several values of '{}' need "
           "'[' and ']' and commas",
           describeToken(found), last.name());
  else if (found.kind == Tok::LBrace && !error.previous.size)
    report(text, "the file's own fields take no braces around them");
  else if (TextProtoGrammar::closers.contains(found.kind))
    report(text, "this '{}' closes nothing", text);
  else
    report(text, "expected a field name, found {}", describeToken(found));
}

void TextProtoSlips::reportError(Rule rule, const SyntaxError &error,
                                 Node &last) {
  auto [previous, found, expected, isTooDeep] = error;
  if (found.begin < excusedEnd)
    return;
  if (isTooDeep) {
    if (!std::exchange(wasTooDeep, true))
      expect("", error);
    return;
  }
  bool isHyphenated = *found.begin == '-' && previous.end() == found.begin;
  if (TokenSet{Tok::Placeholder, Tok::UnclosedString, Tok::CurlyString}
          .contains(found.kind) &&
      !isHyphenated && (!lastSlip.size || lastSlip.end() < previous.begin))
    return reportToken(found);
  if (lastSlip.size && lastSlip.end() >= previous.begin) {
    if (last.kind == NodeKind::Word)
      last.kind = NodeKind::Error;
    return;
  }

  if (rule == Rule::Name) {
    if (!blameValue(error, last))
      reportBadName(error, last);
  } else if (rule == Rule::BracketedName) {
    expect("a name and ']'", error);
  } else if (rule == Rule::Negated) {
    expect("a number after '-'", error);
  } else if (rule == Rule::Field && expected.contains(Tok::Colon) &&
             previous.end() == found.begin &&
             (*found.begin == '-' || found.kind == Tok::Dot)) {
    report(excuse(previous.begin, " \t\r\n:{}"),
           "a field name cannot hold a '{}'; {}", *found.begin,
           found.kind == Tok::Dot ? "put the inner field in braces"
                                  : "join its words with '_'");
  } else if (rule == Rule::Field && expected.contains(Tok::Colon)) {
    expect(formatText("':' or '{{' after '{}'", last.name()), error);
  } else if (!expected.contains(Tok::Ident)) {
    expect(rule == Rule::NextElement
               ? "',' or ']'"
               : describeLiterals(expected, TextProtoGrammar::info()),
           error);
  } else if (found.text() == "+") {
    report(found.text(), "a number takes no '+' sign");
  } else if (rule == Rule::NextElement && found.kind == Tok::RBracket) {
    report(previous.text(), "a list takes no comma after its last element");
  } else if (found.kind == Tok::LBracket) {
    report(found.text(), "a list cannot hold another list");
  } else {
    expect(rule == Rule::Field ? formatText("a value for '{}'", last.name())
                               : "a value",
           error);
  }
}

bool TextProtoSlips::checkBracketedName(StringRef name, SourceRange range) {
  StringRef inner = name.drop_front().drop_back();
  size_t slash = inner.rfind('/');
  if (isDottedName(inner.substr(slash + 1)) &&
      (slash == StringRef::npos || isUrlPrefix(inner.take_front(slash))))
    return true;
  diags.report(range, rule::Syntax,
               "'{}' is neither the full name of an extension nor a type URL",
               name);
  return false;
}

void TextProtoSlips::reportTooDeep(SourceRange range) {
  if (!std::exchange(wasTooDeep, true))
    syntax::reportTooDeep(range, diags);
}

bool TextProtoSlips::startsField(Token previous, Token next) const {
  if (next.begin < excusedEnd)
    return false;
  if (next.kind == Tok::Placeholder || next.kind == Tok::Url)
    return true;
  if (next.kind == Tok::LBracket)
    return previous.kind != Tok::Colon && areOnDifferentLines(previous, next);
  if (next.kind != Tok::Ident || previous.kind == Tok::Dot ||
      (previous.end() == next.begin && previous.kind == Tok::UrlPunctuation) ||
      (lastSlip.kind == Tok::Invisible && lastSlip.end() == next.begin &&
       !areOnDifferentLines(previous, next)))
    return false;
  Token after = TextProtoGrammar::lex(next.end(), buffer.text().end());
  return afterName.contains(after.kind) ||
         (previous.kind != Tok::Colon && areOnDifferentLines(previous, next));
}
