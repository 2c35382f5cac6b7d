//===- Visitor.h - Evaluating custom rules all over a config --------------===//
#pragma once

#include "Plan.h"
#include "cfgc/Custom/Run.h"

namespace cfgc::custom {
/// Walks a config once, and evaluates each rule wherever it applies. It reports
/// a `require` that is false and whatever cannot be evaluated.
class Visitor {
public:
  /// It may call locate() and explain().
  using KeyHandler = function_ref<void(const CheckedRule &, StringRef key)>;

  /// A second walk is quiet about the errors that the first has reported.
  enum class Walk : uint8_t { First, Second };

  Visitor(const Run &run, Walk walk)
      : run(run), walk(walk), evaluator(run.plan.program, run.config),
        budgets(run.plan.rules.size()) {}

  /// Makes \p rule take part.
  void add(const CheckedRule &rule) {
    budgets[&rule - run.plan.rules.data()] = evaluator.budget();
  }

  /// Calls \p handler with each key of a `unique` rule. It stops at a limit.
  void visitConfig(KeyHandler handler);
  bool isPastLimit() const { return isStopped; }

  /// Where a finding about \p expression points, for the current message and
  /// element.
  SourceLoc locate(const cel::Node &expression);
  /// The message of a finding of \p rule, for the same.
  std::string explain(const CheckedRule &rule);

private:
  void visit(ir::Message message, const Plan::Visit &planned);
  void visitParts(ir::Message message);
  bool isSpared(const cel::Inputs &inputs, const CheckedRule &rule) const;
  void apply(const CheckedRule &rule);
  void judge(const CheckedRule &rule);
  void reportFalse(const CheckedRule &rule);
  void reportError(const CheckedRule &rule, const cel::Node &expression,
                   const cel::Error &error);
  std::string show(const cel::Node &expression, bool isBare);
  std::string explainByDefault(const CheckedRule &rule);

  const Run &run;
  Walk walk;
  cel::Evaluator evaluator;
  /// For each rule of the plan that takes part, the steps that it has left.
  std::vector<std::optional<Budget>> budgets;
  KeyHandler onKey;
  bool isStopped = false;
  ir::Message self;
  SourceLoc elementLoc;
  std::string key;
};
} // namespace cfgc::custom
