//===- Fixer.cpp - The edits that correct a line of a list ----------------===//
#include "Fixer.h"
#include "cfgc/Regex/RegexLexer.h"

#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::regex;
using namespace cfgc::dialect::acceleration;
using syntax::spanning;

Fixer::Fixer(DiagnosticBuilder diagnostic, const Entry &entry,
             const SourceManager &sources)
    : start(entry.loc) {
  if (!diagnostic || !entry.loc)
    return;
  auto [buffer, offset] = sources.decompose(entry.loc);
  StringRef before = buffer->text().take_front(offset);
  StringRef rest = buffer->text().drop_front(offset);
  StringRef line = rest.split('\n').first;
  if (line.size() != rest.size())
    line.consume_back("\r");
  auto [written, value] = line.substr(entry.denies).split(',');
  if (buffer->scanComments != scanComments ||
      line.starts_with("-") != entry.denies || written != entry.pattern.text ||
      value != entry.value.text)
    return;

  this->diagnostic = diagnostic;
  indent = before.substr(before.rtrim(indentation).size());
  marker = line.take_front(entry.denies);
  pattern = written;
  commaAndValue = line.substr(marker.size() + pattern.size());
  rest = rest.substr(line.size());
  lineEnd = rest.take_front(rest.find('\n') + 1);
}

SourceRange Fixer::rangeOf(StringRef piece) const {
  return {{uint32_t(start.offset + (piece.begin() - marker.begin()))},
          uint32_t(piece.size())};
}

void Fixer::apply(ArrayRef<Replacement> edits, bool isSafe) const {
  if (isSafe)
    diagnostic.fix(edits);
  else
    diagnostic.suggestFix(edits);
}

void Fixer::markAsComment() {
  diagnostic.fix({{rangeOf(pattern.take_front(2)), "#"}});
}

void Fixer::moveCommentUp(size_t offset) {
  StringRef text = spanning(pattern, commaAndValue);
  StringRef comment = text.substr(offset);
  StringRef removed = text.substr(text.take_front(offset).rtrim(" \t").size());
  std::string above =
      (comment + (lineEnd.empty() ? "\n" : lineEnd) + indent).str();
  // In `A/b # new,29` the value may be meant as one.
  bool isSafe = offset > pattern.size() || commaAndValue.empty();
  apply({{rangeOf(marker.take_front(0)), above}, {rangeOf(removed), ""}},
        isSafe);
}

void Fixer::removeWhitespace() {
  StringRef core = trimWhitespace(pattern);
  std::string kept;
  for (StringRef rest = core; !rest.empty();) {
    StringRef invisible = findInvisible(rest);
    kept.append(rest.begin(), invisible.begin());
    rest = rest.substr(invisible.end() - rest.begin());
  }
  // The whitespace is needed if a backslash precedes it or a repetition
  // follows.
  if (!core.ends_with("\\") && core.find_first_of("*+?{") != 0)
    apply({{rangeOf(pattern), kept}}, /*isSafe=*/kept == core);
}

void Fixer::replaceDash() {
  diagnostic.fix({{rangeOf(leadingDashOf(pattern)), "-"}});
}

void Fixer::removeLine(bool isSafe) {
  apply({{rangeOf(spanning(indent, lineEnd)), ""}}, isSafe);
}

void Fixer::removeValue() {
  diagnostic.suggestFix({{rangeOf(commaAndValue), ""}});
}

void Fixer::trimValueToNumber() {
  StringRef value = commaAndValue.substr(1);
  StringRef trimmed = trimWhitespace(value);
  if (StringRef digits = trimmed.take_while(llvm::isDigit); !digits.empty())
    apply({{rangeOf(value), digits}}, /*isSafe=*/digits == trimmed);
}

void Fixer::convertGlob() {
  std::string regex;
  for (char byte : pattern) {
    if (byte == '*' && StringRef(regex).ends_with("*"))
      continue;
    if (byte == '*' && !StringRef(regex).ends_with("."))
      regex += '.';
    regex += byte;
  }
  diagnostic.suggestFix({{rangeOf(pattern), regex}});
}

/// The character, class or group at the end of \p text, or an empty text.
static StringRef lastOperandOf(StringRef text) {
  SmallVector<StringRef> openers;
  StringRef last;
  forEachToken(text, [&](syntax::TokenKind kind, StringRef token) {
    last = {};
    if (kind == RegexToken::Open)
      openers.push_back(token);
    else if (kind == RegexToken::Close && !openers.empty())
      last = spanning(openers.pop_back_val(), token);
    else if (kind == RegexToken::Char || kind == RegexToken::Punctuation ||
             kind == RegexToken::Class)
      last = token;
  });
  return last;
}

void Fixer::expandCount() {
  if (!diagnostic)
    return;
  size_t brace = pattern.rfind('{');
  StringRef operand = lastOperandOf(pattern.take_front(brace));
  StringRef count = spanning(pattern.substr(brace), commaAndValue);
  count = count.take_front(count.find('}') + 1);
  auto [min, max] = boundsOfCount(count);
  // A '?' behind the count only makes it lazy.
  if (operand.empty() || max.value_or(min) < min || *count.end() == '?')
    return;

  auto repeat = [](StringRef text, unsigned times) {
    return times == 0   ? ""
           : times == 1 ? text.str()
                        : formatText("{}{{{}}}", text, times);
  };
  std::string expanded = repeat(operand, min);
  if (!max)
    expanded += formatText("{}*", operand);
  else if (*max - min == 1)
    expanded += formatText("{}?", operand);
  else
    expanded += repeat(formatText("({}?)", operand), *max - min);
  diagnostic.fix({{rangeOf(spanning(operand, count)), expanded}});
}

void Fixer::escapeCommas(size_t end) {
  StringRef text = spanning(pattern, commaAndValue).take_front(end);
  // One of them may be that of a count.
  if (text.contains('{'))
    return;
  SmallVector<Replacement> edits;
  for (size_t at = 0; at < text.size(); ++at) {
    size_t size = 1 + (text[at] == '\\');
    if (text.substr(at, size).ends_with(","))
      edits.push_back({rangeOf(text.substr(at, size)), "\\x2c"});
    at += size - 1;
  }
  diagnostic.suggestFix(edits);
}
