//===- Run.cpp - Running custom rules, and finding repeated keys ----------===//
//
// Keys rarely repeat, so the first walk keeps nothing else. If some do, a
// second walk finds their locations and messages.
//
//===----------------------------------------------------------------------===//
#include "cfgc/Custom/Run.h"
#include "Visitor.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

using namespace cfgc;
using namespace cfgc::custom;

namespace {
/// The keys of one rule in one config.
struct KeysInRun {
  const Run &run;
  const Run::Keys &keys;
};

struct Occurrence {
  StringRef key;
  SourceLoc loc;
  std::string message;
};

using KeySet = llvm::DenseSet<StringRef>;
} // namespace

/// For each of \p parts, the keys that it shares with another part. If there is
/// only one, those that it repeats.
static std::vector<KeySet> findRepeatedKeys(ArrayRef<KeysInRun> parts) {
  NameList joined;
  std::vector<uint32_t> owners;
  if (parts.size() > 1)
    for (auto [index, part] : llvm::enumerate(parts)) {
      joined.append(part.keys.list);
      owners.resize(joined.size(), index);
    }
  const NameList &keys = parts.size() > 1 ? joined : parts[0].keys.list;

  std::vector<KeySet> repeated(parts.size());
  SmallVector<uint32_t> firsts = findFirstOccurrences(keys);
  for (auto [index, first] : llvm::enumerate(firsts))
    if (owners.empty() ? first != index : owners[first] != owners[index])
      for (size_t at : {size_t(first), index})
        repeated[owners.empty() ? 0 : owners[at]].insert(keys[at].val());
  return repeated;
}

/// Where the config has the \p wanted keys, in the order of its text.
static std::vector<Occurrence> findOccurrences(KeysInRun part,
                                               const KeySet &wanted) {
  std::vector<Occurrence> found;
  if (wanted.empty())
    return found;
  Visitor visitor(part.run, Visitor::Walk::Second);
  visitor.add(*part.keys.rule);
  visitor.visitConfig([&](const CheckedRule &rule, StringRef key) {
    if (auto kept = wanted.find(key); kept != wanted.end())
      found.push_back(
          {*kept, visitor.locate(*rule.subject), visitor.explain(rule)});
  });
  std::ranges::stable_sort(found, {}, &Occurrence::loc);
  return found;
}

/// Reports the repeats within one part, or else those between several.
static void reportRepeats(ArrayRef<KeysInRun> parts) {
  struct History {
    const Run *first;
    SourceLoc loc;
    const Run *latest;
  };
  llvm::DenseMap<StringRef, History> histories;
  std::vector<KeySet> repeated = findRepeatedKeys(parts);
  for (auto [part, wanted] : llvm::zip_equal(parts, repeated))
    for (const auto &[key, loc, message] : findOccurrences(part, wanted)) {
      const Run *run = &part.run;
      auto [entry, isNew] = histories.try_emplace(key, History{run, loc, run});
      History &history = entry->second;
      if (isNew ||
          (parts.size() > 1 && std::exchange(history.latest, run) == run))
        continue;
      if (DiagnosticBuilder finding = run->diags.report(
              loc, part.keys.rule->parsed->rule, "{}", message))
        finding.note(history.first->diags.sources().describe(history.loc),
                     "the first is here");
    }
}

Run::Run(const Plan &plan, const Selection &selected, cel::Config config,
         DiagnosticEngine &diags, Guard guard)
    : plan(plan), config(config), diags(diags), guard(std::move(guard)) {
  Visitor visitor(*this, Visitor::Walk::First);
  bool hasWork = false;
  for (const CheckedRule &rule : plan.rules) {
    if (!plan.isSelected(rule, selected))
      continue;
    if (rule.mustFit && !rule.mistakes.empty()) {
      diags.reportShared(rule.mistakes);
    } else if (diags.isEnabled(rule.parsed->rule)) {
      visitor.add(rule);
      hasWork = true;
    }
  }
  if (!hasWork)
    return;

  llvm::SmallMapVector<const CheckedRule *, NameList, 4> keysByRule;
  visitor.visitConfig([&](const CheckedRule &rule, StringRef key) {
    keysByRule[&rule].add(arena.save(key));
  });
  if (visitor.isPastLimit())
    return;
  for (auto &[rule, list] : keysByRule) {
    Keys keys{rule, std::move(list)};
    reportRepeats(KeysInRun{*this, keys});
    if (rule->parsed->demand == ParsedRule::UniqueInRun)
      sharedKeys.push_back(std::move(keys));
  }
}

void custom::checkAcrossFiles(ArrayRef<Run *> runs) {
  llvm::MapVector<const ParsedRule *, std::vector<KeysInRun>> partsByRule;
  for (const Run *run : runs)
    for (const Run::Keys &keys : run->sharedKeys)
      partsByRule[keys.rule->parsed].push_back({*run, keys});
  for (const auto &[rule, parts] : partsByRule)
    if (parts.size() > 1)
      reportRepeats(parts);
}
