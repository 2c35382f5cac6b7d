//===- TextProtoBuilder.h - Building the AST of the text format -----------===//
//
// The generated parser calls the builder with each token, and the builder
// assembles one Node at a time. For `size: 8 name: "a"` the calls are:
//
//   token(Name, size)    The node gets its name.
//   token(Field, :)
//   token(Atom, 8)       The node gets its value, and is now pending.
//   token(Name, name)    The sink gets the pending node, and the next begins.
//
// A scalar stays pending until the next node begins, because a syntax error
// right after it may show that it was misread: `rate: 1,5` does not set `rate`
// to 1. The error then marks the pending node, so nothing that a sink has taken
// is ever undone. A message, a list or an end is delivered at once.
//
// This header holds what is inlined into the parser. Forcing that, here and in
// the binder, saves 7% to 35%. The rare paths are in TextProtoBuilder.cpp, and
// the wording of errors is in TextProtoErrors.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/TextProtoErrors.h"

namespace cfgc::syntax {
/// The part of TextProtoBuilder that does not depend on the type of the sink.
class TextProtoBuilderBase : public BuilderBase<TextProtoGrammar> {
public:
  TextProtoBuilderBase(const SourceBuffer &buffer, NodeSink &sink,
                       ParseContext context, ErrorLog &log)
      : sink(sink), buffer(buffer), context(context), log(log),
        errors(buffer, context.diags, log) {}

  void hidden(Token token) { errors.reportToken(token); }
  void error(Rule rule, const SyntaxError &error);
  void abandon(Rule rule);
  void skipped(StringRef text) { log.addSkipped(text); }
  const char *takeResumePoint() {
    return std::exchange(errors.misreadName, nullptr);
  }
  bool canResume(Rule rule, Token previous, Token next) const {
    return rule == Rule::Field ? errors.startsField(previous, next)
                               : next.kind == Tok::Comma;
  }

protected:
  /// Lets the pages of a mapped file go once the parser has left them.
  void releaseUpTo(const char *byte) {
    if (byte > nextRelease) [[unlikely]]
      nextRelease = buffer.releaseUpTo(byte);
  }

  /// Begins a node, which stays an error unless a value follows.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void setName(StringRef name, StringRef source) {
    releaseUpTo(source.begin());
    node.nameData = name.data();
    node.nameSize = name.size();
    node.nameRange = buffer.rangeOf(source);
    node.kind = NodeKind::Error;
    node.flags = Node::WithoutColon;
    state = AwaitingValue;
  }

  /// Completes the node that has a name, or else makes a list element.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void
  setValue(NodeKind kind, StringRef text, StringRef source, uint8_t flags = 0) {
    SourceRange range = buffer.rangeOf(source);
    if (std::exchange(state, Pending) == AwaitingValue) {
      node.flags |= flags;
    } else {
      node.nameData = nullptr;
      node.nameSize = 0;
      node.nameRange = range;
      node.flags = flags;
    }
    node.kind = kind;
    node.textData = text.data();
    node.textSize = text.size();
    node.valueRange = range;
  }

  /// \p source is the number or word with its sign, if it has one.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void setAtom(Token token, StringRef source) {
    NodeKind kind = token.kind == Tok::Decimal ? NodeKind::Decimal
                    : token.kind == Tok::Float ? NodeKind::Float
                    : token.kind == Tok::Ident ? NodeKind::Word
                    : token.kind == Tok::Hex   ? NodeKind::Hex
                                               : NodeKind::Octal;
    bool hasSign = *token.begin == '-';
    setValue(kind, {token.begin + hasSign, token.size - hasSign}, source,
             (*source.begin() == '-') * Node::Negative);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void setEnd(Rule rule) {
    depth -= rule == Rule::Message;
    node.nameData = nullptr;
    node.nameSize = 0;
    node.kind = NodeKind::End;
    node.flags = 0;
    state = Pending;
  }

  /// Delivers the node by the general path, unless the sink has it already.
  void flush();
  void beginRoot(StringRef text, Rule start);
  void rareToken(Rule rule, Token token);
  void joinPieces();

  NodeSink &sink;
  Node node; ///< The last one, which error messages may refer to.
  enum State : uint8_t { AwaitingValue, Pending, Delivered } state = Pending;
  unsigned depth = 0;            ///< How many messages are open.
  SmallVector<StringRef> pieces; ///< The tokens of a string to decode or join.
  const SourceBuffer &buffer;
  const char *nextRelease = buffer.text().begin();
  ParseContext context;
  ErrorLog &log;
  TextProtoErrors errors;

private:
  void addNamePart(Token token);
  void addPiece(Token token);
  void addAdjacentPiece(Token token);

  bool isLoneString = false; ///< Whether a string is all that is parsed.
  bool lacksOpener = false;  ///< Whether the failed rule never got its bracket.
  const char *minus = nullptr; ///< A sign that is a token by itself.
  StringRef nameStart;
  std::string bracketedName;
};

/// \p Sink is a FastPathSink, or NodeSink itself.
template <typename Sink> class TextProtoBuilder : public TextProtoBuilderBase {
public:
  using TextProtoBuilderBase::TextProtoBuilderBase;

  /// Parses \p text, which runs to the end of the buffer.
  void build(StringRef text, Rule start = Rule::File) {
    beginRoot(text, start);
    parse<TextProtoGrammar>(text, start, *this, context.parser);
    flush();
    if (start == Rule::File)
      sink.take(Node{.kind = NodeKind::End});
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void token(Rule rule, Token token) {
    StringRef text = token.text();
    switch (rule) {
    case Rule::File:
    case Rule::LoneValue:
      return;
    case Rule::Name:
      deliverScalar();
      return setName(text, text);
    case Rule::Field:
      node.flags &= ~Node::WithoutColon;
      return;
    case Rule::NextElement:
      deliverScalar();
      return releaseUpTo(token.begin);
    case Rule::Atom:
      return setAtom(token, text);
    case Rule::Strings:
      return setValue(NodeKind::String, {text.begin() + 1, text.size() - 2},
                      text, Node::Verbatim);
    case Rule::Message:
    case Rule::List:
      return TextProtoGrammar::openers.contains(token.kind) ? open(rule, text)
                                                            : void();
    default:
      return rareToken(rule, token);
    }
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void exit(Rule rule) {
    if (rule == Rule::Message || rule == Rule::List) {
      deliverScalar();
      setEnd(rule);
      deliver();
    } else if (rule == Rule::Strings && !pieces.empty()) [[unlikely]] {
      joinPieces();
    }
  }

private:
  LLVM_ATTRIBUTE_ALWAYS_INLINE void deliver() {
    if constexpr (FastPathSink<Sink>)
      if (static_cast<Sink &>(sink).tryTake(node)) [[likely]]
        state = Delivered;
    if (state != Delivered)
      flush();
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void deliverScalar() {
    if (state == Delivered)
      return;
    // Telling the compiler so saves 5% on numbers.
    if (node.kind <= NodeKind::End)
      llvm_unreachable("only a scalar or an error stays pending");
    deliver();
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void open(Rule rule, StringRef bracket) {
    setValue(rule == Rule::List ? NodeKind::List : NodeKind::Message, {},
             bracket);
    if (rule == Rule::Message && ++depth > limits::messageDepth) [[unlikely]] {
      errors.reportTooDeep(node.nameRange);
      node.flags |= Node::HasError;
    }
    deliver();
  }
};

RepairableLanguage textProtoLanguage();

/// As parseTextProto, but with the fast path of \p Sink.
template <typename Sink>
  requires FastPathSink<Sink> || std::same_as<Sink, NodeSink>
void parseTextProtoInto(SourceBuffer &buffer, Sink &sink,
                        ParseContext context) {
  if (std::optional<StringRef> text = checkEncoding(buffer, context.diags))
    parseWithRepairs(
        buffer, *text, textProtoLanguage(), context,
        [&](const SourceBuffer &version, StringRef text, ErrorLog &log) {
          TextProtoBuilder<Sink>(version, sink, context, log).build(text);
        },
        [&] { sink.restart(); });
}
} // namespace cfgc::syntax
