//===- JsonParser.cpp - Building the AST of a JSON file -------------------===//
//
// The builder turns the parser's tokens into Nodes, and passes them to the sink
// in batches. A key and its value make one node: for `{"a": [1]}` the nodes are
// Message, List named `a`, Decimal, End and End.
//
// The grammar lets a comma be missing or come last, so that a bad member can be
// skipped as a whole. The builder checks the commas, from its JsonPosition.
//
//===----------------------------------------------------------------------===//
#include "JsonErrors.h"
#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/Json.h"
#include "cfgc/Syntax/Repair.h"

using namespace cfgc;
using namespace cfgc::syntax;

namespace {
class JsonBuilder : public BuilderBase<JsonGrammar> {
public:
  JsonBuilder(const SourceBuffer &buffer, NodeSink &sink, ParseContext context,
              ErrorLog &log)
      : buffer(buffer), context(context), errors(buffer, context.diags),
        log(log), queue(sink) {}

  /// Parses \p text, which runs to the end of the buffer.
  void build(StringRef text) {
    parse<JsonGrammar>(text, Rule::Document, *this, context.parser);
    queue.flush();
  }

  void token(Rule rule, Token token) {
    if (rule == Rule::Key) {
      position.key = token;
      return;
    }
    if (rule == Rule::Scalar)
      addScalar(token);
    else if (token.kind == Tok::LeftBrace)
      open(NodeKind::Message, token);
    else if (token.kind == Tok::LeftBracket)
      open(NodeKind::List, token);
    else if (token.kind == Tok::RightBrace || token.kind == Tok::RightBracket)
      return closeAt(token);
    else if (rule == Rule::Member && token.kind != Tok::Comma)
      acceptKey(token);
    position.last = token;
  }

  void exit(Rule rule) {
    if ((rule == Rule::Member || rule == Rule::Element) &&
        depth == discardingDepth) [[unlikely]]
      discardingDepth = never;
  }

  void hidden(Token token) {
    if (!isSkipping)
      errors.reportToken(token);
  }

  void error(Rule rule, const SyntaxError &error);
  void abandon(Rule rule);
  bool canResume(Rule rule, Token previous, Token next);
  void skipped(StringRef text) { log.addSkipped(text); }

private:
  static constexpr unsigned never = ~0U;

  Node &append(NodeKind kind, Token token) {
    if (token.begin > nextRelease) [[unlikely]]
      releaseUpTo(token.begin);
    Node &node = discardingDepth == never ? queue.append() : discarded;
    SourceRange range = buffer.rangeOf(token.text());
    node = {.nameData = name.data(),
            .nameSize = uint32_t(name.size()),
            .nameRange = name.data() ? nameRange : SourceRange(range.begin),
            .valueRange = range,
            .kind = kind};
    name = {};
    return node;
  }

  void checkSeparated() {
    if (position.isAfterValue()) [[unlikely]] {
      log.add(position.last.end());
      errors.reportMissingComma(position.last);
    }
  }

  /// Only its colon shows that a key is one, so its mistakes are reported here.
  void acceptKey(Token colon) {
    checkSeparated();
    Token key = std::exchange(position.key, {});
    nameRange = buffer.rangeOf(key.text());
    if (key.kind == Tok::AsciiString) [[likely]]
      name = {key.begin + 1, key.size - 2};
    else
      decodeKey(key);
    if (colon.kind == Tok::Equals) [[unlikely]]
      errors.reportToken(colon);
  }

  void addScalar(Token token) {
    checkSeparated();
    Node &node = append(NodeKind::String, token);
    StringRef text = token.text();
    if (token.kind == Tok::AsciiString) {
      node.flags = Node::Verbatim;
      text = {token.begin + 1, token.size - 2};
    } else if (token.kind == Tok::Integer || token.kind == Tok::Float) {
      bool isNegative = *token.begin == '-';
      node.kind =
          token.kind == Tok::Integer ? NodeKind::Decimal : NodeKind::Float;
      node.flags = isNegative ? Node::Negative : 0;
      text = {token.begin + isNegative, token.size - isNegative};
    } else if (token.kind == Tok::True || token.kind == Tok::False) {
      node.kind = NodeKind::Word;
    } else if (token.kind == Tok::Null) {
      node.kind = NodeKind::Null;
    } else if (std::optional<StringRef> decoded = decode(token)) {
      text = *decoded;
    } else {
      node.kind = NodeKind::Error;
    }
    node.textData = text.data();
    node.textSize = text.size();
  }

  void open(NodeKind kind, Token token) {
    checkSeparated();
    if (kind == NodeKind::Message && objectDepth++ == limits::messageDepth + 1)
        [[unlikely]]
      refuseTooDeep(token);
    append(kind, token);
    outerOpeners[depth++] = std::exchange(position.opener, token.begin);
  }

  void close(Token token) {
    append(NodeKind::End, token).flags =
        std::exchange(hasLostMember[depth], false) ? Node::HasError : 0;
    objectDepth -= *position.opener == '{';
    position.opener = outerOpeners[--depth];
  }

  void closeAt(Token closer) {
    close(closer);
    isSkipping = false;
    if (position.last.kind == Tok::Comma) [[unlikely]] {
      log.add(position.last.begin);
      errors.reportTrailingComma(position.last, *closer.begin);
    }
    position.last = closer;
  }

  /// Lets the pages of a mapped file go, once the sink has read them.
  LLVM_ATTRIBUTE_NOINLINE void releaseUpTo(const char *byte) {
    if (discardingDepth != never)
      return;
    queue.flush();
    nextRelease = buffer.releaseUpTo(byte);
  }

  std::optional<StringRef> decode(Token token);
  void decodeKey(Token key);
  void refuseTooDeep(Token opener);
  void discardValue();
  bool isCutOff(const SyntaxError &error) const;
  void markFailedValue(const SyntaxError &error);

  const SourceBuffer &buffer;
  ParseContext context;
  JsonErrorReporter errors;
  ErrorLog &log;

  const char *nextRelease = buffer.releaseUpTo(buffer.text().begin());
  JsonPosition position;
  StringRef name; ///< The key of the value to come.
  SourceRange nameRange;
  unsigned depth = 0;
  unsigned objectDepth = 0;
  const char *outerOpeners[limits::bracketDepth];
  bool hasLostMember[limits::bracketDepth + 1] = {}; ///< Indexed by depth.

  NodeQueue queue;
  Node discarded; ///< Stands in for the nodes of a value that is discarded.
  unsigned discardingDepth = never;

  TokenKind failedAt = Tok::Eof; ///< What the last error found.
  bool isSkipping = false;       ///< Set from an error to the next good token.
  bool lacksOpener = false; ///< Whether the failed rule never got its bracket.
};
} // namespace

/// The text of a string, or of a mistake that stands for one.
std::optional<StringRef> JsonBuilder::decode(Token token) {
  if (token.kind == Tok::String)
    return decodeJsonString(token.text().drop_front().drop_back(), errors,
                            context.arena);
  if (token.kind == Tok::BareWord)
    log.add(token.begin);
  errors.reportToken(token);
  if (token.kind == Tok::Placeholder)
    return std::nullopt;
  return token.kind == Tok::BareWord ? token.text()
                                     : stripMisplacedQuotes(token.text());
}

void JsonBuilder::decodeKey(Token key) {
  if (std::optional<StringRef> text = decode(key)) {
    name = *text;
  } else {
    hasLostMember[depth] = true;
    discardValue();
  }
}

/// Keeps the rest of this member or element from the sink.
void JsonBuilder::discardValue() {
  discardingDepth = std::min(discardingDepth, depth);
}

void JsonBuilder::refuseTooDeep(Token opener) {
  reportTooDeep(buffer.rangeOf(opener.text()), context.diags);
  append(NodeKind::Error, opener);
  discardValue();
}

/// One open bracket at the end may have been forgotten anywhere, and so may
/// several if the file still ends with a closer in column 1. Otherwise, the
/// end of the file is lost.
bool JsonBuilder::isCutOff(const SyntaxError &error) const {
  if (Token string = error.found; string.kind == Tok::UnclosedString)
    return depth && string.end() == buffer.text().end() &&
           string.text().find_first_of("]}") == StringRef::npos;
  const char *last = error.previous.begin;
  bool endsNormally = JsonGrammar::closers.contains(error.previous.kind) &&
                      (last[-1] == '\n' || last[-1] == '\r');
  return error.found.isEnd() && depth > 1 && !endsNormally;
}

/// Tells Sema of a value that was meant to be here, so that the field is not
/// also reported as missing.
void JsonBuilder::markFailedValue(const SyntaxError &error) {
  if (!depth && position.isAfterValue()) {
    if (queue.last().kind != NodeKind::End)
      queue.last().kind = NodeKind::Error;
    return;
  }
  if (position.key.kind == Tok::AsciiString && !position.isAfterValue()) {
    name = position.key.text().drop_front().drop_back();
    nameRange = buffer.rangeOf(position.key.text());
  }
  if (name.data())
    append(NodeKind::Error, error.found);
  else
    hasLostMember[depth] = true;
}

void JsonBuilder::error(Rule, const SyntaxError &error) {
  failedAt = error.found.kind;
  lacksOpener = error.isTooDeep;
  // After another error, recovery may be what has lost the last closers.
  log.isBeyondRepair |= error.isTooDeep || (isCutOff(error) && !log.count);
  log.add(error.found.begin);
  // At the top level the parse ends here. Count the rest as errors, so that the
  // search for repairs does not favour an edit that ends the value early.
  if (!depth)
    log.count += std::count(error.found.begin, buffer.text().end(), ',');
  if (error.isTooDeep) {
    if (objectDepth <= limits::messageDepth + 1)
      reportExpected("", error, buffer, context.diags);
  } else if (isCutOff(error)) {
    errors.reportCutOff(position.opener);
  } else {
    errors.reportError(error, position);
  }
  markFailedValue(error);
  position.last = position.key = {};
  isSkipping = true;
}

void JsonBuilder::abandon(Rule rule) {
  if ((rule == Rule::Object || rule == Rule::Array) &&
      !std::exchange(lacksOpener, false)) {
    hasLostMember[depth] = true;
    close({position.opener, 1});
  }
  exit(rule);
}

bool JsonBuilder::canResume(Rule rule, Token previous, Token next) {
  constexpr TokenSet keys{Tok::AsciiString, Tok::String, Tok::MisquotedString};
  bool isAfterComma = previous.kind == Tok::Comma;
  bool starts = keys.contains(next.kind);
  // The parser would take an error right where it resumes for a cascading one.
  if (rule == Rule::Element && isAfterComma &&
      badJsonValues.contains(next.kind) && badJsonValues.contains(failedAt))
    errors.reportBadValue(next);
  if (rule == Rule::Element)
    starts |= jsonValues.contains(next.kind) || next.kind == Tok::Placeholder;
  else
    starts |= next.kind == Tok::BareWord &&
              StringRef(next.end(), 2).ltrim('"').starts_with(":");
  isSkipping = !starts || previous.kind == Tok::Colon ||
               !(isAfterComma || areOnDifferentLines(previous, next));
  return !isSkipping;
}

/// Refuses, with one error, text that does not even start as JSON does.
static bool checkStart(StringRef text, const SourceBuffer &buffer,
                       DiagnosticEngine &diags) {
  Token first = lexSignificant<JsonGrammar>(text.begin(), text.end());
  if (jsonValues.contains(first.kind) || first.kind == Tok::Placeholder)
    return true;
  if (first.isEnd())
    diags.report(buffer.locOf(text.begin()), rule::Syntax,
                 "the file holds no JSON value; an empty config is '{{}}'");
  else if (!reportMergeConflict(buffer, diags) &&
           !reportTemplate(buffer, JsonGrammar::info(), diags))
    reportExpected("'{' or another JSON value", {{}, first}, buffer, diags);
  return false;
}

void syntax::scanJsonStrings(StringRef text,
                             function_ref<void(StringRef)> onString) {
  scanStrings<JsonGrammar>(text, onString);
}

static void checkJson(const SourceBuffer &buffer, ParseContext context,
                      ErrorLog &log) {
  NodeDiscarder discarder;
  JsonBuilder(buffer, discarder, context, log).build(buffer.text());
}

void syntax::parseJson(SourceBuffer &buffer, NodeSink &sink,
                       ParseContext context) {
  std::optional<StringRef> text = checkEncoding(buffer, context.diags);
  if (!text || !checkStart(*text, buffer, context.diags))
    return;
  parseWithRepairs(
      buffer, *text, {JsonGrammar::info(), Tok::UnclosedString, checkJson},
      context,
      [&](const SourceBuffer &version, StringRef text, ErrorLog &log) {
        JsonBuilder(version, sink, context, log).build(text);
      },
      [&] { sink.restart(); });
}
