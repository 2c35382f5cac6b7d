//===- RuleSet.cpp - The rules that a project file defines ----------------===//
#include "cfgc/Custom/RuleSet.h"
#include "Plan.h"
#include "Reader.h"

using namespace cfgc;
using namespace cfgc::custom;

/// Mistakes are kept for many configs, whose own options then apply.
static const DiagnosticOptions keepsAllMistakes{.errorLimit = 0};

RuleSet::RuleSet(ir::Message project, SourceBuffer &buffer,
                 syntax::ParseContext context)
    : sources(context.diags.sources()) {
  DiagnosticEngine diags(sources, keepsAllMistakes);
  rules.reserve(project.all("rule").size());
  for (ir::Value entry : project.all("rule"))
    rules.push_back(readRule(entry.asMessage(), buffer,
                             {diags, context.arena, context.parser}));
  syntaxErrors = diags.take();
}

RuleSet::~RuleSet() = default;

const Plan &RuleSet::planFor(const schema::MessageType &root,
                             std::shared_ptr<const void> owner) const {
  std::lock_guard lock(mutex);
  std::unique_ptr<Plan> &plan = plans[&root];
  if (!plan) {
    DiagnosticEngine diags(sources, keepsAllMistakes);
    plan = std::make_unique<Plan>(*this, root, diags);
    plan->schemaOwner = std::move(owner);
  }
  return *plan;
}

PresumedLoc RuleSet::describe(SourceRange range) const {
  std::lock_guard lock(mutex);
  return sources.describe(range);
}

/// The order depends neither on addresses nor on threads.
std::vector<const Plan *> RuleSet::sortedPlans() const {
  std::lock_guard lock(mutex);
  std::vector<const Plan *> sorted;
  for (const auto &[root, plan] : plans)
    sorted.push_back(plan.get());
  std::ranges::sort(sorted, {}, [](const Plan *plan) {
    return std::pair(plan->root.fullName, plan->root.pool->messages().size());
  });
  return sorted;
}

std::vector<std::pair<const ParsedRule *, StringRef>>
RuleSet::findUnmatched() const {
  std::vector<const Plan *> all = sortedPlans();
  Selection isMatched(rules.size());
  for (const Plan *plan : all)
    for (const CheckedRule &rule : plan->rules)
      isMatched.set(rule.parsed - rules.data());

  std::vector<std::pair<const ParsedRule *, StringRef>> unmatched;
  for (auto [index, rule] : llvm::enumerate(rules)) {
    if (isMatched[index] || !rule.isWellFormed)
      continue;
    NameMatcher matcher(rule.type);
    for (const Plan *plan : all)
      for (const schema::MessageType &type : plan->root.pool->messages())
        matcher.consider(rule.type.contains('.') ? type.fullName : type.name());
    unmatched.emplace_back(&rule, matcher.best());
  }
  return unmatched;
}

std::vector<Diagnostic> RuleSet::findUnfitting() const {
  // For each rule, the schema with which it gets furthest.
  std::map<const ParsedRule *, const CheckedRule *> best;
  auto rank = [](const CheckedRule &rule) {
    if (rule.mistakes.empty())
      return std::pair(INT64_MIN, false);
    return std::pair(-int64_t(rule.mistakes[0].location.offset), !rule.mustFit);
  };
  for (const Plan *plan : sortedPlans())
    for (const CheckedRule &rule : plan->rules)
      if (const CheckedRule *&rival = best[rule.parsed];
          !rival || rank(rule) < rank(*rival))
        rival = &rule;

  std::vector<Diagnostic> mistakes;
  for (const auto &[parsed, rule] : best)
    llvm::append_range(mistakes, rule->mistakes);
  return mistakes;
}
