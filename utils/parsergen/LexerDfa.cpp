//===- LexerDfa.cpp - From a lexer's ATN to a minimal byte DFA ------------===//
//
// The subset construction turns the ATN into a DFA, and Moore's algorithm then
// minimizes it. An ATN differs from an NFA in that a rule may call a fragment,
// so a member of a subset is a call stack and not just a state.
//
//===----------------------------------------------------------------------===//
#include "LexerDfa.h"

#include <atn/ActionTransition.h>
#include <atn/DecisionState.h>
#include <atn/LexerAction.h>
#include <atn/RuleTransition.h>
#include <atn/TokensStartState.h>
#include <map>

using namespace cfgc::parsergen;
using namespace antlr4::atn;

namespace {
/// An ATN state, on top of the states that open fragments return to.
using Thread = std::vector<size_t>;
using ThreadSet = std::set<Thread>;

/// Gives each distinct key the next number.
template <typename Key> struct Numbering {
  int numberOf(const Key &key) {
    auto [entry, isNew] = numbers.try_emplace(key, keys.size());
    if (isNew)
      keys.push_back(key);
    return entry->second;
  }

  std::map<Key, int> numbers;
  std::vector<Key> keys;
};
} // namespace

/// Adds \p thread and all that it reaches without reading a byte.
static void addClosure(const ATN &atn, Thread thread, ThreadSet &threads) {
  if (thread.size() > 32)
    throw std::runtime_error("a recursive lexer rule has no DFA");
  if (!threads.insert(thread).second)
    return;
  const ATNState &state = *atn.states[thread.back()];
  thread.pop_back();
  if (state.getStateType() == ATNStateType::RULE_STOP) {
    if (!thread.empty())
      addClosure(atn, thread, threads);
    return;
  }
  for (const auto &transition : state.transitions) {
    if (!transition->isEpsilon())
      continue;
    Thread next = thread;
    if (transition->getTransitionType() == TransitionType::RULE)
      next.push_back(static_cast<const RuleTransition &>(*transition)
                         .followState->stateNumber);
    next.push_back(transition->target->stateNumber);
    addClosure(atn, next, threads);
  }
}

/// The threads that can read \p byte, moved over it.
static ThreadSet step(const ATN &atn, const ThreadSet &threads, size_t byte) {
  ThreadSet moved;
  for (const Thread &thread : threads)
    for (const auto &transition : atn.states[thread.back()]->transitions)
      if (!transition->isEpsilon() && transition->matches(byte, 0, 255)) {
        Thread next = thread;
        next.back() = transition->target->stateNumber;
        moved.insert(next);
      }
  return moved;
}

static size_t acceptedToken(const ATN &atn, const ThreadSet &threads) {
  std::set<size_t> rules;
  for (const Thread &thread : threads)
    if (const ATNState &state = *atn.states[thread.back()];
        thread.size() == 1 && state.getStateType() == ATNStateType::RULE_STOP)
      rules.insert(state.ruleIndex);
  return rules.empty() ? 0 : atn.ruleToTokenType[*rules.begin()];
}

static std::vector<LexerDfa::State> constructSubsets(const ATN &atn) {
  Numbering<ThreadSet> kernels;
  kernels.numberOf({{atn.modeToStartState[0]->stateNumber}});
  std::vector<LexerDfa::State> states;
  while (states.size() != kernels.keys.size()) {
    ThreadSet threads;
    for (const Thread &thread : kernels.keys[states.size()])
      addClosure(atn, thread, threads);
    LexerDfa::State &state = states.emplace_back();
    state.token = acceptedToken(atn, threads);
    for (size_t byte = 0; byte != 256; ++byte) {
      ThreadSet moved = step(atn, threads, byte);
      state.next[byte] =
          moved.empty() ? LexerDfa::noState : kernels.numberOf(moved);
    }
  }
  return states;
}

/// Moore's algorithm: splits classes of states until no byte tells two states
/// of one class apart.
static std::vector<LexerDfa::State>
minimize(const std::vector<LexerDfa::State> &states) {
  std::vector<int> classes(states.size());
  while (true) {
    Numbering<LexerDfa::State> distinct;
    std::vector<int> refined;
    for (LexerDfa::State state : states) {
      for (int &next : state.next)
        if (next != LexerDfa::noState)
          next = classes[next];
      refined.push_back(distinct.numberOf(state));
    }
    if (refined == classes)
      return distinct.keys;
    classes = refined;
  }
}

static void readCommands(const ATN &atn, LexerDfa &dfa) {
  for (const ATNState *state : atn.states) {
    if (!state)
      continue;
    for (const auto &transition : state->transitions) {
      if (transition->getTransitionType() == TransitionType::PREDICATE)
        throw std::runtime_error("predicates are not supported");
      if (transition->getTransitionType() != TransitionType::ACTION)
        continue;
      size_t action =
          static_cast<const ActionTransition &>(*transition).actionIndex;
      TokenSet token = TokenSet{1} << atn.ruleToTokenType[state->ruleIndex];
      LexerActionType type = atn.lexerActions[action]->getActionType();
      if (type == LexerActionType::SKIP)
        dfa.skipped |= token;
      else if (type == LexerActionType::CHANNEL)
        dfa.hidden |= token;
      else
        throw std::runtime_error("the only commands are skip and channel");
    }
  }
}

LexerDfa cfgc::parsergen::buildLexerDfa(const Grammar &grammar) {
  const ATN &atn = *grammar.lexer.atn;
  for (const DecisionState *decision : atn.decisionToState)
    if (decision->nonGreedy)
      throw std::runtime_error("non-greedy loops are not supported");

  LexerDfa dfa;
  readCommands(atn, dfa);
  dfa.states = minimize(constructSubsets(atn));
  for (int next : dfa.states[0].next)
    if (next == LexerDfa::noState || !dfa.states[next].token)
      throw std::runtime_error("the last lexer rule must match any one byte");
  for (size_t state = 1; state != dfa.states.size(); ++state)
    if (dfa.states[state].next[0] != LexerDfa::noState)
      throw std::runtime_error("no token may continue with the byte 0");
  return dfa;
}

std::map<int, ByteSet> LexerDfa::edgesOf(int state) const {
  std::map<int, ByteSet> edges;
  for (size_t byte = 0; byte != 256; ++byte)
    if (int next = states[state].next[byte]; next != noState)
      edges[next].set(byte);
  return edges;
}

ByteSet cfgc::parsergen::unite(const std::map<int, ByteSet> &edges) {
  ByteSet all;
  for (const auto &[next, bytes] : edges)
    all |= bytes;
  return all;
}
