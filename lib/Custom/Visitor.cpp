//===- Visitor.cpp - Evaluating custom rules all over a config ------------===//
#include "Visitor.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Emit/Json.h"

#include "llvm/ADT/StringSet.h"

using namespace cfgc;
using namespace cfgc::custom;

//===----------------------------------------------------------------------===//
// Walking and evaluating
//===----------------------------------------------------------------------===//

void Visitor::visitConfig(KeyHandler handler) {
  onKey = handler;
  if (auto planned = run.plan.visits.find(&run.plan.root);
      planned != run.plan.visits.end())
    visit(run.config.root, planned->second);
}

void Visitor::visit(ir::Message message, const Plan::Visit &planned) {
  self = message;
  for (unsigned index : planned.rules)
    if (std::optional<Budget> &budget = budgets[index]; budget && !isStopped) {
      evaluator.budget() = *budget;
      apply(run.plan.rules[index]);
      if (budget)
        budget = evaluator.budget();
    }
  if (planned.descends)
    visitParts(message);
}

void Visitor::visitParts(ir::Message message) {
  const auto &visits = run.plan.visits;
  if (message.type().wellKnown == schema::WellKnown::Any)
    if (ir::Message content = message.unpacked())
      if (auto planned = visits.find(&content.type()); planned != visits.end())
        return visit(content, planned->second);
  for (ir::Values values : message.fields())
    if (const schema::MessageType *type = values.field()->message)
      if (auto planned = visits.find(type); planned != visits.end())
        for (ir::Value value : values)
          visit(value.asMessage(), planned->second);
}

/// Whether the errors of the config have left \p inputs of \p rule as written.
bool Visitor::isSpared(const cel::Inputs &inputs,
                       const CheckedRule &rule) const {
  return run.guard(inputs, rule.parsed->readsRoot ? run.config.root : self);
}

void Visitor::apply(const CheckedRule &rule) {
  if (!rule.mistakes.empty()) [[unlikely]] {
    budgets[&rule - run.plan.rules.data()].reset();
    return run.diags.reportShared(rule.mistakes);
  }
  if (run.guard && !isSpared(rule.inputs, rule))
    return;
  evaluator.setThis(self);
  elementLoc = {};
  if (rule.when) {
    bool applies = false;
    if (const cel::Error *error = evaluator.getBool(*rule.when, applies))
      return reportError(rule, *rule.when, *error);
    if (!applies)
      return;
  }
  if (!rule.each)
    return judge(rule);

  ArrayRef<cel::Value> elements;
  if (const cel::Error *error = evaluator.getElements(*rule.each, elements))
    return reportError(rule, *rule.each, *error);
  for (const cel::Value &element : elements) {
    evaluator.setElement(element);
    elementLoc = element.loc;
    judge(rule);
    if (isStopped)
      return;
  }
}

void Visitor::judge(const CheckedRule &rule) {
  if (rule.parsed->demand == ParsedRule::Truth) {
    bool holds = false;
    if (const cel::Error *error = evaluator.getBool(*rule.subject, holds))
      reportError(rule, *rule.subject, *error);
    else if (!holds)
      reportFalse(rule);
  } else if (const cel::Error *error = evaluator.getKey(*rule.subject, key)) {
    reportError(rule, *rule.subject, *error);
  } else if (!key.empty()) {
    onKey(rule, key);
  }
}

//===----------------------------------------------------------------------===//
// Findings
//===----------------------------------------------------------------------===//

SourceLoc Visitor::locate(const cel::Node &expression) {
  if (elementLoc)
    return elementLoc;
  for (const cel::Mention &mention : cel::findMentions(expression))
    if (mention.isOfThis)
      if (SourceLoc loc = evaluator.locate(mention))
        return loc;
  return self.loc();
}

/// A value that has no text still leaves the finding readable. Unless
/// \p isBare, the text is JSON, and a long one is cut.
std::string Visitor::show(const cel::Node &expression, bool isBare) {
  ir::Datum datum;
  if (const cel::Error *error = evaluator.getDatum(expression, datum))
    return formatText("<{}>", error->message);
  std::string text = isBare ? emit::toBareText(datum) : emit::toJson(datum);
  evaluator.budget().spend(text.size());
  size_t end = 80;
  if (isBare || text.size() <= end)
    return text;
  while (isContinuationByte(text[end]))
    --end;
  return text.substr(0, end) + "...";
}

std::string Visitor::explainByDefault(const CheckedRule &rule) {
  StringRef subject = rule.parsed->subject->text;
  if (rule.parsed->demand != ParsedRule::Truth)
    return formatText("'{}' must be unique, but is {} again", subject,
                      show(*rule.subject, /*isBare=*/false));

  std::vector<std::string> facts;
  llvm::StringSet<> seen;
  for (const cel::Mention &mention : cel::findMentions(*rule.subject)) {
    if (!seen.insert(mention.text).second)
      continue;
    std::string value = show(*mention.node, /*isBare=*/false);
    if (mention.isTest)
      value = value == "true" ? "set" : value == "false" ? "not set" : value;
    facts.push_back(formatText("{} is {}", mention.text, value));
  }
  return formatText("'{}' does not hold{}{}", subject,
                    facts.empty() ? "" : ", where ", joinWords(facts, "and"));
}

std::string Visitor::explain(const CheckedRule &rule) {
  if (rule.parsed->message.empty())
    return explainByDefault(rule);
  std::string text;
  for (auto [piece, value] :
       llvm::zip_equal(rule.parsed->message, rule.shown)) {
    text += piece.text;
    if (!value)
      continue;
    cel::Inputs inputs;
    if (run.guard)
      inputs.add(*value);
    text += !run.guard || isSpared(inputs, rule) ? show(*value, /*isBare=*/true)
                                                 : "<unknown>";
  }
  return text;
}

namespace {
/// A message that is made only if its diagnostic is kept.
struct Explanation {
  Visitor &visitor;
  const CheckedRule &rule;

  friend std::string format_as(const Explanation &lazy) {
    return lazy.visitor.explain(lazy.rule);
  }
};
} // namespace

[[gnu::cold]] void Visitor::reportFalse(const CheckedRule &rule) {
  run.diags.report(locate(*rule.subject), rule.parsed->rule, "{}",
                   Explanation{*this, rule});
}

[[gnu::cold]] void Visitor::reportError(const CheckedRule &rule,
                                        const cel::Node &expression,
                                        const cel::Error &error) {
  const Rule &own = rule.parsed->rule;
  isStopped = error.isPastLimit;
  if (walk == Walk::Second && !isStopped)
    return;
  if (DiagnosticBuilder finding =
          isStopped
              ? run.diags.report(locate(expression), rule::Limit,
                                 "the rule '{}' cannot go on in this file: {}",
                                 own.name, error.message)
              : run.diags.report(locate(expression), own,
                                 "the rule cannot be evaluated here: {}",
                                 error.message))
    finding.note(run.plan.set.describe(error.range),
                 "in this part of the rule");
}
