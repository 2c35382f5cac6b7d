//===- Templates.cpp - Recognizing a template that was not rendered -------===//
#include "Lines.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Syntax/Encoding.h"

using namespace cfgc;
using namespace cfgc::syntax;

/// The next `{{`, `{%` or `{#` in \p text, which is padded, or its end. Every
/// op-tester file is searched, and this saves 4% over stopping at each `{`.
static const char *findTagStart(StringRef text) {
  constexpr ByteRange brace{'{', '{'}, percent{'%', '%'}, hash{'#', '#'};
  for (const char *block = text.begin(); block < text.end(); block += 16)
    if (unsigned starts = matchBytes<brace>(block) &
                          matchBytes<brace, percent, hash>(block + 1))
      return block + std::countr_zero(starts);
  return text.end();
}

/// The tag of Go's or Jinja's templates that starts \p rest, or as much of it
/// as is on its line. It is empty if the braces may be a config's own.
static StringRef takeTag(StringRef rest) {
  constexpr size_t longestTag = 400;
  if (rest.starts_with("{{{"))
    return "";
  StringRef line = firstLine(rest.take_front(longestTag));
  size_t end = line.find(line[1] == '{'   ? "}}"
                         : line[1] == '%' ? "%}"
                                          : "#}",
                         2);
  if (end == StringRef::npos)
    return line[1] == '%' || line.starts_with("{{- ") ? line : "";
  StringRef tag = line.take_front(end + 2);
  if (line[1] != '{')
    return tag;

  // Doubled braces around a field, or nested lists of numbers, are not a tag.
  StringRef inside = line.slice(2, end).ltrim("- \t");
  StringRef afterName = inside.ltrim('"').drop_while(isWordByte).ltrim("\" \t");
  if (inside.empty() || llvm::isDigit(inside[0]) ||
      afterName.starts_with(":") || afterName.starts_with("{"))
    return "";
  return tag;
}

static bool isStringOrComment(StringRef token) {
  return token.starts_with("\"") || token.starts_with("'") ||
         token.starts_with("\xE2\x80") || token.starts_with("#") ||
         token.starts_with("//") || token.starts_with("/*");
}

bool syntax::reportTemplate(const SourceBuffer &buffer,
                            const GrammarInfo &grammar,
                            DiagnosticEngine &diags) {
  StringRef text = buffer.text();
  Token token{text.begin()};
  for (const char *brace = findTagStart(text); brace != text.end();
       brace = findTagStart(textFrom(text, brace + 1))) {
    StringRef tag = takeTag(textFrom(text, brace));
    if (tag.empty())
      continue;
    while (token.end() <= brace)
      token = grammar.lex(token.end(), text.end());
    // A lost quote may have turned a string inside out.
    constexpr size_t reach = 400;
    StringRef line =
        spanning(lastLine(textBefore(text, brace).take_back(reach)),
                 firstLine(textFrom(text, brace).take_front(reach)));
    if (isStringOrComment(token.text()) ||
        (line.count('"') - line.count("\\\"")) % 2)
      continue;
    diags.report(buffer.rangeOf(tag), rule::Syntax,
                 "the file is a template, as for Helm or Jinja; render it "
                 "first, and check the result");
    return true;
  }
  return false;
}
