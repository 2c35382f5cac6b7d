//===- TextProtoTokenErrors.cpp - Mistakes within one text-format token ---===//
#include "Lines.h"
#include "cfgc/Syntax/TextProtoErrors.h"

using namespace cfgc;
using namespace cfgc::syntax;

/// A closed `/* */` comment, with a `#` at the start of each of its lines.
static std::string toHashComment(StringRef comment) {
  StringRef body = comment.drop_front(2).drop_back(2).trim('*');
  std::string result = "#";
  for (StringRef line : llvm::split(body.rtrim(), '\n')) {
    if (line.begin() != body.begin()) {
      // The `#` replaces a ` * `, or the three spaces that align the text.
      StringRef indentation = line.take_while(isSpaceOrTab);
      line = line.drop_front(indentation.size());
      if (line.consume_front("*"))
        indentation.consume_back(" ");
      else
        indentation.consume_back("   ");
      result += ("\n" + indentation + "#").str();
    }
    if (!line.empty() && !llvm::isSpace(line[0]))
      result += ' ';
    result += line;
  }
  return result;
}

void TextProtoErrors::reportComment(StringRef comment) {
  StringRef start = comment.take_front(2);
  DiagnosticBuilder diagnostic =
      reportRecurring(start, "a comment starts with '#', not '{}'", start);
  StringRef text = buffer.text();
  std::string replacement = "#";
  StringRef replaced = start;
  if (start == "/*") {
    if (!comment.drop_front(2).ends_with("*/"))
      return;
    replacement = toHashComment(comment);
    replaced = comment;
    // What follows on its line would become part of the comment.
    StringRef rest = textFrom(text, comment.end()).ltrim(" \t");
    if (!rest.empty() && !isLineBreak(rest[0])) {
      constexpr size_t reach = 400;
      StringRef before = textBefore(text, comment.begin()).take_back(reach);
      replacement += lineEndingAt(text, comment.end());
      replacement += indentationAt(before, before.end());
      replaced = spanning(comment, rest.take_front(0));
    }
  }

  // It may be a path without quotes, such as `//lib:a` or `logs/*/a`.
  StringRef before = textBefore(text, comment.begin());
  bool mayBeValue =
      !llvm::isSpace(comment.begin()[2]) && !before.empty() &&
      (isWordByte(before.back()) || before.rtrim(" \t").ends_with(":"));
  diagnostic.addFix(replace(replaced, replacement), !mayBeValue);
}

void TextProtoErrors::reportPlaceholders(StringRef text) {
  for (StringRef next; !(next = findPlaceholder(text)).empty();
       text = textFrom(text, next.end()))
    reportPlaceholder(next, buffer, diags);
}

void TextProtoErrors::reportBadNumber(StringRef text) {
  auto reportCause = [&](StringRef cause) {
    return report(text, "'{}' is not a number; {}", text, cause);
  };
  StringRef digits = text.ltrim('-');
  if (digits.size() > 1 && digits[0] == '0' && llvm::isDigit(digits[1])) {
    StringRef zeros = digits.take_while([](char byte) { return byte == '0'; });
    DiagnosticBuilder diagnostic =
        reportCause("a leading 0 makes it an octal integer");
    // In `07.` or `00.1`, the point is as likely to be one place too far.
    if (double value; !digits.getAsDouble(value) && digits.find('.') != 2)
      diagnostic.suggestFix(
          remove(zeros.drop_back(!llvm::isDigit(*zeros.end()))));
  } else if (digits.contains('_') && digits.count('.') <= 1 &&
             digits.find_first_not_of("0123456789_.") == StringRef::npos) {
    std::string joined = digits.str();
    llvm::erase(joined, '_');
    DiagnosticBuilder diagnostic =
        reportCause("digits cannot be grouped with '_'");
    if (digits[0] != '0' || digits[1] == '.')
      diagnostic.fix(replace(digits, joined));
  } else if (StringRef suffix = digits.drop_while(llvm::isDigit);
             llvm::is_contained<StringRef>({"L", "LL", "u", "U", "UL", "ULL"},
                                           suffix)) {
    reportCause("an integer takes no suffix").suggestFix(remove(suffix));
  } else {
    DiagnosticBuilder diagnostic =
        reportCause("if it is text, put it in quotes");
    // A version or an address is text, but `10s` may be a number with a unit.
    if (digits.count('.') > 1 && !digits.contains(".."))
      suggestQuotes(diagnostic, text);
  }
}

/// Gives a real line end to each lone CR from \p first on.
std::vector<Replacement> TextProtoErrors::replaceLoneCrs(Token first) const {
  StringRef rest = textFrom(buffer.text(), first.begin);
  StringRef ending = buffer.text().contains("\r\n") ? "\r\n" : "\n";
  std::vector<Replacement> edits;
  forEachToken<TextProtoGrammar>(rest, [&](Token token) {
    // A file that was converted twice has CR CR LF for one line end.
    if (token.kind == Tok::LoneCr)
      edits.push_back(replace(
          token.text(),
          textFrom(rest, token.end()).starts_with("\r\n") ? "" : ending));
    return true;
  });
  return edits;
}

void TextProtoErrors::reportToken(Token token) {
  if (token.kind == Tok::UnclosedString || token.kind == Tok::BadNumber)
    log.add(token.begin);
  if (token.begin < suppressedEnd)
    return;
  StringRef text = token.text();
  switch (token.kind) {
  case Tok::LoneCr:
    if (DiagnosticBuilder warning = reportLoneCr(
            token, "a line ends in a lone CR, which protobuf does not take for "
                   "a line end; save the file with LF or CRLF"))
      warning.suggestFix(replaceLoneCrs(token));
    return;
  case Tok::SlashComment:
    return reportComment(text);
  case Tok::Equals:
  case Tok::WideColon:
    return reportWrongColon(token);
  case Tok::Invisible:
    // A word in another script is one mistake.
    if (lastMistake.kind == Tok::Invisible &&
        lastMistake.end() == token.begin && !standsForWhitespace(token))
      break;
    suppressedEnd = reportStrayCharacter(token);
    if (!standsForWhitespace(token))
      log.add(token.begin);
    break;
  case Tok::Placeholder:
    // The parser may resume at the placeholder that it has just failed at.
    if (token.begin != lastMistake.begin)
      reportPlaceholders(text);
    break;
  case Tok::BadNumber:
    reportBadNumber(text);
    break;
  case Tok::CurlyString:
    reportCurlyString(text);
    break;
  default:
    reportUnclosedString(token);
    if (*token.end() == '\0')
      suppressUpTo(token.end(), "\n");
  }
  lastMistake = token;
}

void TextProtoErrors::reportBadNegation(const char *minus, Token number) {
  StringRef sign = number.text().take_front();
  if (number.kind == Tok::BadNumber)
    reportBadNumber(number.begin == minus + 1
                        ? spanning({minus, 1}, number.text())
                        : number.text());
  else
    report(sign, "expected a number after '-', found '-'")
        .suggestFix(remove(sign));
  lastMistake = number;
}

bool TextProtoErrors::checkBracketedName(StringRef name, StringRef source) {
  StringRef inner = name.drop_front().drop_back();
  size_t slash = inner.rfind('/');
  if (isDottedName(inner.substr(slash + 1)) &&
      (slash == StringRef::npos || isUrlPrefix(inner.take_front(slash))))
    return true;
  log.add(source.begin());
  DiagnosticBuilder diagnostic = report(
      source, "'{}' is neither the full name of an extension nor a type URL",
      name);
  // A .proto file may write a full name with a leading dot.
  if (inner.consume_front(".") && isDottedName(inner))
    diagnostic.fix(formatText("[{}]", inner));
  return false;
}

void TextProtoErrors::checkJoinedInList(StringRef first, StringRef second) {
  // A long text is wrapped on purpose, after a space or a line break, or with
  // its later lines indented further.
  StringRef gap(first.end(), second.begin() - first.end());
  if (StringRef indentation = lastLine(gap); indentation != gap) {
    StringRef content = first.drop_back();
    StringRef before = textBefore(buffer.text(), first.begin());
    if (content.ends_with(" ") || content.ends_with("\\n") ||
        second.drop_front().starts_with(" ") ||
        indentation.size() >
            lastLine(before.take_back(indentation.size())).size())
      return;
  }
  diags
      .reportRecurring(buffer.rangeOf(second), rule::StringConcatenation,
                       Severity::Warning,
                       "this string is joined to the one before it, as one "
                       "element of the list; is a ',' missing?")
      .suggestFix(separateAfter({first.begin(), uint32_t(first.size())}, ", "));
}

void TextProtoErrors::reportTooDeep(SourceRange range) {
  if (!std::exchange(wasTooDeep, true))
    syntax::reportTooDeep(range, diags);
}
