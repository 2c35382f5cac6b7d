//===- ChangeOutput.cpp - Printing what `diff` found ----------------------===//
#include "cfgc/Diff/ChangeOutput.h"

#include "cfgc/Basic/Unicode.h"
#include "cfgc/Emit/Report.h"

#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::diff;

namespace {
struct KindName {
  llvm::StringLiteral word, mark;
};
} // namespace

/// By Change::Kind.
static constexpr KindName kindNames[] = {
    {"added", "+"}, {"removed", "-"}, {"changed", "~"}, {"reordered", "^"}};

static bool hasValue(const ir::Datum &value) {
  return !value.getIf<std::monostate>();
}

/// Starts a line the way a diagnostic does, so that editors can jump there.
static void printLocation(SourceLoc loc, const SourceManager &sources,
                          raw_ostream &os) {
  os << makePrintable(sources.decompose(loc).first->name());
  if (unsigned line = sources.lineOf(loc))
    os << ':' << line;
  os << ": ";
}

void diff::printChanges(ArrayRef<Change> changes, const Sources *sources,
                        raw_ostream &os) {
  for (const Change &change : changes) {
    if (sources && change.newLoc)
      printLocation(change.newLoc, sources->after, os);
    else if (sources && change.oldLoc)
      printLocation(change.oldLoc, sources->before, os);
    os << kindNames[change.kind].mark << ' ' << change.path << ": ";
    if (hasValue(change.oldValue))
      os << emit::toJson(change.oldValue)
         << (hasValue(change.newValue) ? " -> " : "");
    if (hasValue(change.newValue))
      os << emit::toJson(change.newValue);
    os << '\n';
  }
}

static void addLocation(SourceLoc loc, const SourceManager &sources,
                        std::vector<ir::Datum> &cells) {
  unsigned line = sources.lineOf(loc);
  cells.push_back(loc ? ir::Datum(sources.decompose(loc).first->name())
                      : ir::Datum());
  cells.push_back(line ? ir::Datum(int64_t{line}) : ir::Datum());
}

emit::Report diff::tabulate(ArrayRef<Change> changes, const Sources *sources,
                            bool valuesAsText) {
  emit::Report report{{{"change"}, {"path"}, {"old"}, {"new"}}};
  if (sources)
    for (StringRef name : {"old_file", "old_line", "new_file", "new_line"})
      report.columns.push_back({name});
  for (const Change &change : changes) {
    report.cells.emplace_back(StringRef(kindNames[change.kind].word));
    report.cells.emplace_back(StringRef(change.path));
    for (const ir::Datum *value : {&change.oldValue, &change.newValue})
      report.cells.push_back(
          valuesAsText && hasValue(*value) ? emit::toJson(*value) : *value);
    if (sources) {
      addLocation(change.oldLoc, sources->before, report.cells);
      addLocation(change.newLoc, sources->after, report.cells);
    }
  }
  return report;
}
