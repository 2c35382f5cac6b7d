//===- parser-agreement.cpp - Both parsers read every grammar alike -------===//
// Makes seeded inputs by random walks through a grammar's two ATNs, damages
// half of them, and compares what the two parsers tell a builder.
#include "AllGrammars.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <random>

// Last, because ANTLR undefines EOF.
#include <Token.h>
#include <atn/ATN.h>
#include <atn/ATNDeserializer.h>
#include <atn/RuleStartState.h>
#include <atn/RuleStopState.h>
#include <atn/RuleTransition.h>

using namespace cfgc;
using namespace cfgc::syntax;
namespace atn = antlr4::atn;

namespace {
class Generator {
public:
  explicit Generator(const GrammarInfo &grammar)
      : grammar(grammar), lexer(load(grammar.lexerAtn)),
        parser(load(grammar.parserAtn)) {}

  /// The rules that no other calls.
  std::vector<size_t> startRules() const;
  std::string makeInput(size_t rule);
  void damage(std::string &text);

private:
  static std::unique_ptr<atn::ATN> load(ArrayRef<int32_t> serialized) {
    return atn::ATNDeserializer().deserialize(
        {serialized.data(), serialized.size()});
  }
  size_t below(size_t limit) { return random() % limit; }

  bool walk(const atn::ATNState *state, size_t &steps,
            function_ref<void(const atn::Transition &)> onMatch);
  std::string makeToken(size_t kind);
  std::string makeGap();

  GrammarInfo grammar;
  std::unique_ptr<atn::ATN> lexer, parser;
  std::mt19937 random{1};
};

struct Event {
  char what;
  size_t rule = 0;
  size_t offset = 0;
  uint32_t size = 0;
  TokenKind kind = 0;
  bool operator==(const Event &) const = default;
};

/// Listens up to the first error, where the reference parser stops.
template <typename Grammar> struct Recorder : BuilderBase<Grammar> {
  using Rule = typename Grammar::Rule;

  void enter(Rule rule) { record('(', size_t(rule), {start}); }
  void exit(Rule rule) { record(')', size_t(rule), {start}); }
  void token(Rule rule, Token token) { record('t', size_t(rule), token); }
  void hidden(Token token) { record('h', 0, token); }

  void error(Rule, const SyntaxError &error) {
    // The parsers may leave or enter different rules before they find that
    // nothing takes the token.
    while (!isRefused && !events.empty() &&
           StringRef("()").contains(events.back().what))
      events.pop_back();
    record('p', 0, error.previous);
    record(error.isTooDeep ? 'd' : '!', 0, error.found);
    isRefused = true;
  }

  void record(char what, size_t rule, Token token) {
    if (!isRefused)
      events.push_back(
          {what, rule, size_t(token.begin - start), token.size, token.kind});
  }

  const char *start;
  std::vector<Event> events;
  bool isRefused = false;
};
} // namespace

static const atn::RuleTransition *asCall(const atn::Transition &transition) {
  return transition.getTransitionType() == atn::TransitionType::RULE
             ? static_cast<const atn::RuleTransition *>(&transition)
             : nullptr;
}

std::vector<size_t> Generator::startRules() const {
  // A rule's stop state leads back to its callers.
  std::vector<size_t> rules;
  for (auto [rule, start] : llvm::enumerate(parser->ruleToStartState))
    if (start->stopState->transitions.empty())
      rules.push_back(rule);
  return rules;
}

/// Goes on to the end of the rule, unless it runs out of \p steps.
bool Generator::walk(const atn::ATNState *state, size_t &steps,
                     function_ref<void(const atn::Transition &)> onMatch) {
  while (state->getStateType() != atn::ATNStateType::RULE_STOP) {
    if (steps == 0)
      return false;
    --steps;
    const auto &transition =
        *state->transitions[below(state->transitions.size())];
    state = transition.target;
    if (const atn::RuleTransition *call = asCall(transition)) {
      if (!walk(state, steps, onMatch))
        return false;
      state = call->followState;
    } else if (!transition.isEpsilon()) {
      onMatch(transition);
    }
  }
  return true;
}

std::string Generator::makeToken(size_t kind) {
  size_t rule =
      llvm::find(lexer->ruleToTokenType, kind) - lexer->ruleToTokenType.begin();
  std::string text;
  size_t steps = 200;
  walk(lexer->ruleToStartState[rule], steps, [&](const atn::Transition &edge) {
    uint8_t byte = below(4) ? ' ' + below(95) : below(256);
    while (!edge.matches(byte, 0, 255))
      byte = below(256);
    text += char(byte);
  });
  return text;
}

/// Mostly a space if the grammar skips one, and at times another such token.
std::string Generator::makeGap() {
  std::string gap;
  TokenKind kind = 1 + below(lexer->maxTokenType);
  if (grammar.skipped.contains(kind) || grammar.hidden.contains(kind))
    gap = makeToken(kind);
  static constexpr char space[readPadding + 1] = " ";
  if (below(8) && grammar.skipped.contains(grammar.lex(space, space + 1).kind))
    gap += ' ';
  return gap;
}

std::string Generator::makeInput(size_t rule) {
  // Short inputs are by far the likeliest, so take the longest of a few.
  std::vector<size_t> longest;
  for (size_t tries = 1 + below(12); tries;) {
    std::vector<size_t> kinds;
    size_t steps = 1000;
    auto onMatch = [&](const atn::Transition &edge) {
      if (edge.matches(antlr4::Token::EOF, 1, parser->maxTokenType))
        return;
      size_t kind = 0;
      while (!edge.matches(kind, 1, parser->maxTokenType))
        kind = 1 + below(parser->maxTokenType);
      kinds.push_back(kind);
    };
    if (!walk(parser->ruleToStartState[rule], steps, onMatch))
      continue;
    --tries;
    if (kinds.size() > longest.size())
      longest = kinds;
  }
  std::string text;
  for (size_t kind : longest)
    (text += makeGap()) += makeToken(kind);
  return text + makeGap();
}

void Generator::damage(std::string &text) {
  size_t at = below(text.size() + 1);
  switch (below(6)) {
  case 0:
    text.erase(at, 1 + below(4));
    return;
  case 1:
    text.resize(at);
    return;
  case 2:
    text.insert(at, 1, below(4) ? char(below(256)) : '\0');
    return;
  case 3:
    text.insert(at, makeToken(1 + below(lexer->maxTokenType)));
    return;
  case 4:
    // A run that is long enough for the lexer's vector loops.
    text.insert(at, 10 + below(40), text[at]);
    return;
  default:
    // A piece with an opening bracket, repeated, may nest past the limit.
    at = std::min(text.find_first_of("[{", at), text.size());
    size_t begin = at - std::min(at, below(4));
    std::string piece = text.substr(begin, at + 1 - begin);
    for (size_t copies = 0; copies != limits::bracketDepth; ++copies)
      text.insert(begin, piece);
  }
}

static void print(StringRef parser, ArrayRef<Event> events) {
  llvm::errs() << parser << ':';
  for (Event event : events.take_front(8))
    llvm::errs() << formatText(" {} rule {} kind {} at {}+{};", event.what,
                               event.rule, event.kind, event.offset,
                               event.size);
  llvm::errs() << '\n';
}

template <typename Grammar> static bool agreeOn(StringRef name, size_t rounds) {
  Generator generator(Grammar::info());
  std::vector<size_t> startRules = generator.startRules();
  size_t refused = 0, tooDeep = 0;
  for (size_t round = 0; round != rounds; ++round) {
    size_t rule = startRules[round / 2 % startRules.size()];
    std::string input = generator.makeInput(rule);
    if (round % 2)
      generator.damage(input);

    SourceManager sources;
    StringRef text = sources.addText(name, input).text();
    Recorder<Grammar> fast{{}, text.begin()}, antlr = fast;
    parse<Grammar>(text, typename Grammar::Rule(rule), fast, ParserKind::Fast);
    parse<Grammar>(text, typename Grammar::Rule(rule), antlr,
                   ParserKind::Antlr);
    refused += fast.isRefused;
    tooDeep += fast.events.back().what == 'd';
    if (fast.events == antlr.events)
      continue;

    auto [left, right] = std::ranges::mismatch(fast.events, antlr.events);
    size_t alike = left - fast.events.begin();
    llvm::errs() << name << ": the parsers differ on \"";
    llvm::errs().write_escaped(text) << "\"\n";
    print("fast", ArrayRef(fast.events).drop_front(alike));
    print("antlr", ArrayRef(antlr.events).drop_front(alike));
    return false;
  }
  llvm::outs() << formatText("{}: {} accepted, {} refused, {} too deep\n", name,
                             rounds - refused, refused, tooDeep);
  // Agreement means little unless both verdicts occur.
  return std::min(refused, rounds - refused) > rounds / 100;
}

int main(int argc, char **argv) {
  size_t rounds = 400;
  if (argc > 1 && !llvm::to_integer(argv[1], rounds)) {
    llvm::errs() << "usage: test-parser-agreement [INPUTS_PER_GRAMMAR]\n";
    return 2;
  }
  bool allAgree = true;
#define CHECK_GRAMMAR(name) allAgree &= agreeOn<name##Grammar>(#name, rounds);
  FOR_EACH_GRAMMAR(CHECK_GRAMMAR)
  return !allAgree;
}
