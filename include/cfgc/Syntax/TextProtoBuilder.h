//===- TextProtoBuilder.h - Building the AST of the text format -----------===//
#pragma once

#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/Literals.h"
#include "cfgc/Syntax/TextProtoErrors.h"

namespace cfgc::syntax {
/// Hands nodes to a NodeSink one by one. It is a template so that the sink's
/// shortcuts are inlined, and run while the lexer waits for its loads.
///
/// A node that no shortcut takes is held back until the next one begins, since
/// a syntax error behind it may show that it was not meant as it reads. One
/// that a shortcut took is then taken back.
template <typename Sink>
class TextProtoBuilder : public BuilderBase<TextProtoGrammar> {
  using Grammar = TextProtoGrammar;

public:
  TextProtoBuilder(const SourceBuffer &buffer, Sink &sink, ParseContext context,
                   ErrorLog &log)
      : sink(sink), origin(buffer.text().data() - buffer.start().offset),
        buffer(buffer), context(context), log(log),
        errors(buffer, context.diags, log) {}

  /// Parses \p text, which runs to the end of the buffer.
  void build(StringRef text, Rule start);

  LLVM_ATTRIBUTE_ALWAYS_INLINE void token(Rule rule, Token token) {
    switch (rule) {
    case Rule::Name:
      beginNode(token);
      addField(token.text(), rangeOf(token));
      return sink.expectField(token.text());
    case Rule::NextElement:
      beginNode(token);
      return sink.expectElement();
    case Rule::Field:
      hasColon = true;
      return;
    case Rule::WrongColon:
      hasColon = true;
      return errors.reportToken(token);
    case Rule::BracketedName:
      return addNamePart(token);
    case Rule::Message:
      return Grammar::openers.contains(token.kind) ? openMessage(token)
                                                   : void();
    case Rule::List:
      return token.kind == Tok::LBracket ? openList(token) : void();
    case Rule::Atom: {
      bool isNegative = *token.begin == '-';
      return addAtom(token, token.begin, token.begin + isNegative, isNegative);
    }
    case Rule::Negated:
      minus = token.begin;
      return;
    case Rule::NegatedAtom:
      return addNegated(token);
    case Rule::BadAtom:
    case Rule::Placeholder:
      addBadAtom(token);
      return errors.reportToken(token);
    case Rule::Strings:
      return addValue(NodeKind::String, contentOf(token), rangeOf(token),
                      Node::Plain);
    case Rule::OtherString:
      addValue(NodeKind::String, contentOf(token), rangeOf(token), 0);
      return token.kind == Tok::RawString ? void() : addPiece(token);
    case Rule::AdjacentString:
      return addAdjacent(token);
    default:
      return;
    }
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void exit(Rule rule) {
    if (rule == Rule::Message || rule == Rule::List) {
      close(rule);
    } else if (rule == Rule::Strings) {
      if (!pieces.empty()) [[unlikely]]
        joinPieces();
      holdUnless(node.kind == NodeKind::String && sink.takeString(node));
    }
  }

  void hidden(Token token) { errors.reportToken(token); }

  void error(Rule rule, const SyntaxError &error) {
    wasRefused = error.isTooDeep;
    bool wasTaken = node.isScalar() && !isHeld;
    errors.reportError(rule, error, node);
    if (wasTaken && node.kind == NodeKind::Error)
      isHeld = sink.takeBack();
    // The name that was taken for the value before it.
    if (rule == Rule::Name && node.kind == NodeKind::Error &&
        error.previous.kind == Tok::Ident) {
      beginNode(error.previous);
      addField(error.previous.text(), rangeOf(error.previous));
    }
  }

  void abandon(Rule rule) {
    isHeld |= std::exchange(awaitsValue, false);
    // A bracket that was too deep has opened no node.
    if ((rule == Rule::Message || rule == Rule::List) &&
        !std::exchange(wasRefused, false))
      close(rule);
    wasRefused = false;
  }

  void skipped(StringRef text) { log.addSkipped(text); }

  bool canResume(Rule rule, Token previous, Token next) const {
    return rule == Rule::Field ? errors.startsField(previous, next)
                               : next.kind == Tok::Comma;
  }

private:
  SourceRange rangeOf(const char *begin, const char *end) const {
    return {{uint32_t(begin - origin)}, uint32_t(end - begin)};
  }
  SourceRange rangeOf(Token token) const {
    return rangeOf(token.begin, token.end());
  }
  static StringRef contentOf(Token string) {
    return {string.begin + 1, string.size - size_t(2)};
  }

  void holdUnless(bool isTaken) {
    if (!isTaken) [[unlikely]]
      isHeld = true;
  }
  LLVM_ATTRIBUTE_NOINLINE void handOver() {
    isHeld = false;
    sink.take(node);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void beginNode(Token first) {
    if (isHeld) [[unlikely]]
      handOver();
    if (first.begin > nextRelease) [[unlikely]]
      nextRelease = buffer.releaseUpTo(first.begin);
  }

  /// The node stays an error unless a value follows.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void addField(StringRef name,
                                             SourceRange range) {
    node.nameData = name.data();
    node.nameSize = name.size();
    node.nameRange = range;
    node.kind = NodeKind::Error;
    node.flags = 0;
    awaitsValue = true;
    hasColon = false;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void addValue(NodeKind kind, StringRef text,
                                             SourceRange range, uint8_t flags) {
    if (std::exchange(awaitsValue, false)) {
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

  LLVM_ATTRIBUTE_ALWAYS_INLINE void addAtom(Token token, const char *begin,
                                            const char *unsignedBegin,
                                            bool isNegative) {
    NodeKind kind = token.kind == Tok::Decimal ? NodeKind::Decimal
                    : token.kind == Tok::Float ? NodeKind::Float
                    : token.kind == Tok::Ident ? NodeKind::Word
                    : token.kind == Tok::Hex   ? NodeKind::Hex
                                               : NodeKind::Octal;
    addValue(kind, {unsignedBegin, size_t(token.end() - unsignedBegin)},
             rangeOf(begin, token.end()), isNegative * Node::Negative);
    holdUnless(sink.takeAtom(node));
  }

  LLVM_ATTRIBUTE_NOINLINE void addNegated(Token token) {
    if (*token.begin != '-' && token.kind != Tok::BadNumber)
      return addAtom(token, minus, token.begin, /*isNegative=*/true);
    addBadAtom(token);
    errors.reportBadNegation(minus, token);
  }
  void addBadAtom(Token token) {
    addValue(NodeKind::Error, token.text(), rangeOf(token), 0);
    isHeld = true;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void openMessage(Token token) {
    addValue(NodeKind::Message, {}, rangeOf(token), 0);
    if (++depth > limits::messageDepth) [[unlikely]] {
      errors.reportTooDeep(node.nameRange);
      node.flags |= Node::HasError;
    } else if (sink.takeMessage(node)) [[likely]] {
      return;
    }
    handOver();
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void openList(Token token) {
    bool lacksColon = awaitsValue && !hasColon;
    addValue(NodeKind::List, {}, rangeOf(token),
             lacksColon ? Node::WithoutColon : 0);
    if (!sink.takeList(node)) [[unlikely]]
      handOver();
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void close(Rule rule) {
    if (isHeld) [[unlikely]]
      handOver();
    depth -= rule == Rule::Message;
    // Only take() records an empty list.
    bool isEmptyList = rule == Rule::List && node.kind == NodeKind::List;
    node.nameData = nullptr;
    node.nameSize = 0;
    node.kind = NodeKind::End;
    node.flags = 0;
    if (isEmptyList || !sink.takeEnd()) [[unlikely]]
      handOver();
  }

  LLVM_ATTRIBUTE_NOINLINE void addNamePart(Token token);
  LLVM_ATTRIBUTE_NOINLINE void addPiece(Token token);
  LLVM_ATTRIBUTE_NOINLINE void addAdjacent(Token token);
  LLVM_ATTRIBUTE_NOINLINE void joinPieces();

  Sink &sink;
  const char *origin; ///< Where location 0 would lie.
  const char *nextRelease = origin;
  Node node;                ///< The last one.
  bool isHeld = false;      ///< Whether the sink has yet to get it.
  bool awaitsValue = false; ///< Whether it is a name so far.
  bool hasColon = false;
  bool isLoneString = false; ///< Whether a string is all that is parsed.
  bool wasRefused = false;
  unsigned depth = 0;
  const char *minus = nullptr;
  SmallVector<StringRef> pieces; ///< Of a string that needs decoding.
  Token nameStart;
  std::string bracketedName;
  const SourceBuffer &buffer;
  ParseContext context;
  ErrorLog &log;
  TextProtoErrors errors;
};

/// Appends what \p part adds to a bracketed name: all but blanks and comments.
void appendNamePart(StringRef part, std::string &name);

template <typename Sink> void TextProtoBuilder<Sink>::addNamePart(Token token) {
  bool isSound = false;
  if (token.kind == Tok::Placeholder) {
    errors.reportToken(token);
    // In `resnet-50${V}`, the word before it is no value by itself.
    if (isHeld && node.isScalar() && node.text().end() == token.begin)
      node.kind = NodeKind::Error;
    beginNode(token);
    addField(token.text(), rangeOf(token));
  } else {
    if (*token.begin == '[') {
      nameStart = token;
      bracketedName.clear();
    }
    appendNamePart(token.text(), bracketedName);
    if (!token.text().ends_with("]"))
      return;
    beginNode(token);
    addField(context.arena.save(bracketedName),
             rangeOf(nameStart.begin, token.end()));
    isSound = errors.checkBracketedName(bracketedName, node.nameRange);
  }
  node.flags = isSound ? 0 : Node::HasError;
  sink.expectNothing();
}

template <typename Sink> void TextProtoBuilder<Sink>::addPiece(Token token) {
  pieces.push_back(token.text());
  if (token.kind == Tok::UnclosedString || token.kind == Tok::CurlyString) {
    errors.reportToken(token);
    node.kind = NodeKind::Error;
  }
}

template <typename Sink> void TextProtoBuilder<Sink>::addAdjacent(Token token) {
  if (pieces.empty())
    pieces.emplace_back(node.textData - 1, node.textSize + 2);
  StringRef previous = pieces.back();
  addPiece(token);
  if (!node.hasName() && !isLoneString && node.kind == NodeKind::String)
    errors.checkJoinedInList(previous, token.text());
  node.valueRange.size = token.end() - pieces.front().begin();
  if (token.kind != Tok::PlainString)
    node.flags &= ~Node::Plain;
}

template <typename Sink> void TextProtoBuilder<Sink>::joinPieces() {
  std::optional<StringRef> text;
  if (node.kind != NodeKind::Error)
    text = decodeStrings(pieces, buffer, context);
  pieces.clear();
  node.kind = text ? NodeKind::String : NodeKind::Error;
  node.textData = text.value_or("").data();
  node.textSize = text.value_or("").size();
}

template <typename Sink>
void TextProtoBuilder<Sink>::build(StringRef text, Rule start) {
  SourceRange range = buffer.locOf(text.begin());
  node = {.nameRange = range, .valueRange = range};
  // A value is its own root: it fills in this node, which has no name.
  if (start == Rule::LoneValue) {
    awaitsValue = hasColon = true;
    isLoneString =
        !Grammar::openers.contains(Grammar::lex(text.begin(), text.end()).kind);
  } else {
    node.kind = NodeKind::Message;
    handOver();
  }
  parse<Grammar>(text, start, *this, context.parser);
  if (isHeld || awaitsValue)
    handOver();
  if (start == Rule::File)
    sink.take(Node{.kind = NodeKind::End});
}

const RepairableLanguage &textProtoLanguage();

/// As parseTextProto, with the shortcuts of \p Sink.
template <typename Sink>
void parseTextProtoInto(SourceBuffer &buffer, Sink &sink,
                        ParseContext context) {
  std::optional<StringRef> text = checkEncoding(buffer, context.diags);
  if (!text)
    return;
  parseWithRepairs(
      buffer, *text, textProtoLanguage(), context,
      [&](const SourceBuffer &version, StringRef text, ErrorLog &log) {
        TextProtoBuilder(version, sink, context, log)
            .build(text, TextProtoGrammar::Rule::File);
      },
      [&] { sink.restart(); });
}
} // namespace cfgc::syntax
