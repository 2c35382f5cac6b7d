//===- TextProto.cpp - Building the AST of the text format ----------------===//
#include "cfgc/Syntax/TextProto.h"
#include "TextProtoSlips.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Brackets.h"
#include "cfgc/Syntax/Encoding.h"
#include "cfgc/Syntax/Literals.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;
using Grammar = TextProtoGrammar;
using Tok = Grammar::Tok;

namespace {
class AstBuilder : public BuilderBase<Grammar> {
public:
  AstBuilder(const SourceBuffer &buffer, NodeSink &sink, ParseContext context)
      : buffer(buffer), context(context), slips(buffer, context.diags),
        nodes(sink), origin(buffer.text().data() - buffer.start().offset) {}

  /// Parses \p text and returns whether the brackets gave no trouble.
  bool build(StringRef text, Rule start);

  LLVM_ATTRIBUTE_ALWAYS_INLINE void token(Rule rule, Token token) {
    switch (rule) {
    case Rule::Name:
      return addField(token.text(), rangeOf(token));
    case Rule::Field:
      hasColon = true;
      return;
    case Rule::WrongColon:
      hasColon = true;
      return slips.reportToken(token);
    case Rule::BracketedName:
      return addNamePart(token);
    case Rule::Message:
      return Grammar::openers.contains(token.kind) ? openMessage(token)
                                                   : void();
    case Rule::List:
      return token.kind == Tok::LBracket ? openList(token) : void();
    case Rule::Atom:
      return addAtom(token);
    case Rule::BadAtom:
      addValue(NodeKind::Error, token, token.text());
      return slips.reportToken(token);
    case Rule::Negated:
      minus = rangeOf(token).begin;
      return;
    case Rule::Strings:
      addValue(NodeKind::String, token, contentOf(token), Node::Plain);
      return;
    case Rule::OtherString:
      addValue(NodeKind::String, token, contentOf(token));
      return token.kind == Tok::RawString ? void() : addPiece(token);
    case Rule::AdjacentString:
      return addAdjacent(token);
    default:
      return;
    }
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void exit(Rule rule) {
    if (rule == Rule::Message || rule == Rule::List)
      close(rule);
    else if (rule == Rule::Strings && !pieces.empty())
      joinPieces();
    else if (rule == Rule::Negated)
      negate();
  }

  void hidden(Token token) { slips.reportToken(token); }

  void error(Rule rule, const SyntaxError &error) {
    hasFailed = true;
    wasRefused = error.isTooDeep;
    slips.reportError(rule, error, nodes.last());
    // The name that was taken for the value before it.
    if (rule == Rule::Name && nodes.last().kind == NodeKind::Error &&
        error.previous.kind == Tok::Ident)
      addField(error.previous.text(), rangeOf(error.previous));
  }

  void abandon(Rule rule) {
    awaitsValue = false;
    // A bracket that was too deep has opened no node.
    if ((rule == Rule::Message || rule == Rule::List) &&
        !std::exchange(wasRefused, false))
      close(rule);
    wasRefused = false;
  }

  bool canResume(Rule rule, Token previous, Token next) const {
    return rule == Rule::Field ? slips.startsField(previous, next)
                               : next.kind == Tok::Comma;
  }

private:
  SourceRange rangeOf(Token token) const {
    return {{uint32_t(token.begin - origin)}, token.size};
  }
  static StringRef contentOf(Token string) {
    return {string.begin + 1, string.size - size_t(2)};
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Node &append() {
    if (nodes.isFull()) [[unlikely]]
      handOver();
    return nodes.append();
  }
  LLVM_ATTRIBUTE_NOINLINE void handOver() {
    SourceLoc reached = nodes.last().valueRange.begin;
    nodes.flush();
    if (reached)
      buffer.releaseUpTo(origin + reached.offset);
  }

  /// The node stays an error unless a value follows.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void addField(StringRef name,
                                             SourceRange range) {
    append() = {.nameData = name.data(),
                .nameSize = uint32_t(name.size()),
                .nameRange = range};
    awaitsValue = true;
    hasColon = false;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Node &
  addValue(NodeKind kind, Token token, StringRef text, uint8_t flags = 0) {
    SourceRange range = rangeOf(token);
    if (!std::exchange(awaitsValue, false))
      return *new (&append()) Node{.textData = text.data(),
                                   .textSize = uint32_t(text.size()),
                                   .nameRange = range,
                                   .valueRange = range,
                                   .kind = kind,
                                   .flags = flags};
    Node &node = nodes.last();
    node.flags |= flags;
    node.kind = kind;
    node.textData = text.data();
    node.textSize = text.size();
    node.valueRange = range;
    return node;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void addAtom(Token token) {
    static constexpr auto kinds = [] {
      std::array<NodeKind, 64> table{};
      table[Tok::Decimal] = NodeKind::Decimal;
      table[Tok::Octal] = NodeKind::Octal;
      table[Tok::Hex] = NodeKind::Hex;
      table[Tok::Float] = NodeKind::Float;
      table[Tok::Ident] = NodeKind::Word;
      return table;
    }();
    addValue(kinds[token.kind], token, token.text());
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void negate() {
    Node &node = nodes.last();
    node.flags |= Node::Negative;
    SourceRange range(minus, node.valueRange.size +
                                 node.valueRange.begin.offset - minus.offset);
    node.valueRange = range;
    if (!node.hasName())
      node.nameRange = range;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void openMessage(Token token) {
    Node &node = addValue(NodeKind::Message, token, {});
    if (++depth > limits::messageDepth) [[unlikely]] {
      slips.reportTooDeep(node.nameRange);
      node.flags |= Node::HasError;
    }
  }

  void openList(Token token) {
    bool lacksColon = awaitsValue && !hasColon;
    addValue(NodeKind::List, token, {}, lacksColon ? Node::WithoutColon : 0);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void close(Rule rule) {
    depth -= rule == Rule::Message;
    new (&append()) Node{.kind = NodeKind::End};
  }

  LLVM_ATTRIBUTE_NOINLINE void addNamePart(Token token);
  LLVM_ATTRIBUTE_NOINLINE void addPiece(Token token);
  LLVM_ATTRIBUTE_NOINLINE void addAdjacent(Token token);
  LLVM_ATTRIBUTE_NOINLINE void joinPieces();

  const SourceBuffer &buffer;
  ParseContext context;
  TextProtoSlips slips;
  NodeQueue nodes;
  const char *origin; ///< Where location 0 would lie.

  bool awaitsValue = false; ///< Whether the last node is a name so far.
  bool hasColon = false;
  bool hasFailed = false;
  bool wasRefused = false;
  unsigned depth = 0;
  SourceLoc minus;
  SmallVector<StringRef> pieces; ///< Of a string that needs decoding.
  Token nameStart;
  std::string bracketedName;
};
} // namespace

void AstBuilder::addNamePart(Token token) {
  if (token.kind == Tok::Placeholder) {
    slips.reportToken(token);
    addField(token.text(), rangeOf(token));
    nodes.last().flags |= Node::HasError;
    return;
  }
  if (*token.begin == '[') {
    nameStart = token;
    bracketedName.clear();
  }
  // Only a Url has blanks and comments in it.
  for (StringRef line : llvm::split(token.text(), '\n'))
    llvm::copy_if(line.split('#').first, std::back_inserter(bracketedName),
                  [](char c) { return !llvm::isSpace(c); });
  if (!token.text().ends_with("]"))
    return;
  SourceRange range = buffer.rangeOf(spanning(nameStart.text(), token.text()));
  addField(context.arena.save(bracketedName), range);
  if (!slips.checkBracketedName(bracketedName, range))
    nodes.last().flags |= Node::HasError;
}

void AstBuilder::addPiece(Token token) {
  pieces.push_back(token.text());
  if (token.kind == Tok::UnclosedString || token.kind == Tok::CurlyString) {
    slips.reportToken(token);
    nodes.last().kind = NodeKind::Error;
  }
}

void AstBuilder::addAdjacent(Token token) {
  Node &node = nodes.last();
  if (pieces.empty())
    pieces.emplace_back(node.textData - 1, node.textSize + 2);
  addPiece(token);
  node.valueRange.size = token.end() - pieces.front().begin();
  if (token.kind != Tok::PlainString)
    node.flags &= ~Node::Plain;
}

void AstBuilder::joinPieces() {
  Node &node = nodes.last();
  std::optional<StringRef> text;
  if (node.kind != NodeKind::Error)
    text = decodeStrings(pieces, buffer, context);
  pieces.clear();
  node.kind = text ? NodeKind::String : NodeKind::Error;
  node.textData = text.value_or("").data();
  node.textSize = text.value_or("").size();
}

bool AstBuilder::build(StringRef text, Rule start) {
  // A value is its own root: it fills in this node, which has no name.
  SourceRange range = buffer.locOf(text.begin());
  awaitsValue = hasColon = start == Rule::LoneValue;
  append() = {.nameRange = range,
              .valueRange = range,
              .kind = awaitsValue ? NodeKind::Error : NodeKind::Message};
  parse<Grammar>(text, start, *this, context.parser);
  if (start == Rule::File)
    append() = {.kind = NodeKind::End};
  nodes.flush();
  return !hasFailed;
}

void syntax::parseTextProto(SourceBuffer &buffer, NodeSink &sink,
                            ParseContext context) {
  buffer.original().scanComments = scanComments<Grammar, Tok::Comment>;
  parseMendingBrackets(
      buffer, Grammar::info(), context, [&](SourceBuffer &version) {
        if (&version != &buffer)
          sink.restart();
        std::optional<StringRef> text = checkEncoding(version, context.diags);
        return !text || AstBuilder(version, sink, context)
                            .build(*text, Grammar::Rule::File);
      });
}

void syntax::parseTextProtoValue(SourceBuffer &buffer, size_t offset,
                                 NodeSink &sink, ParseContext context) {
  AstBuilder(buffer, sink, context)
      .build(buffer.text().substr(offset), Grammar::Rule::LoneValue);
}

/// Calls back with each token, comments too, until told to stop.
static void scanTokens(StringRef text, function_ref<bool(Token)> goesOn) {
  text.consume_front(byteOrderMark);
  Token token{text.begin()};
  do
    token = Grammar::lex<true>(token.end(), text.end());
  while (!token.isEnd() && goesOn(token));
}

static bool isTrivia(Token token) {
  return Grammar::skipped.contains(token.kind) ||
         Grammar::hidden.contains(token.kind);
}

void syntax::scanLeadingComments(StringRef text,
                                 function_ref<void(StringRef)> onComment) {
  scanTokens(text, [&](Token token) {
    if (token.kind == Tok::Comment)
      onComment(token.text());
    return isTrivia(token);
  });
}

void syntax::scanTopLevelNames(StringRef text,
                               function_ref<bool(StringRef)> goesOn) {
  int depth = 0;
  bool isValue = false;
  scanTokens(text, [&](Token token) {
    if (isTrivia(token))
      return true;
    depth += Grammar::openers.contains(token.kind);
    depth -= Grammar::closers.contains(token.kind);
    bool isName = token.kind == Tok::Ident && depth == 0 && !isValue;
    isValue =
        TokenSet{Tok::Colon, Tok::Equals, Tok::Minus}.contains(token.kind);
    return !isName || goesOn(token.text());
  });
}
