//===- Edit.cpp - `cfgc edit` ---------------------------------------------===//
#include "Commands/Changes.h"
#include "Commands/Commands.h"
#include "GroupChecker.h"
#include "Where.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Dialect/Languages.h"

using namespace cfgc;
using namespace cfgc::driver;
using edit::FileChange;
using frontend::CheckGroup;

/// What `check` says about the texts that \p groups now have in the session.
static Findings checkAsTheyAre(ArrayRef<CheckGroup> groups,
                               ArrayRef<std::string> files, Session &session) {
  frontend::Settings settings = session.options.settings;
  settings.overlays.clear();
  settings.edits.clear();
  settings.templates = frontend::Templates::Any;
  settings.diagnostics.errorLimit = 0;
  return GroupChecker(groups, session).finish(settings, files);
}

/// Checks the edited files, and keeps only what they did not have before. That
/// leaves their old texts in the session if there were any diagnostics.
static Findings findNewProblems(frontend::Walker &walker,
                                ArrayRef<FileChange> changes,
                                Session &session) {
  llvm::StringSet<> changed;
  for (const FileChange &change : changes)
    if (change.isChanged())
      changed.insert(realPath(session.files, change.path));
  std::vector<CheckGroup> groups = groupFiles(walker);
  std::erase_if(groups, [&](const CheckGroup &group) {
    return llvm::none_of(group.files, [&](StringRef path) {
      return changed.contains(realPath(session.files, path));
    });
  });
  Findings now = checkAsTheyAre(groups, walker.files, session);
  if (llvm::all_of(now.outcomes, [](const Outcome &outcome) {
        return outcome.diagnostics.empty();
      }))
    return now;

  for (const FileChange &change : changes)
    if (change.isChanged())
      session.files.set(change.path, change.before.str());
  // Lines move, so a diagnostic is known by its words.
  auto keyOf = [](const Diagnostic &found) {
    return formatText("{}\n{}\n{}", found.location.file, found.rule->name,
                      found.message);
  };
  llvm::StringMap<int64_t> oldCounts;
  for (const Outcome &outcome :
       checkAsTheyAre(groups, walker.files, session).outcomes)
    for (const Diagnostic &old : outcome.diagnostics)
      ++oldCounts[keyOf(old)];
  llvm::StringMap<unsigned> shownCounts;
  unsigned limit = session.options.settings.diagnostics.errorLimit;
  for (Outcome &outcome : now.outcomes)
    std::erase_if(outcome.diagnostics, [&](const Diagnostic &found) {
      return oldCounts[keyOf(found)]-- > 0 ||
             (limit && found.severity == Severity::Error &&
              ++shownCounts[found.location.file] > limit);
    });
  return now;
}

/// Removes the files that are not text format, and refuses those that were
/// named.
static size_t dropOtherLanguages(std::vector<FileChange> &changes,
                                 Session &session) {
  llvm::StringSet<> named(llvm::from_range, session.options.inputs);
  return std::erase_if(changes, [&](const FileChange &change) {
    if (!change.language || change.language == &dialect::textProto)
      return false;
    if (named.contains(change.path))
      session.diags.report(
          PresumedLoc{change.path}, rule::Usage,
          "'edit' is for text format, not for the language '{}'",
          change.language->name);
    return true;
  });
}

/// An error in a path names no file, so this tells which of them it is about.
static std::string summarizeRefusal(ArrayRef<FileChange> changes) {
  auto isMisfit = [](const FileChange &change) {
    return llvm::any_of(change.diagnostics, [](const Diagnostic &found) {
      return found.severity == Severity::Error &&
             found.location.file == commandLineName;
    });
  };
  size_t count = llvm::count_if(changes, isMisfit);
  if (count == 0 || count == changes.size())
    return "changed no file";
  return formatText("changed no file; the edits do not fit {} of {}, such as "
                    "'{}'; leave those out, or select with --where",
                    count, countOf(changes.size(), "file"),
                    llvm::find_if(changes, isMisfit)->path);
}

void driver::runEdit(Session &session) {
  const Options &options = session.options;
  session.setLastLine("changed no file");
  frontend::Walker walker = session.walk(/*findsRepositories=*/true);
  size_t candidateCount = walker.files.size();
  if (!keepSelected(walker.files, session))
    return;
  // An edit that --where has nothing left for is done, and no mistake.
  if (walker.files.empty() && !options.condition.empty()) {
    if (candidateCount)
      session.setLastLine(
          candidateCount == 1
              ? "changed no file; the condition did not match the file"
              : formatText("changed no file; the condition matched none of the "
                           "{} files",
                           candidateCount));
    return;
  }
  std::vector<StringRef> paths = withoutAliases(walker.files, session.files);
  // An overlay may lie among the files that it is for.
  for (StringRef overlay : options.settings.overlays)
    if (auto identity = identify(session.files, overlay))
      std::erase_if(paths, [&](StringRef path) {
        return identify(session.files, path) == identity;
      });
  std::vector<FileChange> changes(paths.size());
  parallelFor(paths.size(), options.jobs, [&](size_t index) {
    changes[index] =
        edit::editFile(session.workspace, session.files, paths[index],
                       options.settings, options.renames);
  });
  size_t skippedCount = dropOtherLanguages(changes, session);
  session.setLastLine(summarizeRefusal(changes));
  if (!recordChanges(changes, session))
    return;

  Findings findings = findNewProblems(walker, changes, session);
  for (Outcome &outcome : findings.outcomes)
    session.record({std::move(outcome.diagnostics)});
  if (session.hasFailed() || !saveChanges(changes, session))
    return;

  size_t changedCount =
      llvm::count_if(changes, std::mem_fn(&FileChange::isChanged));
  std::string line = formatText(
      "{} {}; {} unchanged", options.printsPatch ? "would change" : "changed",
      countOf(changedCount, "file"), changes.size() - changedCount);
  if (findings.unfilledCount)
    line += formatText("; checked {} only in part",
                       countOf(findings.unfilledCount, "template"));
  for (size_t count : llvm::make_second_range(walker.skipped))
    skippedCount += count;
  if (skippedCount)
    line += formatText("; skipped {} that may be configs", skippedCount);
  session.setLastLine(line);
}
