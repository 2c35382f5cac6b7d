//===- SyntaxError.cpp - Putting a syntax error into words ----------------===//
#include "cfgc/Syntax/SyntaxError.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;

Confusable syntax::findConfusable(StringRef text) {
  static constexpr struct {
    std::u32string_view characters;
    StringRef name;
    const char *ascii;
  } table[] = {{{U"\0", 1}, "a NUL byte", nullptr},
               {U"\x1A", "the Ctrl-Z that ends a DOS file", ""},
               {U"\x1B", "the start of a terminal colour code", nullptr},
               {U"\u00A0\u202F", "a no-break space", " "},
               {U"\u200B\u2060", "a zero-width space", ""},
               {U"\uFEFF", "a byte order mark", ""},
               {U"\u2013\u2014\u2212", "a dash, not a '-'", "-"},
               {U"\u2018\u2019\u201C\u201D", "a curly quote", nullptr},
               {U"\u3000", "a full-width space", " "}};
  char32_t character = takeCodePoint(text).value_or(U'\uFFFD');
  for (auto [characters, name, ascii] : table)
    if (llvm::is_contained(characters, character))
      return {name, ascii ? std::optional<std::string>(ascii) : std::nullopt};
  if (character >= 0xFF01 && character <= 0xFF5E)
    return {"a full-width character",
            std::string(1, char(character - 0xFF01 + '!'))};
  // The typographic spaces are followed by the joiners and direction marks.
  if (character == '\v' || character == '\f' ||
      (character >= 0x2000 && character <= 0x200F))
    return {"", character <= 0x200A ? " " : ""};
  return {};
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
  if (StringRef name = findConfusable(token.text()).name; !name.empty())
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
