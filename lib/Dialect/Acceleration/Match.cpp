//===- Match.cpp - Looking test ids up in a list --------------------------===//
#include "Acceleration.h"
#include "Lookup.h"

using namespace cfgc;

namespace cfgc::dialect::acceleration {
/// For each id, the index of the entry that decides it, or noMatch.
static std::vector<uint32_t> decide(ArrayRef<Entry> entries,
                                    ArrayRef<StringRef> ids,
                                    const sema::Context &context) {
  PatternChecker checker(context);
  std::vector<Text> patterns;
  std::vector<uint32_t> owners;
  for (auto [index, entry] : llvm::enumerate(entries)) {
    if (checker.check(entry) == PatternState::Unusable)
      continue;
    patterns.push_back(entry.pattern);
    owners.push_back(index);
  }
  if (context.diags.hasErrors())
    return {};
  std::vector<uint32_t> deciders = findFirstMatches(patterns, ids, context);
  for (uint32_t &decider : deciders)
    if (decider != noMatch)
      decider = owners[decider];
  return deciders;
}

static void reportUnused(ArrayRef<Entry> entries, ArrayRef<uint32_t> deciders,
                         DiagnosticEngine &diags) {
  std::vector<bool> isUsed(entries.size());
  for (uint32_t decider : deciders)
    if (decider != noMatch)
      isUsed[decider] = true;
  for (auto [index, entry] : llvm::enumerate(entries))
    if (!isUsed[index])
      diags.report(entry.pattern.rangeOf(entry.pattern.text, diags.sources()),
                   rule::Unused, "the rule decided none of the test ids");
}

emit::Report match(ArrayRef<Unit> units, ArrayRef<StringRef> ids) {
  const Unit &unit = units.front();
  DiagnosticEngine &diags = unit.context.diags;
  std::vector<Entry> entries = entriesOf(unit.root);
  std::vector<uint32_t> deciders = decide(entries, ids, unit.context);
  if (diags.hasErrors())
    return {};
  if (unit.context.isLinting && diags.isEnabled(rule::Unused))
    reportUnused(entries, deciders, diags);

  std::vector<unsigned> lines; // Binary input has none.
  for (const Entry &entry : entries)
    lines.push_back(diags.sources().lineOf(entry.loc));

  emit::Report report{
      {{"id"}, {"result"}, {"value"}, {"rule"}, {"line"}, {"pattern"}}};
  std::vector<ir::Datum> &cells = report.cells;
  cells.reserve(ids.size() * report.columns.size());
  auto addCellIf = [&](bool isPresent, auto content) {
    if (isPresent)
      cells.emplace_back(content);
    else
      cells.emplace_back();
  };
  for (auto [id, decider] : llvm::zip_equal(ids, deciders)) {
    cells.emplace_back(id);
    if (decider == noMatch) {
      cells.emplace_back(StringRef("none"));
      cells.resize(cells.size() + report.columns.size() - 2);
      continue;
    }
    const Entry &entry = entries[decider];
    cells.emplace_back(StringRef(entry.denies ? "deny" : "allow"));
    addCellIf(!entry.denies, entry.value.text);
    cells.emplace_back(int64_t{decider});
    addCellIf(lines[decider] != 0, int64_t{lines[decider]});
    cells.emplace_back(entry.pattern.text);
  }
  return report;
}
} // namespace cfgc::dialect::acceleration
