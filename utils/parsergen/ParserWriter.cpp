//===- ParserWriter.cpp - An LL(1) parser's ATN as direct code ------------===//
//
// Writes a recursive descent parser. ANTLR compiles each rule to an augmented
// transition network (ATN), and each state of that becomes a label. For
// `list : '[' element* ']'` the function is, in outline:
//
//   enter(List); if (!match('[')) return fail(...);
//   loop: if (next is ']') goto end;
//         if (!parseElement()) return abandon(List); goto loop;
//   end:  if (!match(']')) return fail(...); exit(List); return true;
//
// Decisions use the LL(1) sets that ANTLR computes, and a grammar whose sets
// overlap is refused. A rule's FOLLOW set is a template argument, so that each
// match can tell the lexer's fast path which tokens to expect. Errors are
// handled by panic-mode recovery, at the rules that `@recover` names.
//
//===----------------------------------------------------------------------===//
#include "Writers.h"

#include <Token.h>
#include <atn/LL1Analyzer.h>
#include <atn/RuleStartState.h>
#include <atn/RuleTransition.h>
#include <bit>
#include <misc/IntervalSet.h>

using namespace cfgc::parsergen;
using namespace antlr4::atn;

namespace {
/// Writes the function for one rule, with a label for each ATN state.
class RuleWriter {
public:
  RuleWriter(const Grammar &grammar, size_t rule, std::ostream &os)
      : grammar(grammar), atn(*grammar.parser.atn), rule(rule), os(os) {}

  /// \p follow is all that may come after the rule.
  void write(TokenSet follow);

private:
  std::string enumerator(size_t index) const {
    return "Rule::" + enumeratorOf(grammar.parser.ruleNames[index]);
  }
  bool isRecoveryRule(size_t index) const {
    return grammar.recoveryRules.contains(grammar.parser.ruleNames[index]);
  }
  bool isInline(size_t index) const {
    return grammar.inlineRules.contains(grammar.parser.ruleNames[index]);
  }
  std::string jump(ATNState *state);
  std::string fail(TokenSet expected) const;
  std::string expectedAt(ATNState *state) const;
  std::vector<TokenSet> lookaheadOf(ATNState *decision) const;
  bool entersRecoveryLoop(ATNState *decision) const;
  void writeDecision(ATNState *state);
  void writeCall(const RuleTransition &call);
  void writeMatch(const Transition &transition);
  void writeState(ATNState *state);

  const Grammar &grammar;
  const ATN &atn;
  size_t rule;
  std::ostream &os;
  std::set<ATNState *> seen;
  std::vector<ATNState *> pending;
};
} // namespace

static TokenSet toTokenSet(const antlr4::misc::IntervalSet &types) {
  TokenSet tokens = 0;
  for (ssize_t type : types.toList())
    if (size_t(type) != antlr4::Token::EPSILON)
      tokens |= TokenSet{1} << std::max<ssize_t>(type, 0);
  return tokens;
}

static std::string toCode(TokenSet tokens) {
  return "TokenSet::fromBits(" + std::to_string(tokens) + "U)";
}

static bool mayEndRule(const ATN &atn, ATNState *state) {
  return atn.nextTokens(state).contains(antlr4::Token::EPSILON);
}

static std::vector<const RuleTransition *> callsIn(const ATN &atn,
                                                   size_t rule) {
  std::vector<const RuleTransition *> calls;
  for (const ATNState *state : atn.states)
    if (state && state->ruleIndex == rule && !state->transitions.empty() &&
        state->transitions[0]->getTransitionType() == TransitionType::RULE)
      calls.push_back(
          static_cast<const RuleTransition *>(state->transitions[0].get()));
  return calls;
}

/// The FOLLOW set of each rule, by iterating to a fixed point. That of a start
/// rule is empty.
static std::vector<TokenSet> findFollowSets(const ATN &atn) {
  std::vector<TokenSet> follow(atn.ruleToStartState.size()), before;
  while (follow != before) {
    before = follow;
    for (size_t caller = 0; caller != follow.size(); ++caller)
      for (const RuleTransition *call : callsIn(atn, caller))
        follow[call->target->ruleIndex] |=
            toTokenSet(atn.nextTokens(call->followState)) |
            (mayEndRule(atn, call->followState) ? follow[caller] : 0);
  }
  return follow;
}

static bool isRuleStop(const ATNState *state) {
  return state->getStateType() == ATNStateType::RULE_STOP;
}

/// The first state from \p state on that is more than an epsilon move.
static ATNState *skipEpsilons(ATNState *state) {
  while (!isRuleStop(state) && state->transitions.size() == 1 &&
         state->transitions[0]->getTransitionType() == TransitionType::EPSILON)
    state = state->transitions[0]->target;
  return state;
}

std::string RuleWriter::jump(ATNState *state) {
  state = skipEpsilons(state);
  if (seen.insert(state).second)
    pending.push_back(state);
  return "goto s" + std::to_string(state->stateNumber) + ";\n";
}

std::string RuleWriter::fail(TokenSet expected) const {
  return "return this->fail(" + enumerator(rule) + ", " + toCode(expected) +
         ", next.token());\n";
}

/// An expression for the tokens that may come at \p state.
std::string RuleWriter::expectedAt(ATNState *state) const {
  return std::to_string(toTokenSet(atn.nextTokens(state))) +
         (mayEndRule(atn, state) ? "U | Follow" : "U");
}

std::vector<TokenSet> RuleWriter::lookaheadOf(ATNState *decision) const {
  std::vector<TokenSet> alternatives;
  TokenSet taken = 0;
  for (const auto &types : LL1Analyzer(atn).getDecisionLookahead(decision)) {
    TokenSet tokens = toTokenSet(types);
    if (TokenSet clash = tokens & taken)
      throw std::runtime_error(
          "rule '" + grammar.parser.ruleNames[rule] + "' is not LL(1): " +
          grammar.tokenNames[std::countr_zero(clash)] + " starts two branches");
    taken |= tokens;
    alternatives.push_back(tokens);
  }
  return alternatives;
}

/// Whether \p decision is that of `r*` for a recovery rule r.
bool RuleWriter::entersRecoveryLoop(ATNState *decision) const {
  if (decision->getStateType() != ATNStateType::STAR_LOOP_ENTRY)
    return false;
  const auto &body =
      skipEpsilons(decision->transitions[0]->target)->transitions;
  return body.size() == 1 &&
         body[0]->getTransitionType() == TransitionType::RULE &&
         isRecoveryRule(body[0]->target->ruleIndex);
}

/// A token that fits no branch enters the loop if this is a recovery loop, so
/// that the loop continues after the error. Otherwise it ends the rule if the
/// rule may end here, and else it is an error.
void RuleWriter::writeDecision(ATNState *state) {
  std::vector<TokenSet> lookahead = lookaheadOf(state);
  ATNState *otherwise = nullptr;
  if (entersRecoveryLoop(state)) {
    otherwise = state->transitions[0]->target;
    lookahead[1] |= 1; // The end of the input ends the loop.
  } else {
    for (const auto &branch : state->transitions)
      if (mayEndRule(atn, branch->target))
        otherwise = branch->target;
  }
  for (size_t i = 0; i != lookahead.size(); ++i)
    if (ATNState *target = state->transitions[i]->target; target != otherwise)
      os << "      if (next.isIn(" << toCode(lookahead[i]) << ")) "
         << jump(target);
  os << "      "
     << (otherwise ? jump(otherwise) : fail(toTokenSet(atn.nextTokens(state))));
}

void RuleWriter::writeCall(const RuleTransition &call) {
  size_t callee = call.target->ruleIndex;
  std::string name = "parse" + enumeratorOf(grammar.parser.ruleNames[callee]);
  std::string parse =
      isInline(callee)
          ? name + "<" + expectedAt(call.followState) + ">(next)"
          : "this->template call<&Parser::" + name + "OutOfLine>(next)";
  if (isRecoveryRule(callee))
    os << "      { auto mark = this->mark(next); if (!" << parse
       << ") [[unlikely]] next = this->recover(" << enumerator(callee)
       << ", mark, next.token()); }\n";
  else
    os << "      if (!" << parse << ") [[unlikely]] return this->abandon("
       << enumerator(rule) << ");\n";
  os << "      " << jump(call.followState);
}

void RuleWriter::writeMatch(const Transition &transition) {
  if (transition.isEpsilon())
    throw std::runtime_error(
        "actions, predicates and left recursion are not supported");
  TokenSet tokens = transition.matches(antlr4::Token::EOF, 1, atn.maxTokenType);
  for (size_t type = 1; type <= atn.maxTokenType; ++type)
    if (transition.matches(type, 1, atn.maxTokenType))
      tokens |= TokenSet{1} << type;
  os << "      if (!this->template match<" << enumerator(rule) << ", " << tokens
     << "U, " << expectedAt(transition.target) << ">(next)) [[unlikely]] "
     << fail(tokens) << "      " << jump(transition.target);
}

void RuleWriter::writeState(ATNState *state) {
  os << "    s" << state->stateNumber << ":\n";
  if (isRuleStop(state))
    os << "      this->builder.exit(" << enumerator(rule) << ");\n"
       << "      return true;\n";
  else if (state->transitions.size() > 1)
    writeDecision(state);
  else if (const Transition &only = *state->transitions[0];
           only.getTransitionType() == TransitionType::RULE)
    writeCall(static_cast<const RuleTransition &>(only));
  else
    writeMatch(only);
}

/// A rule that is not inlined also gets a function `parseRuleOutOfLine`, which
/// takes the next token from its caller and hands one back.
void RuleWriter::write(TokenSet follow) {
  std::string name = "parse" + enumeratorOf(grammar.parser.ruleNames[rule]);
  if (!isInline(rule))
    os << "\n    bool " << name << "OutOfLine() {\n"
       << "      Lookahead next = this->savedToken;\n"
       << "      bool isComplete = " << name << "<" << follow << "U>(next);\n"
       << "      this->savedToken = next.token();\n      return isComplete;\n  "
          "  }";
  os << "\n    template <uint64_t Follow> CFGC_INLINE_RULE bool " << name
     << "(Lookahead &next) {\n      this->builder.enter(" << enumerator(rule)
     << ");\n      " << jump(atn.ruleToStartState[rule]);
  while (!pending.empty()) {
    ATNState *state = pending.back();
    pending.pop_back();
    writeState(state);
  }
  os << "    }\n";
}

void cfgc::parsergen::writeParser(const Grammar &grammar, std::ostream &os) {
  std::string base = "ParserBase<" + grammar.name + "Grammar, Builder>";
  os << "\n  template <typename Builder> class Parser : public " << base
     << " {\n"
     << "  public:\n    using " << base << "::ParserBase;\n\n"
     << "    void parse(Rule start) {\n      switch (start) {\n";
  const std::vector<std::string> &rules = grammar.parser.ruleNames;
  std::vector<TokenSet> follow = findFollowSets(*grammar.parser.atn);
  for (size_t rule = 0; rule != rules.size(); ++rule)
    if (!follow[rule])
      os << "      case Rule::" << enumeratorOf(rules[rule]) << ": parse"
         << enumeratorOf(rules[rule]) << "OutOfLine(); return;\n";
  os << "      default: llvm_unreachable(\"not a start rule\");\n"
        "      }\n    }\n\n  private:";
  for (size_t rule = 0; rule != rules.size(); ++rule)
    RuleWriter(grammar, rule, os).write(follow[rule]);
  os << "  };\n";
}
