//===- Plan.cpp - Checking custom rules against one schema ----------------===//
#include "Plan.h"
#include "cfgc/Schema/TypeIndex.h"

#include "llvm/ADT/SetVector.h"

using namespace cfgc;
using namespace cfgc::custom;
using schema::MessageType;

using TypeSet = llvm::SetVector<const MessageType *>;

/// As for `--message`, the last parts of a name will do.
static SmallVector<const MessageType *, 1> findTypes(const schema::Pool &pool,
                                                     StringRef name) {
  name = name.ltrim('.');
  if (const MessageType *exact = pool.findMessage(name))
    return {exact};
  SmallVector<const MessageType *, 1> found;
  for (const MessageType &type : pool.messages())
    if (schema::endsInParts(type.fullName, name))
      found.push_back(&type);
  return found;
}

static TypeSet findReachable(const MessageType &root) {
  TypeSet reached;
  reached.insert(&root);
  for (size_t next = 0; next != reached.size(); ++next)
    for (const schema::Field &field : reached[next]->fields)
      if (field.message)
        reached.insert(field.message);
  return reached;
}

void Plan::check(CheckedRule &rule, DiagnosticEngine &diags) {
  using cel::Expect;
  const ParsedRule &parsed = *rule.parsed;
  // The scope grows as the parts of the rule come into it.
  cel::Scope scope;
  auto checkPart = [&](const cel::Expr *expr, Expect expect) {
    return expr ? &program.check(*expr, scope, expect, diags) : nullptr;
  };
  for (auto [name, value] : parsed.lets)
    scope.lets.emplace_back(name, checkPart(value, Expect::Anything));
  scope.self = rule.type;
  rule.when = checkPart(parsed.when, Expect::Bool);
  scope.each = rule.each = checkPart(parsed.each, Expect::Collection);
  rule.subject = checkPart(parsed.subject, parsed.demand == ParsedRule::Truth
                                               ? Expect::Bool
                                               : Expect::Anything);
  for (const ParsedRule::Piece &piece : parsed.message)
    rule.shown.push_back(checkPart(piece.value, Expect::Anything));

  rule.inputs.add(*rule.subject);
  if (rule.when)
    rule.inputs.add(*rule.when);
  if (rule.each)
    rule.inputs.addIterated(*rule.each);
}

/// Works upwards from the types of the rules to those that may hold them.
void Plan::planVisits() {
  TypeSet wanted;
  for (auto [index, rule] : llvm::enumerate(rules))
    if (rule.type) {
      visits[rule.type].rules.push_back(index);
      wanted.insert(rule.type);
    }
  auto descendInto = [&](const MessageType *type) {
    visits[type].descends = true;
    wanted.insert(type);
  };

  llvm::DenseMap<const MessageType *, SmallVector<const MessageType *, 2>>
      holders;
  for (const MessageType &type : root.pool->messages())
    for (const schema::Field &field : type.fields)
      if (field.message) {
        holders[field.message].push_back(&type);
        if (field.message->wellKnown == schema::WellKnown::Any)
          descendInto(field.message);
      }
  for (size_t next = 0; next != wanted.size(); ++next)
    llvm::for_each(holders[wanted[next]], descendInto);
}

Plan::Plan(const RuleSet &set, const MessageType &root, DiagnosticEngine &diags)
    : set(set), root(root), program(&root) {
  TypeSet reachable = findReachable(root);
  for (const ParsedRule &parsed : set.rules) {
    auto types = findTypes(*root.pool, parsed.type);
    if (types.empty() || !parsed.isWellFormed)
      continue;
    CheckedRule &rule = rules.emplace_back(&parsed);
    if (types.size() == 1) {
      rule.type = types[0];
      rule.mustFit =
          parsed.readsRoot ? rule.type == &root : reachable.contains(rule.type);
      check(rule, diags);
    } else {
      diags.report(parsed.typeRange, rule::UnknownName,
                   "the message '{}' could be {}", parsed.type,
                   joinQuoted(llvm::map_range(ArrayRef(types).take_front(10),
                                              [](const MessageType *type) {
                                                return type->fullName;
                                              })));
    }
    rule.mistakes = diags.take();
  }
  if (!rules.empty())
    planVisits();
}

void custom::addQualifiedNames(const Plan &plan, const Selection &selected,
                               std::set<std::string> &names) {
  for (const CheckedRule &rule : plan.rules)
    if (!rule.mistakes.empty() && plan.isSelected(rule, selected))
      names.merge(std::set(rule.parsed->qualifiedNames));
}
