//===- Check.cpp - `cfgc check` -------------------------------------------===//
#include "Commands/Changes.h"
#include "Commands/Commands.h"
#include "GroupChecker.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::driver;
using frontend::CheckGroup;

static void summarizeWalk(const frontend::Walker &walker,
                          const Findings &findings, Session &session) {
  const auto &[outcomes, inferred, unfilled, onnx] = findings;
  std::string checked = "checked " + countOf(walker.files.size(), "file");
  if (inferred)
    checked += formatText(", {} of them without a schema", inferred);
  if (unfilled)
    checked += formatText(", {} only in part", countOf(unfilled, "template"));
  if (size_t count = walker.repositories.size();
      count && session.options.settings.isLinting)
    checked += formatText(", {} Triton {}", count,
                          count == 1 ? "repository" : "repositories");

  std::string skipped = frontend::describeSkipped(walker.skipped);
  if ((inferred || !skipped.empty()) && !walker.hasProject() &&
      session.options.settings.usesProject &&
      !session.options.settings.infersSchema)
    skipped += "; run 'cfgc init'";
  if (onnx.read || onnx.unchecked)
    skipped += formatText("; ONNX files: {} read, {} unchecked", onnx.read,
                          onnx.unchecked);

  session.summarize = [=, &reporter = session.reporter] {
    if (!reporter.errorCount && !reporter.warningCount)
      return checked + skipped;
    return formatText("{}; {}, {}{}", checked,
                      countOf(reporter.errorCount, "error"),
                      countOf(reporter.warningCount, "warning"), skipped);
  };
}

/// Lets \p checker finish the files of \p walker, and reports all that it
/// found.
static void finishCheck(GroupChecker &checker, const frontend::Walker &walker,
                        Session &session) {
  const frontend::Settings &settings = session.options.settings;
  Findings findings = checker.finish(settings, walker.files);
  for (Outcome &outcome : findings.outcomes)
    session.record(std::move(outcome));
  // With -x, the walk has left out configs.
  if (settings.isLinting && !settings.language)
    for (const auto &project : walker.wholeProjects)
      session.diags.reportShared(
          frontend::findIdleRules(project, session.workspace, settings));
  if (!walker.files.empty())
    passes::checkDefinitions(settings.definitions, session.placeholders,
                             session.diags);
  if (walker.hasWalked || findings.unfilledCount)
    summarizeWalk(walker, findings, session);
}

void driver::checkFiles(frontend::Walker &walker, Session &session) {
  if (!walker.hasWalked && walker.files.size() == 1 &&
      walker.repositories.empty()) {
    Document &only = session.open(walker.files[0]);
    if (session.advanceAllTo(Phase::Reshape))
      checkPrintable(only, session.options);
    else if (only.isUnfilled())
      summarizeWalk(
          walker, {.inferredCount = only.schema.isInferred, .unfilledCount = 1},
          session);
    return;
  }
  std::vector<CheckGroup> groups = groupFiles(walker);
  GroupChecker checker(groups, session);
  finishCheck(checker, walker, session);
}

/// Gives \p checker the results that still hold after the fixes.
static std::vector<edit::FileChange> fixGroups(ArrayRef<CheckGroup> groups,
                                               ArrayRef<std::string> files,
                                               GroupChecker &checker,
                                               Session &session) {
  const Options &options = session.options;
  llvm::StringSet<> distinct(llvm::from_range,
                             withoutAliases(files, session.files));
  std::vector<std::vector<edit::FileChange>> ofGroups(groups.size());
  frontend::forEachGroup(groups, options.jobs, [&](size_t index) {
    edit::FixedGroup fixed =
        edit::fixFiles(session.workspace, session.files, groups[index],
                       options.settings, *options.fixLevel, options.jobs,
                       [&](StringRef path) { return distinct.contains(path); });
    ofGroups[index] = std::move(fixed.changes);
    if (fixed.result)
      checker.offer(index, std::move(*fixed.result));
  });
  std::vector<edit::FileChange> changes;
  for (std::vector<edit::FileChange> &ofGroup : ofGroups)
    std::ranges::move(ofGroup, std::back_inserter(changes));

  // One group may have read another's file, as an overlay or through a link.
  if (!changes.empty() &&
      (distinct.size() != files.size() || !options.settings.overlays.empty() ||
       !options.settings.environment.empty()))
    checker.clear();
  return changes;
}

static void fixAndCheck(frontend::Walker &walker, Session &session) {
  std::vector<CheckGroup> groups = groupFiles(walker);
  GroupChecker checker(groups, session);
  std::vector<edit::FileChange> changes =
      fixGroups(groups, walker.files, checker, session);
  if (!saveChanges(changes, session))
    return;
  finishCheck(checker, walker, session);

  size_t count =
      llvm::count_if(changes, std::mem_fn(&edit::FileChange::isChanged));
  if (count == 0)
    return;
  std::string fixed =
      formatText("{} {}", session.options.printsPatch ? "would fix" : "fixed",
                 countOf(count, "file"));
  session.summarize = [fixed, checked = session.summarize] {
    return checked ? fixed + "; " + checked() : fixed;
  };
}

void driver::runCheck(Session &session) {
  frontend::Walker walker = session.walk(/*findsRepositories=*/true);
  if (session.options.fixLevel)
    fixAndCheck(walker, session);
  else
    checkFiles(walker, session);
}
