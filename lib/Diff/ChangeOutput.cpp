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
static constexpr KindName kindNames[] = {{"added", "+"},
                                         {"removed", "-"},
                                         {"changed", "~"},
                                         {"reordered", "^"},
                                         {"failed", "!"}};

static bool hasValue(const ir::Datum &value) {
  return !value.getIf<std::monostate>();
}

/// The file and line of one side of a change. The file is empty if it has none.
static PresumedLoc locate(const Change &change, bool isOld,
                          const FileChanges &file, const ChangeStyle &style) {
  SourceLoc loc = isOld ? change.oldLoc : change.newLoc;
  if (!loc)
    return {};
  const SourceManager &sources = *(isOld ? file.before : file.after).sources;
  StringRef name = sources.decompose(loc).first->name();
  return {isOld && style.describeOld ? style.describeOld(name) : name.str(),
          sources.lineOf(loc)};
}

/// Whether the side of \p change that is shown lies in the compared file
/// itself. An overlay or `--set` does not tell which file of a tree it is
/// about.
static bool liesInOwnFile(const Change &change, const FileChanges &file) {
  SourceLoc loc = change.newLoc ? change.newLoc : change.oldLoc;
  const FileChanges::Side &side = change.newLoc ? file.after : file.before;
  return loc && side.sources->decompose(loc).first == side.input;
}

/// Starts a line the way a diagnostic does, so that editors can jump there.
static void printPlace(const Change &change, const FileChanges &file,
                       const ChangeStyle &style, raw_ostream &os) {
  PresumedLoc place;
  if (style.showsLocations &&
      (!style.showsNames || liesInOwnFile(change, file)))
    place = locate(change, /*isOld=*/!change.newLoc, file, style);
  else if (style.showsNames)
    place = {file.name};
  if (place.file.empty())
    return;
  os << makePrintable(place.file);
  if (place.line)
    os << ':' << place.line;
  os << ": ";
}

void diff::printChanges(ArrayRef<FileChanges> files, const ChangeStyle &style,
                        raw_ostream &os) {
  for (const FileChanges &file : files)
    for (const Change &change : file.changes) {
      printPlace(change, file, style, os);
      os << kindNames[change.kind].mark << ' ' << change.path << ": ";
      if (change.kind == Change::Failed)
        os << "not compared";
      if (hasValue(change.oldValue))
        os << emit::toJson(change.oldValue)
           << (hasValue(change.newValue) ? " -> " : "");
      if (hasValue(change.newValue))
        os << emit::toJson(change.newValue);
      os << '\n';
    }
}

static void addLocation(const PresumedLoc &place,
                        std::vector<ir::Datum> &cells) {
  cells.push_back(place.file.empty() ? ir::Datum() : ir::Datum(place.file));
  cells.push_back(place.line ? ir::Datum(int64_t{place.line}) : ir::Datum());
}

emit::Report diff::tabulate(ArrayRef<FileChanges> files,
                            const ChangeStyle &style, bool valuesAsText) {
  emit::Report report{{{"change"}, {"path"}, {"old"}, {"new"}}};
  if (style.showsNames)
    report.columns.insert(report.columns.begin(), {"file"});
  if (style.showsLocations)
    for (StringRef name : {"old_file", "old_line", "new_file", "new_line"})
      report.columns.push_back({name});
  for (const FileChanges &file : files)
    for (const Change &change : file.changes) {
      if (style.showsNames)
        report.cells.emplace_back(StringRef(file.name));
      report.cells.emplace_back(StringRef(kindNames[change.kind].word));
      report.cells.emplace_back(StringRef(change.path));
      for (const ir::Datum *value : {&change.oldValue, &change.newValue})
        report.cells.push_back(
            valuesAsText && hasValue(*value) ? emit::toJson(*value) : *value);
      if (style.showsLocations)
        for (bool isOld : {true, false})
          addLocation(locate(change, isOld, file, style), report.cells);
    }
  return report;
}
