//===- Check.cpp - `cfgc check` -------------------------------------------===//
#include "Commands/Changes.h"
#include "Commands/Commands.h"
#include "cfgc/Frontend/Checker.h"

#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace cfgc;
using namespace cfgc::driver;
using dialect::triton::OnnxFileCounts;
using frontend::CheckGroup;

/// What compiling would refuse to print, checking refuses too.
static void checkPrintable(Document &document, const Options &options) {
  if (options.format->phase == Phase::Reshape && document.root())
    options.format->prepare(document, options);
}

namespace {
/// What is kept of a file until all are checked.
struct Checked {
  Outcome outcome;
  /// In place of the outcome, if other files may yet add to its diagnostics.
  std::unique_ptr<Document> document;
};
} // namespace

static std::vector<Checked> checkGroup(const CheckGroup &group,
                                       Session &session,
                                       OnnxFileCounts &onnxFiles) {
  const Options &options = session.options;
  frontend::CheckResult result =
      frontend::check(session.workspace, group, options.settings, options.jobs);
  onnxFiles = result.onnxFiles;
  std::vector<Checked> checked;
  for (std::unique_ptr<Document> &document : result.documents) {
    checkPrintable(*document, options);
    if (document->sharedKeys())
      checked.push_back({.document = std::move(document)});
    else
      checked.push_back({Outcome::of(*document)});
  }
  if (!result.others.empty())
    checked.push_back({{std::move(result.others)}});
  return checked;
}

/// Checks the documents that were kept against each other, in the order of
/// \p files.
static void checkKept(ArrayRef<std::vector<Checked>> groups,
                      ArrayRef<std::string> files) {
  llvm::StringMap<Document *> byPath;
  for (const std::vector<Checked> &group : groups)
    for (const Checked &checked : group)
      if (Document *document = checked.document.get())
        byPath.try_emplace(document->isStandardInput ? "-" : document->path,
                           document);
  std::vector<Document *> documents;
  for (StringRef file : files)
    if (Document *document = byPath.lookup(file))
      documents.push_back(document);
  frontend::checkAcrossFiles(documents);
}

static void summarizeWalk(const frontend::Walker &walker, size_t inferred,
                          size_t unfilled, OnnxFileCounts onnx,
                          Session &session) {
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

void driver::checkFiles(frontend::Walker &walker, Session &session) {
  const Options &options = session.options;
  if (!walker.hasWalked && walker.files.size() == 1 &&
      walker.repositories.empty()) {
    Document &only = session.open(walker.files[0]);
    if (session.advanceAllTo(Phase::Reshape))
      checkPrintable(only, options);
    else if (only.isUnfilled())
      summarizeWalk(walker, only.schema.isInferred, 1, {}, session);
    return;
  }

  std::vector<CheckGroup> groups = groupFiles(walker);
  std::vector<std::vector<Checked>> outcomes(groups.size());
  std::vector<OnnxFileCounts> onnxFiles(groups.size());
  frontend::forEachGroup(groups, options.jobs, [&](size_t index) {
    outcomes[index] = checkGroup(groups[index], session, onnxFiles[index]);
  });
  checkKept(outcomes, walker.files);

  size_t inferred = 0, unfilled = 0;
  for (std::vector<Checked> &ofGroup : outcomes)
    for (auto &[outcome, document] : ofGroup) {
      if (document)
        outcome = Outcome::of(*document);
      inferred += outcome.isInferred;
      unfilled += outcome.isUnfilled;
      session.record(std::move(outcome));
    }
  // With -x, the walk has left out configs.
  if (options.settings.isLinting && !options.settings.language)
    for (const auto &project : walker.wholeProjects)
      session.diags.reportShared(frontend::findIdleRules(
          project, session.workspace, options.settings));
  if (!walker.files.empty())
    passes::checkDefinitions(options.settings.definitions, session.placeholders,
                             session.diags);
  if (walker.hasWalked || unfilled)
    summarizeWalk(walker, inferred, unfilled,
                  std::reduce(onnxFiles.begin(), onnxFiles.end()), session);
}

/// Returns how many files it has fixed, or nothing if they could not be saved.
static std::optional<size_t>
applyFixes(frontend::Walker &walker, edit::FixLevel level, Session &session) {
  const Options &options = session.options;
  llvm::StringSet<> distinct(llvm::from_range,
                             withoutAliases(walker.files, session.files));
  std::vector<CheckGroup> groups = groupFiles(walker);
  std::vector<std::vector<edit::FileChange>> ofGroups(groups.size());
  frontend::forEachGroup(groups, options.jobs, [&](size_t index) {
    ofGroups[index] =
        edit::fixFiles(session.workspace, session.files, groups[index],
                       options.settings, level, options.jobs,
                       [&](StringRef path) { return distinct.contains(path); });
  });
  std::vector<edit::FileChange> changes;
  for (std::vector<edit::FileChange> &ofGroup : ofGroups)
    std::ranges::move(ofGroup, std::back_inserter(changes));
  if (!saveChanges(changes, session))
    return std::nullopt;
  return llvm::count_if(changes, std::mem_fn(&edit::FileChange::isChanged));
}

void driver::runCheck(Session &session) {
  const Options &options = session.options;
  frontend::Walker walker = session.walk(/*findsRepositories=*/true);
  std::optional<size_t> fixedCount =
      options.fixLevel ? applyFixes(walker, *options.fixLevel, session) : 0;
  if (!fixedCount)
    return;
  checkFiles(walker, session);
  if (*fixedCount)
    session.summarize =
        [fixed =
             formatText("{} {}", options.printsPatch ? "would fix" : "fixed",
                        countOf(*fixedCount, "file")),
         checked = session.summarize] {
          return checked ? fixed + "; " + checked() : fixed;
        };
}
