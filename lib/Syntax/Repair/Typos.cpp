//===- Typos.cpp - Repairs for quotes and swapped characters --------------===//
//
// A lost quote turns the rest of its line inside out, so tokens say little
// about it. These repairs are proposed from the bytes of the line that has an
// error: in `key: a" value: "b"` the quotes are odd in number, and so one is
// proposed wherever a string could start or end.
//
//===----------------------------------------------------------------------===//
#include "Candidates.h"
#include "Lines.h"

using namespace cfgc;
using namespace cfgc::syntax;

namespace {
/// The penalties of typos. One whose cause can be seen, such as a curly quote,
/// has none.
enum TypoPenalty : unsigned {
  LostClosingQuote = 1,
  LostOpeningQuote,
  Swap,
  LostBackslashes
};
} // namespace

/// The first \p quote in \p text that no backslash escapes, or its end.
static const char *findQuote(StringRef text, char quote) {
  size_t at = 0;
  while (at < text.size() && text[at] != quote)
    at += text[at] == '\\' ? 2 : 1;
  return text.begin() + std::min(at, text.size());
}

static SmallVector<const char *> findQuotes(StringRef line, char quote) {
  SmallVector<const char *> quotes;
  for (const char *next; (next = findQuote(line, quote)) != line.end();
       line = textFrom(line, next + 1))
    quotes.push_back(next);
  return quotes;
}

/// Whether a value may end just before \p byte.
static bool mayFollowValue(char byte) {
  return !byte || llvm::isSpace(byte) || StringRef(",:;]}>)").contains(byte);
}

/// The repair that closes \p string, which is a piece of \p text from an
/// opening quote on.
static Repair closeString(StringRef text, StringRef string) {
  std::string quote(1, string.front());
  auto [left, right] = quote == "'" ? std::pair("\u2018", "\u2019")
                                    : std::pair("\u201C", "\u201D");
  if (string.ends_with(right) && !string.contains(left))
    return {Repair::CurlyClosingQuote, text, string.take_back(curlyQuoteSize),
            quote};
  if (char other = quote == "'" ? '"' : '\'';
      string.back() == other && string.count(other) == 1 &&
      !string.drop_back().ends_with("\\"))
    return {Repair::OtherClosingQuote, text, string.take_back(), quote};
  // A Windows path may end in a backslash. Quoted words come in pairs.
  if (string.ends_with('\\' + quote) && string.count('\\' + quote) % 2)
    return {Repair::EscapedClosingQuote, text, string,
            doubleBackslashes(string.drop_back()) + quote};
  // A last backslash would escape the new quote.
  if ((string.size() - string.rtrim('\\').size()) % 2)
    quote.insert(0, "\\");
  return {Repair::MissingClosingQuote, text, string.take_back(0), quote,
          LostClosingQuote};
}

/// Joins the lines of the string that starts at \p opening, if the next quote
/// is on a later line and looks like a closing one.
static std::optional<Repair> joinLines(StringRef text, const char *opening) {
  // Right after a word, it is rather a closing quote itself.
  if (opening != text.begin() && isWordByte(opening[-1]))
    return std::nullopt;
  constexpr size_t longest = 4096;
  StringRef rest = textFrom(text, opening + 1).take_front(longest);
  const char *closing = findQuote(rest, *opening);
  StringRef body = textBefore(rest, closing);
  if (closing == rest.end() || !body.contains('\n') ||
      !mayFollowValue(closing[1]) || closing[1] == ':' ||
      body.rtrim().ends_with(":"))
    return std::nullopt;
  std::string joined;
  for (StringRef line : llvm::split(body, '\n')) {
    joined += line.rtrim('\r');
    // In other languages, a backslash continues the string on the next line.
    if (line.end() != body.end() && StringRef(joined).ends_with("\\"))
      joined.pop_back();
    else if (line.end() != body.end())
      joined += "\\n";
  }
  return Repair(Repair::LineBreakInString, text, body, joined);
}

/// Proposes a quote at each point of \p nearby where a string could start or
/// end. \p quotes are those of the whole line, and odd in number.
static void proposeLostQuote(StringRef text, StringRef nearby,
                             ArrayRef<const char *> quotes,
                             std::vector<Repair> &repairs) {
  for (const char *position = nearby.begin(); position <= nearby.end();
       ++position) {
    size_t passed = llvm::lower_bound(quotes, position) - quotes.begin();
    char before = position == text.begin() ? '\n' : position[-1];
    if (passed % 2) {
      if (mayFollowValue(*position) && !llvm::isSpace(before))
        repairs.push_back(closeString(
            text, textFrom(textBefore(text, position), quotes[passed - 1])));
    } else if (passed != quotes.size() && !llvm::isSpace(*position) &&
               (llvm::isSpace(before) ||
                StringRef(":,=[{(").contains(before))) {
      repairs.emplace_back(Repair::MissingOpeningQuote, text,
                           StringRef(position, 0), std::string(1, *quotes[0]),
                           LostOpeningQuote);
    }
  }
}

/// Proposes to drop one quote of `""a"` or `"a""`.
static void proposeDoubledQuote(StringRef text, StringRef nearby, char quote,
                                std::vector<Repair> &repairs) {
  for (size_t at = 1; at + 1 < nearby.size(); ++at)
    if (nearby[at] == quote && nearby[at + 1] == quote &&
        (isWordByte(nearby[at - 1]) || isWordByte(nearby.begin()[at + 2])))
      repairs.emplace_back(Repair::DoubledQuote, text, nearby.substr(at + 1, 1),
                           "");
}

/// Proposes to straighten all the curly quotes that end strings of \p line.
/// Two such strings leave the straight quotes even in number.
static void proposeCurlyQuotes(StringRef text, StringRef line,
                               std::vector<Repair> &repairs) {
  constexpr StringRef curly = "\u201D";
  StringRef replaced;
  std::string straightened;
  for (StringRef rest = line;
       (rest = textFrom(rest, findQuote(rest, '"'))).consume_front("\"");) {
    StringRef body = textBefore(rest, findQuote(rest, '"'));
    size_t end = body.find(curly);
    if (end == StringRef::npos || body.contains("\u201C")) {
      rest = rest.substr(body.size() + 1);
      continue;
    }
    StringRef quote = body.substr(end, curly.size());
    if (replaced.empty())
      replaced = quote.take_front(0);
    straightened.append(replaced.end(), quote.begin()) += '"';
    replaced = spanning(replaced, quote);
    rest = textFrom(rest, quote.end());
  }
  if (!replaced.empty())
    repairs.emplace_back(Repair::CurlyClosingQuote, text, replaced,
                         straightened);
}

/// Proposes to escape the quotes in `"say "hi" now"`, of which the second is
/// the last before \p position.
static void proposeEscapes(StringRef text, const char *position,
                           ArrayRef<const char *> quotes,
                           std::vector<Repair> &repairs) {
  size_t passed = llvm::lower_bound(quotes, position) - quotes.begin();
  if (!passed || passed % 2 || !isWordByte(quotes[passed - 1][1]))
    return;
  constexpr size_t maxQuotes = 40;
  quotes = quotes.drop_front(passed - 1).take_front(maxQuotes);
  std::string escaped;
  for (size_t i = 1; i < quotes.size(); ++i) {
    (escaped += '\\').append(quotes[i - 1], quotes[i]);
    if (i % 2 == 0 && mayFollowValue(quotes[i][1]))
      repairs.emplace_back(Repair::UnescapedQuotes, text,
                           StringRef(quotes[0], quotes[i] - quotes[0]), escaped,
                           LostBackslashes);
  }
}

void syntax::proposeSwap(StringRef text, const char *pair,
                         std::vector<Repair> &repairs) {
  const char *begin = pair, *end = pair + 2;
  while (begin != text.begin() && (isWordByte(begin[-1]) || begin[-1] == '-'))
    --begin;
  while (isWordByte(*end))
    ++end;
  std::string swapped(begin, end);
  std::swap(swapped[pair - begin], swapped[pair - begin + 1]);
  repairs.emplace_back(Repair::SwappedCharacters, text,
                       StringRef(begin, end - begin), swapped, Swap);
}

/// Proposes to move text into the strings of \p nearby, as for `"ab"c`, and
/// punctuation out of them, as for `"key:"`.
static void proposeQuoteSwaps(StringRef text, StringRef nearby,
                              ArrayRef<const char *> quotes,
                              std::vector<Repair> &repairs) {
  for (auto [index, quote] : llvm::enumerate(quotes))
    for (const char *neighbor : {quote - 1, quote + 1}) {
      if (neighbor < nearby.begin() || neighbor >= nearby.end())
        continue;
      bool isInside = (neighbor < quote) == index % 2;
      if (llvm::isPrint(*neighbor) && !StringRef(" \"'").contains(*neighbor) &&
          isInside == StringRef(":,;=[]{}").contains(*neighbor))
        proposeSwap(text, std::min(quote, neighbor), repairs);
    }
}

/// Whether the bytes at \p pair, which follow \p before, look as if they were
/// typed in the wrong order. Swapping others would make `[12 ]` of `[1 2]`, and
/// `worker:s` of `workers:`.
static bool looksSwapped(char before, const char *pair) {
  auto isValueByte = [](char byte) { return isWordByte(byte) || byte == '-'; };
  // These are `nam:e`, `[1]2` and `1[2]`.
  if ((StringRef(":{}]").contains(pair[0]) && isWordByte(pair[1])) ||
      (isValueByte(pair[0]) && pair[1] == '['))
    return true;
  // These are `laye r{`, `1-` and `-,1`.
  return (pair[0] == ' ' && isWordByte(before) && isWordByte(pair[1]) &&
          StringRef(":[{").contains(pair[2])) ||
         (llvm::isDigit(pair[0]) && pair[1] == '-' &&
          !llvm::isDigit(pair[2])) ||
         (before == '-' && pair[0] == ',' && llvm::isDigit(pair[1]));
}

static void proposeOnLine(StringRef text, const char *position,
                          std::vector<Repair> &repairs) {
  StringRef line = spanning(lastLine(textBefore(text, position)),
                            firstLine(textFrom(text, position)));
  auto within = [&](size_t reach) {
    size_t offset = position - line.begin();
    return line.slice(offset - std::min(offset, reach), offset + reach);
  };
  proposeCurlyQuotes(text, line, repairs);
  for (char quote : {'"', '\''}) {
    SmallVector<const char *> quotes = findQuotes(line, quote);
    proposeEscapes(text, position, quotes, repairs);
    proposeQuoteSwaps(text, within(48), quotes, repairs);
    if (quotes.size() % 2 == 0)
      continue;
    StringRef nearby = within(200);
    proposeDoubledQuote(text, nearby, quote, repairs);
    proposeLostQuote(text, nearby, quotes, repairs);
    // A long string most likely ends with its line.
    proposeLostQuote(text, textFrom(line, nearby.end()).take_back(8), quotes,
                     repairs);
    if (std::optional<Repair> joined = joinLines(text, quotes.back()))
      repairs.push_back(*joined);
  }
  StringRef nearby = within(48);
  for (size_t at = 1; at + 1 < nearby.size(); ++at)
    if (looksSwapped(nearby[at - 1], nearby.begin() + at))
      proposeSwap(text, nearby.begin() + at, repairs);
}

void syntax::proposeTypoRepairs(StringRef text, const char *position,
                                std::vector<Repair> &repairs) {
  proposeOnLine(text, position, repairs);
  // The parser may notice only at the first token of the next line.
  StringRef before = textBefore(text, position);
  if (before.rtrim() != before.rtrim(" \t"))
    proposeOnLine(text, before.rtrim().end(), repairs);
}

void syntax::reportTypoRepair(const Repair &repair,
                              const ErrorReporter &errors) {
  StringRef piece =
      errors.buffer.text().substr(repair.edit.offset, repair.edit.size);
  Replacement fix = errors.replace(piece, repair.edit.replacement);
  auto report = [&](StringRef marked, StringRef message) {
    errors.report(marked, "{}", message).suggestFix(fix);
  };
  switch (repair.kind) {
  case Repair::MissingOpeningQuote:
    return report(piece, "the string has no opening quote");
  case Repair::MissingClosingQuote:
    return report(piece, "the string has no closing quote");
  case Repair::OtherClosingQuote:
    return report(piece, "a string ends with the kind of quote that starts it");
  case Repair::DoubledQuote:
    return report(piece, "there is one quote too many");
  case Repair::EscapedClosingQuote:
    return report(piece, "the string has no closing quote, since a backslash "
                         "escapes it; double each backslash, or use '/'");
  case Repair::UnescapedQuotes:
    return report(piece.take_front(),
                  "this quote ends the string; a quote inside a string needs "
                  "a backslash");
  case Repair::LineBreakInString:
    return report({piece.begin() - 1, 1},
                  "a string cannot span lines; write a line break as '\\n'");
  case Repair::SwappedCharacters:
    return report(piece,
                  formatText("two characters are swapped; did you mean '{}'?",
                             repair.edit.replacement));
  case Repair::CurlyClosingQuote:
    errors
        .reportRecurring(piece.take_front(curlyQuoteSize),
                         "a curly quote does not close a string; use a "
                         "straight one")
        .fix(fix);
    return;
  default:
    llvm_unreachable("not a typo");
  }
}

void ErrorReporter::reportUnclosedString(Token token) const {
  StringRef text = buffer.text();
  if (token.end() != text.end() && *token.end() == '\0') {
    report({token.end(), 1},
           "a string cannot hold a NUL byte; write it as '\\u0000'")
        .suggestFix("\\u0000");
    return;
  }
  Repair closed = closeString(text, token.text().rtrim(" \t\r,;]}"));
  std::optional<Repair> joined;
  if (closed.kind == Repair::MissingClosingQuote)
    joined = joinLines(text, token.begin);
  reportTypoRepair(joined.value_or(closed), *this);
}
