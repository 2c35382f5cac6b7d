//===- SyntaxError.cpp - Putting a syntax error into words ----------------===//
#include "cfgc/Syntax/SyntaxError.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;

/// What an editor or a web page put in, and the eye cannot tell.
static StringRef nameOf(char32_t codePoint) {
  switch (codePoint) {
  case 0:
    return "a NUL byte";
  case 0x1A:
    return "the Ctrl-Z that ends a DOS file";
  case 0x1B:
    return "the start of a terminal colour code";
  case 0xA0:
  case 0x202F:
    return "a no-break space";
  case 0x200B:
  case 0x2060:
    return "a zero-width space";
  case 0xFEFF:
    return "a byte order mark";
  case 0x2013:
  case 0x2014:
  case 0x2212:
    return "a dash, not a '-'";
  case 0x2018:
  case 0x2019:
  case 0x201C:
  case 0x201D:
    return "a curly quote";
  case 0x3000:
    return "a full-width space";
  default:
    return codePoint >= 0xFF01 && codePoint <= 0xFF5E ? "a full-width character"
                                                      : "";
  }
}

std::string syntax::describeToken(Token token) {
  if (token.isEnd())
    return "the end of the file";
  StringRef text = token.text();
  if (llvm::isPrint(text[0])) {
    constexpr size_t longest = 40;
    StringRef shown = text.take_front(longest);
    StringRef quote = text[0] == '"' || text[0] == '\'' ? "" : "'";
    return formatText("{0}{1}{2}{0}", quote, shown, shown == text ? "" : "...");
  }
  std::optional<char32_t> codePoint = takeCodePoint(text);
  if (!codePoint)
    return formatText("the byte 0x{:02X} (not UTF-8)", uint8_t(*token.begin));
  std::string description = formatText("U+{:04X}", uint32_t(*codePoint));
  if (StringRef name = nameOf(*codePoint); !name.empty())
    description += formatText(" ({})", name);
  return description;
}

std::string syntax::describeLiterals(TokenSet expected,
                                     const GrammarInfo &grammar) {
  std::vector<std::string> words;
  for (auto [kind, literal] : llvm::enumerate(grammar.literals))
    if (expected.contains(kind) && !literal.empty())
      words.push_back(literal.str());
  if (expected.contains(0))
    words.emplace_back("the end of the input");
  return joinWords(words);
}

DiagnosticBuilder syntax::reportExpected(StringRef what,
                                         const SyntaxError &error,
                                         const SourceBuffer &buffer,
                                         DiagnosticEngine &diags) {
  SourceRange range = buffer.rangeOf(error.found.text());
  if (error.isTooDeep)
    return diags.report(range, rule::Limit, "brackets nest more than {} deep",
                        limits::bracketDepth);
  if (error.previous.size &&
      (error.found.isEnd() || areOnDifferentLines(error.previous, error.found)))
    range = buffer.locOf(error.previous.end());
  return diags.report(range, rule::Syntax, "expected {}, found {}", what,
                      error.found.isEnd() && buffer.name() == commandLineName
                          ? "the end of the argument"
                          : describeToken(error.found));
}

void syntax::reportPlaceholder(StringRef placeholder,
                               const SourceBuffer &buffer,
                               DiagnosticEngine &diags) {
  diags.report(
      buffer.rangeOf(placeholder), rule::UnfilledPlaceholder,
      "the placeholder '{}' has no value; give it one with -D {}=VALUE",
      placeholder, placeholder.drop_front(2).drop_back());
}

void syntax::reportTooDeep(SourceRange range, DiagnosticEngine &diags) {
  diags.report(range, rule::Limit, "messages nest more than {} deep",
               limits::messageDepth);
}
