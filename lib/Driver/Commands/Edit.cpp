//===- Edit.cpp - `cfgc edit` ---------------------------------------------===//
#include "Commands/Changes.h"
#include "Commands/Commands.h"
#include "Where.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Dialect/Languages.h"

#include <ranges>

using namespace cfgc;
using namespace cfgc::driver;
using edit::FileChange;
using frontend::CheckGroup;

namespace {
/// What `check` says about some files.
struct Findings {
  std::vector<Diagnostic> diagnostics;
  size_t unfilledCount = 0;
};
} // namespace

static Findings collectFindings(ArrayRef<CheckGroup> groups, Session &session) {
  frontend::Settings settings = session.options.settings;
  settings.overlays.clear();
  settings.edits.clear();
  settings.templates = frontend::Templates::Any;
  settings.diagnostics.errorLimit = 0;
  std::vector<Findings> ofGroups(groups.size());
  // Other files may yet add to the diagnostics of these.
  std::vector<std::vector<std::unique_ptr<Document>>> kept(groups.size());
  frontend::forEachGroup(groups, session.options.jobs, [&](size_t index) {
    frontend::CheckResult result = frontend::check(
        session.workspace, groups[index], settings, session.options.jobs);
    ofGroups[index].diagnostics = std::move(result.others);
    for (std::unique_ptr<Document> &document : result.documents) {
      llvm::append_range(ofGroups[index].diagnostics, document->diags.take());
      ofGroups[index].unfilledCount += document->isUnfilled();
      if (document->sharedKeys())
        kept[index].push_back(std::move(document));
    }
  });
  Findings all;
  for (Findings &findings : ofGroups) {
    std::ranges::move(findings.diagnostics,
                      std::back_inserter(all.diagnostics));
    all.unfilledCount += findings.unfilledCount;
  }

  std::vector<Document *> documents;
  for (const auto &document : kept | std::views::join)
    documents.push_back(document.get());
  frontend::checkAcrossFiles(documents);
  for (Document *document : documents)
    llvm::append_range(all.diagnostics, document->diags.take());
  return all;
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
  Findings now = collectFindings(groups, session);
  if (now.diagnostics.empty())
    return now;

  for (const FileChange &change : changes)
    if (change.isChanged())
      session.files.set(change.path, change.before);
  // Lines move, so a diagnostic is known by its words.
  auto keyOf = [](const Diagnostic &found) {
    return formatText("{}\n{}\n{}", found.location.file, found.rule->name,
                      found.message);
  };
  llvm::StringMap<int64_t> oldCounts;
  for (const Diagnostic &old : collectFindings(groups, session).diagnostics)
    ++oldCounts[keyOf(old)];
  llvm::StringMap<unsigned> shownCounts;
  unsigned limit = session.options.settings.diagnostics.errorLimit;
  std::erase_if(now.diagnostics, [&](const Diagnostic &found) {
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
  session.summarize = [] { return "changed no file"; };
  frontend::Walker walker = session.walk(/*findsRepositories=*/true);
  // An edit that --where has nothing left for is done, and no mistake.
  if (!keepSelected(walker.files, session) ||
      (walker.files.empty() && !options.condition.empty()))
    return;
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
  session.summarize = [line = summarizeRefusal(changes)] { return line; };
  if (!recordChanges(changes, session))
    return;

  Findings findings = findNewProblems(walker, changes, session);
  session.record({std::move(findings.diagnostics)});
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
  session.summarize = [line] { return line; };
}
