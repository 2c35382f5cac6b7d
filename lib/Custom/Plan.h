//===- Plan.h - Custom rules that are checked against one schema ----------===//
#pragma once

#include "cfgc/CEL/Program.h"
#include "cfgc/Custom/RuleSet.h"

#include "llvm/ADT/DenseMap.h"

namespace cfgc::custom {
struct CheckedRule {
  const ParsedRule *parsed;
  const schema::MessageType *type = nullptr; ///< Null if the name is ambiguous.
  const cel::Node *when = nullptr, *each = nullptr, *subject = nullptr;
  /// One for each piece of the message, and null if that has no value.
  SmallVector<const cel::Node *, 2> shown;

  cel::Inputs inputs; ///< Of its verdict, but not of its message.
  /// A rule with mistakes cannot run.
  std::vector<Diagnostic> mistakes;
  /// Whether it must fit this schema. If no fields lead to its type, or it
  /// reads a `root` of another type than its own, it may be meant for another
  /// root. Its mistakes then count only in a config that has a message of its
  /// type.
  bool mustFit = true;
};

/// The rules whose type one schema has. It is constant once built.
struct Plan {
  /// Reports to \p diags, but moves those diagnostics into the rules.
  Plan(const RuleSet &set, const schema::MessageType &root,
       DiagnosticEngine &diags);

  bool isSelected(const CheckedRule &rule, const Selection &selected) const {
    size_t index = rule.parsed - set.rules.data();
    return index < selected.size() && selected[index];
  }

  const RuleSet &set;
  const schema::MessageType &root;
  std::shared_ptr<const void> schemaOwner;
  cel::Program program;
  std::vector<CheckedRule> rules;

  struct Visit {
    SmallVector<unsigned, 2> rules; ///< Indices of those with this type.
    bool descends = false;          ///< Whether more may apply further down.
  };
  /// It lacks the types of the messages that a run can skip.
  llvm::DenseMap<const schema::MessageType *, Visit> visits;

private:
  void check(CheckedRule &rule, DiagnosticEngine &diags);
  void planVisits();
};
} // namespace cfgc::custom
