//===- Lookup.cpp - Finding the first pattern that matches each id --------===//
// One automaton of all patterns narrows each id down to a few candidates, and
// nearly always settles it. RE2 tries the candidates that remain in doubt.
#include "Lookup.h"
#include "Backport.h"
#include "Dfa.h"
#include "Engine.h"

#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::acceleration;

namespace {
class Lookup {
public:
  Lookup(ArrayRef<Pattern> patterns, ArrayRef<StringRef> ids,
         const syntax::ParseContext &context)
      : patterns(patterns), ids(ids), context(context),
        precisions(patterns.size()), doubts(patterns.size()),
        firstMatches(ids.size(), noMatch) {}

  std::vector<uint32_t> run() &&;

private:
  void addPatterns();
  void narrowDown(uint32_t id, Dfa &dfa);
  void addDoubt(uint32_t rule, uint32_t id);
  void settleDoubts(uint32_t rule);

  ArrayRef<Pattern> patterns;
  ArrayRef<StringRef> ids;
  const syntax::ParseContext &context;

  Budget budget{400'000'000};
  ClassTable classes{budget};
  Automaton automaton;
  std::vector<Precision> precisions;
  /// For each rule, the ids on which RE2 has to try it.
  std::vector<std::vector<uint32_t>> doubts;
  std::vector<uint32_t> firstMatches;
};
} // namespace

void Lookup::addPatterns() {
  llvm::DenseSet<StringRef> seen(patterns.size());
  for (auto [rule, pattern] : llvm::enumerate(patterns)) {
    if (budget.isSpent())
      return;
    if (!seen.insert(pattern.text).second)
      continue;
    Regex regex = parseRegex(pattern.text, classes, context.parser);
    precisions[rule] = regex.precision;
    automaton.add(regex, rule);
    // Unlike other work, this also takes memory.
    budget.spend(4 * automaton.takeWork());
  }
}

void Lookup::addDoubt(uint32_t rule, uint32_t id) {
  constexpr size_t workPerDoubt = 16;
  budget.spend(workPerDoubt);
  doubts[rule].push_back(id);
}

void Lookup::narrowDown(uint32_t id, Dfa &dfa) {
  StringRef text = ids[id];
  bool isAscii = llvm::isASCII(text);
  if (text.contains('\n') || !(isAscii || isUtf8(text))) {
    for (uint32_t rule = 0; rule != patterns.size(); ++rule)
      addDoubt(rule, id);
    return;
  }
  for (uint32_t rule : dfa.findCandidates(text)) {
    if (isAscii && precisions[rule] != Precision::Loose) {
      firstMatches[id] = rule;
      return;
    }
    addDoubt(rule, id);
  }
}

void Lookup::settleDoubts(uint32_t rule) {
  llvm::erase_if(doubts[rule],
                 [&](uint32_t id) { return firstMatches[id] < rule; });
  if (doubts[rule].empty())
    return;
  const Pattern &pattern = patterns[rule];
  bool needsUnicodeData = mayNeedUnicodeData(pattern.text);
  CompiledPattern compiled(pattern.text, budget);
  for (uint32_t id : doubts[rule]) {
    if (needsUnicodeData && hasChangedInUnicode(ids[id]))
      context.diags.report(
          pattern.loc, cfgc::rule::Limit,
          "cannot tell whether the pattern matches '{}', since cfgc's RE2 "
          "knows Unicode 13, and a character of the id is newer or has changed",
          ids[id]);
    if (compiled.matchesWhole(ids[id]))
      firstMatches[id] = rule;
  }
}

std::vector<uint32_t> Lookup::run() && {
  for (const Pattern &pattern : patterns)
    budget.earn(pattern.text.size());
  addPatterns();
  // The automaton stays in memory, so only the patterns pay for it.
  if (!budget.isSpent())
    for (StringRef id : ids)
      budget.earn(id.size());

  Dfa dfa(automaton, classes, budget);
  for (uint32_t id = 0; id != ids.size() && !budget.isSpent(); ++id)
    narrowDown(id, dfa);
  for (uint32_t rule = 0; rule != patterns.size() && !budget.isSpent(); ++rule)
    settleDoubts(rule);
  if (budget.isSpent())
    context.diags.report(
        {}, cfgc::rule::Limit,
        "looking {} up in {} takes too much work; give fewer ids at once, or "
        "use smaller counts and start more patterns with plain text",
        countOf(ids.size(), "id"), countOf(patterns.size(), "rule"));
  return std::move(firstMatches);
}

std::vector<uint32_t>
acceleration::findFirstMatches(ArrayRef<Pattern> patterns,
                               ArrayRef<StringRef> ids,
                               const syntax::ParseContext &context) {
  return Lookup(patterns, ids, context).run();
}
