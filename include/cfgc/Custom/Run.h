//===- Run.h - Running custom rules on one config -------------------------===//
#pragma once

#include "cfgc/Basic/Repeats.h"
#include "cfgc/CEL/Evaluator.h"
#include "cfgc/Custom/RuleSet.h"

#include <functional>

namespace cfgc::custom {
struct CheckedRule;

/// For a config that has lost values to errors, says whether a rule with these
/// inputs can be trusted on a message. That is the root if the rule reads
/// `root`.
using Guard = std::function<bool(const cel::Inputs &, ir::Message)>;

/// What the rules have seen of one config.
struct Run {
  /// The keys that a `unique` rule has computed, in no particular order.
  struct Keys {
    const CheckedRule *rule;
    NameList list;
  };

  /// Runs the \p selected rules, and reports their findings and mistakes.
  Run(const Plan &plan, const Selection &selected, cel::Config config,
      DiagnosticEngine &diags, Guard guard = nullptr);

  const Plan &plan;
  cel::Config config;
  DiagnosticEngine &diags;
  Guard guard;
  Arena arena;
  /// Those of the rules with `across_files`, for checkAcrossFiles.
  std::vector<Keys> sharedKeys;
};

/// Reports to each of \p runs the keys that an earlier one has too.
void checkAcrossFiles(ArrayRef<Run *> runs);
} // namespace cfgc::custom
