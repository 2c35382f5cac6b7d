//===- Automaton.cpp - One NFA for any number of patterns -----------------===//
#include "Automaton.h"

using namespace cfgc;
using namespace cfgc::dialect::acceleration;
using State = Automaton::State;

void Automaton::clear() {
  nodes.assign(1, {});
  edges.clear();
  shared.clear();
}

State Automaton::addState() {
  // A state takes memory for good, so it counts for more than a look at an
  // edge.
  work += 16;
  nodes.emplace_back();
  return nodes.size() - 1;
}

void Automaton::connect(State from, State to, Label label) {
  edges.push_back({{label, to}, nodes[from].firstEdge});
  nodes[from].firstEdge = edges.size() - 1;
}

State Automaton::extendByStep(State from, Label label) {
  if (label == label::nothing)
    return from;
  for (uint32_t i = nodes[from].firstEdge; i != noEdge;
       i = edges[i].next, ++work)
    if (edges[i].label == label)
      return edges[i].target;
  State to = addState();
  connect(from, to, label);
  return to;
}

State Automaton::extendByChoice(State from, const Expr &choice) {
  State join = addState();
  for (const Expr &branch : choice.operands)
    connect(extend(from, branch), join);
  return join;
}

State Automaton::extendByRepetition(State from, const Expr &repetition) {
  const Expr &body = repetition.operands[0];
  bool loops = repetition.max == Expr::unbounded;
  // A loop stands for the last of the rounds that are required.
  for (unsigned round = loops; round < repetition.min; ++round)
    from = extend(from, body);

  State join = addState();
  connect(from, join);
  if (loops) {
    State afterBody = extend(join, body);
    connect(afterBody, join);
    return repetition.min ? afterBody : join;
  }
  for (unsigned round = repetition.min; round != repetition.max; ++round) {
    from = extend(from, body);
    connect(from, join);
  }
  return join;
}

State Automaton::extend(State from, const Expr &expr) {
  if (expr.kind == Expr::Step)
    return extendByStep(from, expr.label);
  if (expr.kind == Expr::Sequence) {
    for (const Expr &operand : expr.operands)
      from = extend(from, operand);
    return from;
  }
  work += expr.text.size();
  std::tuple key{from, uint8_t(expr.ignoresCase), expr.text};
  if (auto found = shared.find(key); found != shared.end())
    return found->second;
  State to = expr.kind == Expr::Choice ? extendByChoice(from, expr)
                                       : extendByRepetition(from, expr);
  return shared[key] = to;
}

void Automaton::add(const Regex &regex, uint32_t rule) {
  for (const Expr &branch : regex.root.operands)
    connect(extend(start, branch), rule, label::accept);
}

void Automaton::expand(ArrayRef<State> active, Frontier &frontier) {
  frontier.moves.clear();
  frontier.rules.clear();
  if (++visit == 0) {
    for (Node &node : nodes)
      node.lastVisit = 0;
    visit = 1;
  }
  bool isAtStart = active == ArrayRef(start);

  // What lies behind a `$` can match, but can read no more, so it comes last.
  SmallVector<State, 32> reading(active), ending;
  for (SmallVector<State, 32> *pending : {&reading, &ending}) {
    while (!pending->empty()) {
      Node &node = nodes[pending->pop_back_val()];
      if (std::exchange(node.lastVisit, visit) == visit)
        continue;
      for (uint32_t i = node.firstEdge; i != noEdge;
           i = edges[i].next, ++work) {
        const Edge &edge = edges[i];
        if (edge.label == label::accept)
          frontier.rules.push_back(edge.target);
        else if (edge.label == label::atEnd)
          ending.push_back(edge.target);
        else if (edge.label == label::nothing ||
                 (edge.label == label::atStart && isAtStart))
          pending->push_back(edge.target);
        else if (edge.label != label::atStart && pending == &reading)
          frontier.moves.push_back(edge);
      }
    }
  }
}
