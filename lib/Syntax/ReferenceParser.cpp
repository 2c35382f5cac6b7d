//===- ReferenceParser.cpp - Parsing with the ANTLR runtime ---------------===//
#include "cfgc/Syntax/ReferenceParser.h"
#include "cfgc/Basic/Limits.h"

// Last, because ANTLR undefines EOF.
#include <BailErrorStrategy.h>
#include <CharStream.h>
#include <CommonTokenStream.h>
#include <Exceptions.h>
#include <LexerInterpreter.h>
#include <ParserInterpreter.h>
#include <ParserRuleContext.h>
#include <atn/ATNDeserializer.h>
#include <tree/ParseTreeListener.h>
#include <tree/TerminalNode.h>

using namespace cfgc;
using namespace cfgc::syntax;

namespace {
/// ANTLR's own stream decodes to UTF-32; the grammars are written for bytes.
class ByteStream final : public antlr4::CharStream {
public:
  explicit ByteStream(StringRef text) : text(text) {}

  void consume() override { ++position; }
  size_t LA(ssize_t distance) override {
    size_t at = position + (distance > 0 ? distance - 1 : distance);
    return at < text.size() ? uint8_t(text[at]) : EOF;
  }
  ssize_t mark() override { return -1; }
  void release(ssize_t) override {}
  size_t index() override { return position; }
  void seek(size_t index) override { position = index; }
  size_t size() override { return text.size(); }
  std::string getSourceName() const override { return {}; }
  std::string getText(const antlr4::misc::Interval &range) override {
    return text.slice(range.a, range.b + 1).str();
  }
  std::string toString() const override { return text.str(); }

private:
  StringRef text;
  size_t position = 0;
};

/// Turns the runtime's events into the builder's.
class Relay final : public antlr4::tree::ParseTreeListener {
public:
  Relay(const GrammarInfo &grammar, StringRef text,
        antlr4::BufferedTokenStream &tokens, const ParseEvents &events)
      : grammar(grammar), text(text), tokens(tokens), events(events),
        previous{text.begin()} {
    relayHidden();
  }

  void enterEveryRule(antlr4::ParserRuleContext *context) override {
    openRules.push_back(context->getRuleIndex());
    events.enter(openRules.back());
  }

  void exitEveryRule(antlr4::ParserRuleContext *) override {
    events.exit(openRules.pop_back_val());
  }

  void visitTerminal(antlr4::tree::TerminalNode *node) override {
    Token token = convert(*node->getSymbol());
    if (grammar.openers.contains(token.kind) &&
        ++depth > limits::bracketDepth) {
      tooDeep = token;
      throw antlr4::ParseCancellationException();
    }
    if (grammar.closers.contains(token.kind) && depth)
      --depth;
    events.token(openRules.back(), token);
    previous = token;
    ++nextIndex;
    relayHidden();
  }

  void visitErrorNode(antlr4::tree::ErrorNode *) override {}

  void fail(antlr4::Parser &parser) {
    uint64_t expected = 0;
    for (ssize_t type : parser.getExpectedTokens().toList())
      expected |= uint64_t{1} << std::max<ssize_t>(type, 0);
    events.error(openRules.back(),
                 {previous,
                  tooDeep ? *tooDeep : convert(*parser.getCurrentToken()),
                  TokenSet::fromBits(expected), tooDeep.has_value()});
    while (!openRules.empty())
      events.abandon(openRules.pop_back_val());
  }

private:
  Token convert(const antlr4::Token &token) const {
    if (token.getType() == antlr4::Token::EOF)
      return {text.end()};
    return {text.begin() + token.getStartIndex(),
            uint32_t(token.getStopIndex() + 1 - token.getStartIndex()),
            TokenKind(token.getType())};
  }

  /// Passes on the hidden tokens before the next one as early as the generated
  /// parser does: before any rule is left or entered.
  void relayHidden() {
    for (; nextIndex < tokens.LT(1)->getTokenIndex(); ++nextIndex)
      events.hidden(convert(*tokens.get(nextIndex)));
  }

  const GrammarInfo &grammar;
  StringRef text;
  antlr4::BufferedTokenStream &tokens;
  const ParseEvents &events;
  SmallVector<size_t> openRules;
  Token previous;
  std::optional<Token> tooDeep;
  size_t nextIndex = 0;
  unsigned depth = 0;
};
} // namespace

static std::unique_ptr<antlr4::atn::ATN> load(ArrayRef<int32_t> serialized) {
  return antlr4::atn::ATNDeserializer().deserialize(
      {serialized.data(), serialized.size()});
}

void syntax::parseWithAntlr(const GrammarInfo &grammar, StringRef text,
                            size_t startRule, const ParseEvents &events) {
  auto lexerAtn = load(grammar.lexerAtn);
  auto parserAtn = load(grammar.parserAtn);
  // The interpreters want names only for messages, which cfgc words itself.
  antlr4::dfa::Vocabulary vocabulary;
  std::vector<std::string> names;

  ByteStream bytes(text);
  antlr4::LexerInterpreter lexer("", vocabulary, names, names, names, *lexerAtn,
                                 &bytes);
  antlr4::CommonTokenStream tokens(&lexer);
  antlr4::ParserInterpreter parser("", vocabulary, names, *parserAtn, &tokens);
  lexer.removeErrorListeners();
  parser.removeErrorListeners();
  Relay relay(grammar, text, tokens, events);

  // Failing at once, without the report that the interpreter makes first,
  // leaves the parser in the state whose expected tokens are wanted.
  struct Strategy : antlr4::BailErrorStrategy {
    void sync(antlr4::Parser *parser) override {
      const antlr4::atn::ATN &atn = parser->getATN();
      const auto &next = atn.nextTokens(atn.states[parser->getState()]);
      if (!next.contains(antlr4::Token::EPSILON) &&
          !next.contains(parser->getTokenStream()->LA(1)))
        throw antlr4::ParseCancellationException();
    }
  };
  parser.setErrorHandler(std::make_shared<Strategy>());
  parser.setBuildParseTree(false);
  parser.addParseListener(&relay);
  try {
    parser.parse(startRule);
  } catch (const antlr4::ParseCancellationException &) {
    relay.fail(parser);
  }
}
