//===- Lookup.cpp - Finding the first pattern that matches each id --------===//
// One automaton of all patterns narrows each id down to a few candidates, and
// nearly always decides it. RE2 tries the candidates for which the automaton is
// only an approximation.
#include "Lookup.h"
#include "Dfa.h"
#include "cfgc/Regex/Backport.h"
#include "cfgc/Regex/Engine.h"

#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::regex;
using namespace cfgc::dialect;
using namespace cfgc::dialect::acceleration;

namespace {
class Lookup {
public:
  Lookup(ArrayRef<Text> patterns, ArrayRef<StringRef> ids,
         const syntax::ParseContext &context)
      : patterns(patterns), ids(ids), context(context),
        precisions(patterns.size()), undecided(patterns.size()),
        firstMatches(ids.size(), noMatch) {}

  std::vector<uint32_t> run() &&;

private:
  void addPatterns();
  void narrowDown(uint32_t id, Dfa &dfa);
  void deferToRe2(uint32_t rule, uint32_t id);
  void runRe2(uint32_t rule);

  ArrayRef<Text> patterns;
  ArrayRef<StringRef> ids;
  const syntax::ParseContext &context;

  Budget budget{400'000'000};
  ClassTable classes{budget};
  Automaton automaton;
  std::vector<Precision> precisions;
  /// For each rule, the ids on which RE2 has to try it.
  std::vector<std::vector<uint32_t>> undecided;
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

void Lookup::deferToRe2(uint32_t rule, uint32_t id) {
  constexpr size_t workPerId = 16;
  budget.spend(workPerId);
  undecided[rule].push_back(id);
}

void Lookup::narrowDown(uint32_t id, Dfa &dfa) {
  StringRef text = ids[id];
  bool isAscii = llvm::isASCII(text);
  if (text.contains('\n') || !(isAscii || isUtf8(text))) {
    for (uint32_t rule = 0; rule != patterns.size(); ++rule)
      deferToRe2(rule, id);
    return;
  }
  for (uint32_t rule : dfa.findCandidates(text)) {
    if (isAscii && precisions[rule] != Precision::Loose) {
      firstMatches[id] = rule;
      return;
    }
    deferToRe2(rule, id);
  }
}

void Lookup::runRe2(uint32_t rule) {
  llvm::erase_if(undecided[rule],
                 [&](uint32_t id) { return firstMatches[id] < rule; });
  if (undecided[rule].empty())
    return;
  const Text &pattern = patterns[rule];
  bool needsUnicodeData = mayNeedUnicodeData(pattern.text);
  CompiledPattern compiled(pattern.text, budget);
  for (uint32_t id : undecided[rule]) {
    if (needsUnicodeData && hasChangedInUnicode(ids[id]))
      context.diags.report(
          pattern.loc, cfgc::rule::Limit,
          "cannot tell whether the pattern matches '{}', since cfgc's RE2 "
          "knows Unicode 13, and a character of the id is newer or has changed",
          ids[id]);
    if (compiled.matchesWhole(ids[id], budget))
      firstMatches[id] = rule;
  }
}

std::vector<uint32_t> Lookup::run() && {
  for (const Text &pattern : patterns)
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
    runRe2(rule);
  if (budget.isSpent())
    context.diags.report(
        {}, cfgc::rule::Limit,
        "looking {} up in {} takes too much work; give fewer ids at once, or "
        "use smaller counts and start more patterns with literal text",
        countOf(ids.size(), "id"), countOf(patterns.size(), "rule"));
  return std::move(firstMatches);
}

std::vector<uint32_t>
acceleration::findFirstMatches(ArrayRef<Text> patterns, ArrayRef<StringRef> ids,
                               const syntax::ParseContext &context) {
  return Lookup(patterns, ids, context).run();
}
