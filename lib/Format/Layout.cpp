//===- Layout.cpp - The rules of the standard layout ----------------------===//
//
// The generated parser hands the printer each token with the rule that matched
// it. The printer first deals with the gap before the token, which holds the
// comments and blank lines, and then writes the token. So no tree is built.
//
// Between `# txtpbfmt: off` and `on` the printer goes on as usual, to keep
// track of the brackets. At the end of that region it replaces what it has
// written with the source's text.
//
//===----------------------------------------------------------------------===//
#include "Layout.h"
#include "Comments.h"
#include "LineBreaks.h"
#include "LineWriter.h"
#include "TextProtoGrammar.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::format;
using syntax::TextProtoGrammar;
using syntax::Token;

namespace {
class Printer : public syntax::BuilderBase<TextProtoGrammar> {
public:
  /// \p text has no byte order mark.
  Printer(StringRef text, LineWriter &out)
      : text(text), out(out), lineBreaks(text) {}

  CFGC_INLINE_RULE void token(Rule rule, Token token);
  void hidden(Token token) { refuse(token); }
  void error(Rule rule, const syntax::SyntaxError &error);
  bool canResume(Rule, Token, Token) const { return true; }

  /// The first token that has no place in the layout.
  std::optional<Token> refused;

private:
  /// The file, a message or a list.
  struct Scope {
    bool isBroken = true; ///< Whether each item starts a line.
    bool isList = false;
    bool hasItems = false;
    /// In a list, the first element decides. Only such a scope has blank lines,
    /// and on one line, spaces inside its brackets.
    bool hasStructuredItems = !isList;
    char opener = 0; ///< As the source has it.
    bool isOpenerCopied = false;
    size_t openerOffset = 0; ///< In the output.
  };

  /// What was printed last.
  enum class Place : uint8_t { Opener, Name, Sign, Value };

  void startItem(Token token, bool isStructured);
  void addToName(Token token);
  void startScalar(Token token);
  void addAtom(Token token);
  void addString(Token token);
  void addAdjacentString(Token token);
  void addComma(Token token);
  void open(Token token);
  void close(Token token);
  void finish(Token end);
  void endValue();

  StringRef takeGap(Token token);
  void printGap(Token token, bool isWithinItem = false);
  void printComment(StringRef comment, bool startedLine, size_t depth);
  void hoistGap(Token token);
  void printHoisted();
  void startLine(size_t depth);
  void endRegion(const char *end);
  void refuse(Token token) { refused = refused.value_or(token); }

  size_t depth() const { return outer.size(); }
  /// That of a scalar below its name, or of an element.
  size_t valueDepth() const { return depth() + !scope.isList; }

  StringRef text;
  LineWriter &out;
  LineBreaks lineBreaks;
  Scope scope;
  SmallVector<Scope> outer;

  const char *gapBegin = text.begin();
  Place place = Place::Opener;
  bool needsBlankLine = false;
  bool lineHasComment = false;
  /// Whether the last name touches the value before it.
  bool isNameAttached = false;
  /// Where a comma would follow the last value, unless that was copied.
  std::optional<size_t> valueEnd;
  /// The comments within the current line's name or number.
  SmallVector<StringRef> hoisted;

  /// Where the text to copy begins, in the source and in the output.
  struct Region {
    const char *source;
    size_t offset;
  };
  std::optional<Region> region;
};
} // namespace

//===- Comments and blank lines -------------------------------------------===//

inline StringRef Printer::takeGap(Token token) {
  return syntax::spanning({std::exchange(gapBegin, token.end()), 0},
                          {token.begin, 0});
}

inline void Printer::startLine(size_t depth) {
  if (std::exchange(needsBlankLine, false) && out.hasLines())
    out.endLine();
  out.startLine(depth);
  lineHasComment = false;
}

/// Prints the comments before \p token, and notes a blank line after them.
inline void Printer::printGap(Token token, bool isWithinItem) {
  StringRef gap = takeGap(token);
  unsigned breaks = gap.begin() == text.begin();
  for (const char *next = gap.begin(); next != gap.end(); ++next) {
    if (*next == '\n') {
      needsBlankLine |=
          ++breaks == 2 && scope.hasStructuredItems && !isWithinItem;
    } else if (*next == '#') [[unlikely]] {
      StringRef comment = TextProtoGrammar::lex<true>(next, text.end()).text();
      printComment(comment, std::exchange(breaks, 0),
                   isWithinItem ? valueDepth() : depth());
      next = comment.end() - 1;
    }
  }
}

void Printer::printComment(StringRef comment, bool startedLine, size_t depth) {
  if (!startedLine && !lineHasComment && !needsBlankLine &&
      (place == Place::Value || isTiedToItsLine(comment)))
    out.write("  ");
  else
    startLine(depth);

  StringRef directive = directiveOf(comment);
  if (directive == "off" && !region) {
    StringRef before = text.take_front(comment.begin() - text.begin());
    region = startedLine ? Region{text.begin() + (before.rfind('\n') + 1),
                                  out.lineStartOffset()}
                         : Region{comment.begin(), out.size()};
  }
  out.write(comment);
  lineHasComment = true;
  if (directive == "on" && region)
    endRegion(comment.end());
}

void Printer::endRegion(const char *end) {
  out.truncate(region->offset);
  out.write({region->source, size_t(end - region->source)});
  region.reset();
}

/// Keeps the comments before \p token for the lines above the current one.
inline void Printer::hoistGap(Token token) {
  if (StringRef gap = takeGap(token); gap.size() > 1)
    forEachComment(gap, [&](StringRef comment) { hoisted.push_back(comment); });
}

inline void Printer::printHoisted() {
  if (hoisted.empty()) [[likely]]
    return;
  out.insertAbove(hoisted);
  hoisted.clear();
}

//===- Names and scalars --------------------------------------------------===//

/// Makes room for the field or element that \p token begins.
inline void Printer::startItem(Token token, bool isStructured) {
  printGap(token);
  bool isFirst = !std::exchange(scope.hasItems, true);
  if (isFirst)
    scope.hasStructuredItems = isStructured;
  if (scope.isBroken)
    startLine(depth());
  else if (!isFirst || isStructured)
    out.write(' ');
}

/// Takes a placeholder, a type URL or one token of a name in brackets.
void Printer::addToName(Token token) {
  if (token.kind == Tok::Placeholder || *token.begin == '[') {
    isNameAttached = place == Place::Value && token.begin == gapBegin;
    startItem(token, /*isStructured=*/true);
    place = Place::Name;
  } else {
    hoistGap(token);
  }
  // A URL is one token, even with whitespace and comments in it.
  forEachComment(token.text(),
                 [&](StringRef comment) { hoisted.push_back(comment); });
  for (StringRef line : llvm::split(token.text(), '\n'))
    for (char byte : line.split('#').first)
      if (!llvm::isSpace(byte))
        out.write(byte);
}

inline void Printer::startScalar(Token token) {
  if (scope.isList)
    return startItem(token, /*isStructured=*/false);
  printHoisted();
  printGap(token, /*isWithinItem=*/true);
  if (lineHasComment || ((*token.begin == '"' || *token.begin == '\'') &&
                         isContinued(token, text)))
    startLine(valueDepth());
  else
    out.write(' ');
}

inline void Printer::endValue() {
  place = Place::Value;
  valueEnd = region ? std::nullopt : std::optional(out.size());
}

inline void Printer::addAtom(Token token) {
  if (place == Place::Sign) [[unlikely]] {
    hoistGap(token);
    printHoisted();
  } else {
    startScalar(token);
  }
  out.write(token.text());
  endValue();
}

inline void Printer::addString(Token token) {
  if (*token.begin == '"') [[likely]] {
    out.write(token.text());
    return endValue();
  }
  out.write('"');
  bool isEscaped = false;
  for (char byte : token.text().drop_front().drop_back()) {
    if (byte == '"' && !isEscaped)
      out.write('\\');
    out.write(byte);
    isEscaped = byte == '\\' && !isEscaped;
  }
  out.write('"');
  endValue();
}

void Printer::addAdjacentString(Token token) {
  printGap(token, /*isWithinItem=*/true);
  startLine(valueDepth());
  addString(token);
}

//===- Messages and lists -------------------------------------------------===//

inline void Printer::addComma(Token token) {
  // A region may begin or end in the gap, and a comma in it is copied.
  printGap(token);
  if (region)
    return;
  if (valueEnd)
    return out.insert(*valueEnd, ',');
  startLine(depth());
  out.write(',');
}

void Printer::open(Token token) {
  if (scope.isList) {
    startItem(token, /*isStructured=*/true);
  } else {
    hoistGap(token);
    printHoisted();
    out.write(' ');
  }
  outer.push_back(scope);
  scope = {.isBroken = scope.isBroken && lineBreaks.isBroken(token),
           .isList = token.kind == Tok::LBracket,
           .opener = *token.begin,
           .isOpenerCopied = region.has_value(),
           .openerOffset = out.size()};
  out.write(scope.isList ? '[' : '{');
  place = Place::Opener;
}

void Printer::close(Token token) {
  printGap(token);
  if (scope.isBroken)
    startLine(depth() - 1);
  else if (scope.hasItems && scope.hasStructuredItems)
    out.write(' ');
  // Where one of `<` and `>` is copied, the other has to stay too.
  if (region && !scope.isOpenerCopied)
    out.replace(scope.openerOffset, scope.opener);
  out.write(scope.isList || scope.isOpenerCopied ? *token.begin : '}');
  scope = outer.pop_back_val();
  endValue();
}

void Printer::finish(Token end) {
  printGap(end);
  if (region) {
    endRegion(text.end());
    if (!text.ends_with("\n"))
      out.endLine();
  } else if (out.hasLines()) {
    startLine(0);
  }
}

//===- The parser's calls -------------------------------------------------===//

inline void Printer::token(Rule rule, Token token) {
  if (refused) [[unlikely]]
    return;
  switch (rule) {
  case Rule::File:
    return finish(token);
  case Rule::Name:
    startItem(token, /*isStructured=*/true);
    place = Place::Name;
    return out.write(token.text());
  case Rule::BracketedName:
    return addToName(token);
  case Rule::Field:
    if (token.kind != Tok::Colon)
      return printGap(token);
    hoistGap(token);
    return out.write(':');
  case Rule::Negated:
    startScalar(token);
    place = Place::Sign;
    return out.write('-');
  case Rule::Atom:
  case Rule::NegatedAtom:
  case Rule::Placeholder:
    return addAtom(token);
  case Rule::Strings:
  case Rule::OtherString:
    startScalar(token);
    return addString(token);
  case Rule::AdjacentString:
    return addAdjacentString(token);
  case Rule::NextElement:
    return addComma(token);
  case Rule::Message:
  case Rule::List:
    return TextProtoGrammar::openers.contains(token.kind) ? open(token)
                                                          : close(token);
  default:
    return refuse(token);
  }
}

/// The compiler's parser has reported every error but those at placeholders.
/// One that ends its line or message stands for fields, and is laid out as one.
void Printer::error(Rule rule, const syntax::SyntaxError &error) {
  if (rule == Rule::Field && error.previous.kind == Tok::Placeholder &&
      place == Place::Name && !isNameAttached &&
      (error.found.isEnd() ||
       TextProtoGrammar::closers.contains(error.found.kind) ||
       syntax::areOnDifferentLines(error.previous, error.found)))
    return endValue();
  refuse(error.previous.kind == Tok::Placeholder ? error.previous
                                                 : error.found);
}

SourceBuffer *format::layOut(SourceBuffer &buffer, DiagnosticEngine &diags) {
  StringRef text = buffer.text();
  StringRef mark = text.consume_front(byteOrderMark) ? byteOrderMark : "";
  LineWriter out(mark, text.split('\n').first.ends_with("\r") ? "\r\n" : "\n",
                 2 * text.size());
  Printer printer(text, out);
  syntax::parse<TextProtoGrammar>(text, TextProtoGrammar::Rule::File, printer,
                                  syntax::ParserKind::Fast);
  if (printer.refused) {
    diags.report(buffer.rangeOf(printer.refused->text()), rule::Syntax,
                 "the file cannot be formatted, because {}",
                 printer.refused->kind == TextProtoGrammar::Tok::LoneCr
                     ? "a line ends in a lone CR"
                     : "a placeholder here is not one name, one value or a "
                       "line by itself");
    return nullptr;
  }
  if (out.isTooLarge()) {
    diags.report(PresumedLoc{buffer.name().str()}, rule::Limit,
                 "the formatted file would be larger than {} GiB",
                 limits::inputBytes >> 30);
    return nullptr;
  }
  return out.text() == buffer.text()
             ? &buffer
             : &diags.sources().addText(buffer.name(), out.text());
}
