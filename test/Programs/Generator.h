//===- Generator.h - Seeded inputs for any grammar ------------------------===//
#pragma once

#include "cfgc/Syntax/Parser.h"

#include "llvm/ADT/StringExtras.h"

#include <map>
#include <random>

// Last, because ANTLR undefines EOF.
#include <Token.h>
#include <atn/ATN.h>
#include <atn/ATNDeserializer.h>
#include <atn/RuleStartState.h>
#include <atn/RuleStopState.h>
#include <atn/RuleTransition.h>

namespace cfgc::syntax {

namespace atn = antlr4::atn;

/// Makes inputs by random walks through a grammar's two ATNs.
class Generator {
public:
  explicit Generator(const GrammarInfo &grammar)
      : grammar(grammar), lexer(load(grammar.lexerAtn)),
        parser(load(grammar.parserAtn)) {
    findExits(*lexer);
    findExits(*parser);
  }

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

  void findExits(const atn::ATN &network);
  void walk(const atn::ATNState *state, size_t &steps,
            function_ref<void(const atn::Transition &)> onMatch);
  std::string makeToken(size_t kind);
  std::string makeGap();

  GrammarInfo grammar;
  std::unique_ptr<atn::ATN> lexer, parser;
  /// The first step of the shortest way to the end of a state's rule.
  struct Exit {
    size_t length = UINT32_MAX;
    const atn::Transition *first = nullptr;
  };
  std::map<const atn::ATNState *, Exit> exits;
  std::mt19937 random{1};
};

static const atn::RuleTransition *asCall(const atn::Transition &transition) {
  return transition.getTransitionType() == atn::TransitionType::RULE
             ? static_cast<const atn::RuleTransition *>(&transition)
             : nullptr;
}

inline std::vector<size_t> Generator::startRules() const {
  // A rule's stop state leads back to its callers.
  std::vector<size_t> rules;
  for (auto [rule, start] : llvm::enumerate(parser->ruleToStartState))
    if (start->stopState->transitions.empty())
      rules.push_back(rule);
  return rules;
}

inline void Generator::findExits(const atn::ATN &network) {
  for (const atn::ATNState *stop : network.ruleToStopState)
    exits[stop].length = 0;
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (const atn::ATNState *state : llvm::reverse(network.states))
      for (size_t i = 0; state && i != state->transitions.size(); ++i) {
        const atn::Transition &transition = *state->transitions[i];
        const atn::RuleTransition *call = asCall(transition);
        size_t length = 1 + exits[transition.target].length +
                        (call ? exits[call->followState].length : 0);
        if (length < exits[state].length) {
          exits[state] = {length, &transition};
          hasChanged = true;
        }
      }
}

/// Goes on to the end of the rule: at random while it has \p steps, and then by
/// the shortest way. In a grammar of expressions, chance alone rarely ends.
inline void
Generator::walk(const atn::ATNState *state, size_t &steps,
                function_ref<void(const atn::Transition &)> onMatch) {
  while (state->getStateType() != atn::ATNStateType::RULE_STOP) {
    const atn::Transition &transition =
        steps ? *state->transitions[below(state->transitions.size())]
              : *exits[state].first;
    steps -= steps != 0;
    state = transition.target;
    if (const atn::RuleTransition *call = asCall(transition)) {
      walk(state, steps, onMatch);
      state = call->followState;
    } else if (!transition.isEpsilon()) {
      onMatch(transition);
    }
  }
}

inline std::string Generator::makeToken(size_t kind) {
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
inline std::string Generator::makeGap() {
  std::string gap;
  TokenKind kind = 1 + below(lexer->maxTokenType);
  if (grammar.skipped.contains(kind) || grammar.hidden.contains(kind))
    gap = makeToken(kind);
  static constexpr char space[readPadding + 1] = " ";
  if (below(8) && grammar.skipped.contains(grammar.lex(space, space + 1).kind))
    gap += ' ';
  return gap;
}

inline std::string Generator::makeInput(size_t rule) {
  // Short inputs are by far the likeliest, so take the longest of a few.
  std::vector<size_t> longest;
  for (size_t tries = 1 + below(12); tries; --tries) {
    std::vector<size_t> kinds;
    size_t steps = below(400);
    auto onMatch = [&](const atn::Transition &edge) {
      if (edge.matches(antlr4::Token::EOF, 1, parser->maxTokenType))
        return;
      size_t kind = 0;
      while (!edge.matches(kind, 1, parser->maxTokenType))
        kind = 1 + below(parser->maxTokenType);
      kinds.push_back(kind);
    };
    walk(parser->ruleToStartState[rule], steps, onMatch);
    if (kinds.size() > longest.size())
      longest = kinds;
  }
  std::string text;
  for (size_t kind : longest)
    (text += makeGap()) += makeToken(kind);
  return text + makeGap();
}

inline void Generator::damage(std::string &text) {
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

} // namespace cfgc::syntax
