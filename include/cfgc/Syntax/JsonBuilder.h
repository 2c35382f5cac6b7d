//===- JsonBuilder.h - Building the AST of a JSON file --------------------===//
//
// The builder turns the parser's tokens into Nodes, and passes each to the sink
// at once. A key and its value make one node: for `{"a": [1]}` the nodes are
// Message, List named `a`, Decimal, End and End.
//
// The grammar lets a comma be missing or come last, so that a bad member can be
// skipped as a whole. The builder checks the commas, from its JsonPosition.
//
// As for the text format, this header holds what is inlined into the parser.
// The rare paths are in JsonBuilder.cpp.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Syntax/AST.h"
#include "cfgc/Syntax/JsonErrors.h"
#include "cfgc/Syntax/Repair.h"

namespace cfgc::syntax {
/// The part of JsonBuilder that does not depend on the type of the sink.
class JsonBuilderBase : public BuilderBase<JsonGrammar> {
public:
  JsonBuilderBase(const SourceBuffer &buffer, NodeSink &sink,
                  ParseContext context, ErrorLog &log)
      : sink(sink), buffer(buffer), context(context),
        errors(buffer, context.diags), log(log) {}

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

protected:
  bool isDiscarding() const { return discardingDepth != never; }

  /// A node with the name that has been read, if any.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Node makeNode(NodeKind kind, Token token) {
    SourceRange range = buffer.rangeOf(token.text());
    StringRef key = std::exchange(name, {});
    return {.nameData = key.data(),
            .nameSize = uint32_t(key.size()),
            .nameRange = key.data() ? nameRange : SourceRange(range.begin),
            .valueRange = range,
            .kind = kind};
  }

  /// Only its colon shows that a key is one, so its mistakes are reported here.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void acceptKey(Token colon) {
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

  LLVM_ATTRIBUTE_ALWAYS_INLINE Node makeScalar(Token token) {
    checkSeparated();
    Node node = makeNode(NodeKind::String, token);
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
    return node;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Node open(NodeKind kind, Token token) {
    checkSeparated();
    if (kind == NodeKind::Message && objectDepth++ == limits::messageDepth + 1)
        [[unlikely]]
      refuseTooDeep(token);
    outerOpeners[depth++] = std::exchange(position.opener, token.begin);
    return makeNode(kind, token);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Node close(Token token) {
    Node end = makeNode(NodeKind::End, token);
    end.flags = std::exchange(hasLostMember[depth], false) ? Node::HasError : 0;
    objectDepth -= *position.opener == '{';
    position.opener = outerOpeners[--depth];
    return end;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void checkBeforeCloser(Token closer) {
    isSkipping = false;
    if (position.last.kind == Tok::Comma) [[unlikely]] {
      log.add(position.last.begin);
      errors.reportTrailingComma(position.last, *closer.begin);
    }
  }

  /// Lets the pages of a mapped file go once the parser has left them.
  void releaseUpTo(const char *byte) {
    if (byte > nextRelease) [[unlikely]]
      nextRelease = buffer.releaseUpTo(byte);
  }

  /// Passes \p node on by the sink's general path.
  void deliver(const Node &node);

  NodeSink &sink;
  const SourceBuffer &buffer;
  ParseContext context;
  JsonPosition position;
  unsigned depth = 0;
  /// A scalar that is the whole file waits, since an error may yet show that it
  /// was misread.
  std::optional<Node> loneScalar;

private:
  static constexpr unsigned never = ~0U;

  LLVM_ATTRIBUTE_ALWAYS_INLINE void checkSeparated() {
    if (position.isAfterValue()) [[unlikely]] {
      log.add(position.last.end());
      errors.reportMissingComma(position.last);
    }
  }

  std::optional<StringRef> decode(Token token);
  void decodeKey(Token key);
  void refuseTooDeep(Token opener);
  void discardValue();
  bool isCutOff(const SyntaxError &error) const;
  void markFailedValue(const SyntaxError &error);

  JsonErrorReporter errors;
  ErrorLog &log;

  const char *nextRelease = buffer.text().begin();
  StringRef name; ///< The key of the value to come.
  SourceRange nameRange;
  unsigned objectDepth = 0;
  const char *outerOpeners[limits::bracketDepth];
  bool hasLostMember[limits::bracketDepth + 1] = {}; ///< Indexed by depth.
  unsigned discardingDepth = never;

  TokenKind failedAt = Tok::Eof; ///< What the last error found.
  bool isSkipping = false;       ///< Set from an error to the next good token.
  bool lacksOpener = false; ///< Whether the failed rule never got its bracket.
};

/// \p Sink is a FastPathSink, or NodeSink itself.
template <typename Sink> class JsonBuilder : public JsonBuilderBase {
public:
  using JsonBuilderBase::JsonBuilderBase;

  /// Parses \p text, which runs to the end of the buffer.
  void build(StringRef text) {
    parse<JsonGrammar>(text, Rule::Document, *this, context.parser);
    if (loneScalar)
      deliver(*loneScalar);
  }

  CFGC_INLINE_RULE void token(Rule rule, Token token) {
    if (rule == Rule::Key) {
      position.key = token;
      return;
    }
    if (rule == Rule::Scalar && !depth) {
      loneScalar = makeScalar(token);
    } else if (rule == Rule::Scalar) {
      deliverInline(makeScalar(token));
    } else if (token.kind == Tok::LeftBrace) {
      deliverInline(open(NodeKind::Message, token));
    } else if (token.kind == Tok::LeftBracket) {
      deliverInline(open(NodeKind::List, token));
    } else if (token.kind == Tok::RightBrace ||
               token.kind == Tok::RightBracket) {
      checkBeforeCloser(token);
      deliverInline(close(token));
    } else if (token.kind == Tok::Comma) {
      releaseUpTo(token.begin);
    } else if (rule == Rule::Member) {
      acceptKey(token);
    }
    position.last = token;
  }

private:
  CFGC_INLINE_RULE void deliverInline(const Node &node) {
    if constexpr (FastPathSink<Sink>)
      if (!isDiscarding() && static_cast<Sink &>(sink).tryTake(node)) [[likely]]
        return;
    deliver(Node(node));
  }
};

/// The text of \p buffer, unless it does not even start as JSON does. That is
/// refused with one error.
std::optional<StringRef> checkStartOfJson(const SourceBuffer &buffer,
                                          DiagnosticEngine &diags);

RepairableLanguage jsonLanguage();

/// As parseJson, but with the fast path of \p Sink.
template <typename Sink>
  requires FastPathSink<Sink> || std::same_as<Sink, NodeSink>
void parseJsonInto(SourceBuffer &buffer, Sink &sink, ParseContext context) {
  if (std::optional<StringRef> text = checkStartOfJson(buffer, context.diags))
    parseWithRepairs(
        buffer, *text, jsonLanguage(), context,
        [&](const SourceBuffer &version, StringRef text, ErrorLog &log) {
          JsonBuilder<Sink>(version, sink, context, log).build(text);
        },
        [&] { sink.restart(); });
}
} // namespace cfgc::syntax
