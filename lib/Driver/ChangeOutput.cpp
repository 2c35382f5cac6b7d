//===- ChangeOutput.cpp - Printing what `diff` found ----------------------===//
#include "ChangeOutput.h"

#include "cfgc/Basic/Unicode.h"
#include "cfgc/Emit/Report.h"

#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::driver;
using passes::Change;

namespace {
/// One of the two values of a change.
struct Side {
  bool hasValue() const { return !value.getIf<std::monostate>(); }
  /// Needs a location.
  StringRef file() const { return sources.decompose(loc).first->name(); }
  /// 0 without a location, and in binary input.
  unsigned line() const { return sources.lineOf(loc); }

  const ir::Datum &value;
  SourceLoc loc;
  const SourceManager &sources;
};

struct Spelling {
  llvm::StringLiteral word, mark;
};
} // namespace

/// By Change::Kind.
static constexpr Spelling spellings[] = {
    {"added", "+"}, {"removed", "-"}, {"changed", "~"}, {"reordered", "^"}};

/// Starts a line the way a diagnostic does, so that editors can jump there.
static void printLocation(const Side &side, raw_ostream &os) {
  if (!side.loc)
    return;
  os << makePrintable(side.file());
  if (unsigned line = side.line())
    os << ':' << line;
  os << ": ";
}

static void printLine(const Change &change, const Side &before,
                      const Side &after, bool showsLocations, raw_ostream &os) {
  if (showsLocations)
    printLocation(after.loc ? after : before, os);
  os << spellings[change.kind].mark << ' ' << change.path << ": ";
  if (before.hasValue())
    os << emit::toJson(before.value) << (after.hasValue() ? " -> " : "");
  if (after.hasValue())
    os << emit::toJson(after.value);
  os << '\n';
}

static void addRow(const Change &change, ArrayRef<Side> sides, Format format,
                   bool showsLocations, std::vector<ir::Datum> &cells) {
  cells.emplace_back(StringRef(spellings[change.kind].word));
  cells.emplace_back(StringRef(change.path));
  for (const Side &side : sides)
    if (format == Format::Csv && side.hasValue())
      cells.emplace_back(emit::toJson(side.value));
    else
      cells.push_back(side.value);
  if (!showsLocations)
    return;
  for (const Side &side : sides) {
    cells.push_back(side.loc ? ir::Datum(side.file()) : ir::Datum());
    cells.push_back(side.line() ? ir::Datum(int64_t{side.line()})
                                : ir::Datum());
  }
}

void driver::printChanges(ArrayRef<Change> changes, Format format,
                          const emit::JsonOptions &json,
                          const SourceManager &oldSources,
                          const SourceManager &newSources, raw_ostream &os,
                          bool showsLocations) {
  emit::Report report{{{"change"}, {"path"}, {"old"}, {"new"}}};
  if (showsLocations)
    for (StringRef name : {"old_file", "old_line", "new_file", "new_line"})
      report.columns.push_back({name});

  for (const Change &change : changes) {
    Side before{change.oldValue, change.oldLoc, oldSources};
    Side after{change.newValue, change.newLoc, newSources};
    if (format == Format::Table)
      printLine(change, before, after, showsLocations, os);
    else
      addRow(change, {before, after}, format, showsLocations, report.cells);
  }

  if (format == Format::Csv)
    emit::printCsv(report, os);
  else if (format == Format::Json)
    emit::printJson(report, json, os);
}
