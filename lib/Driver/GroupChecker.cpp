//===- GroupChecker.cpp - Checking many files, group by group -------------===//
#include "GroupChecker.h"
#include "Output/Formats.h"

using namespace cfgc;
using namespace cfgc::driver;

void driver::checkPrintable(Document &document, const Options &options) {
  const OutputFormat &format = formatOrJson(options);
  if (format.phase == Phase::Reshape && document.root())
    format.prepare(document, options);
}

/// Whether \p result, which was made with no error limit, would be the same
/// under \p limit. Other files may yet add errors to a document with keys.
static bool isWithinLimit(const frontend::CheckResult &result, unsigned limit) {
  auto fits = [&](ArrayRef<Diagnostic> found) {
    return found.size() <= limit &&
           llvm::none_of(found, std::mem_fn(&Diagnostic::isRepeat));
  };
  return limit == 0 ||
         (fits(result.others) &&
          llvm::all_of(result.documents, [&](const auto &document) {
            return fits(document->diags.kept()) && !document->sharedKeys();
          }));
}

static void checkAllPrintable(const frontend::CheckResult &result,
                              const Options &options) {
  for (const std::unique_ptr<Document> &document : result.documents)
    checkPrintable(*document, options);
}

void GroupChecker::offer(size_t index, frontend::CheckResult result) {
  checkAllPrintable(result, session.options);
  if (isWithinLimit(result, session.options.settings.diagnostics.errorLimit))
    add(index, std::move(result));
}

void GroupChecker::add(size_t index, frontend::CheckResult result) {
  CheckedGroup &group = results[index];
  group.isDone = true;
  group.onnxFiles = result.onnxFiles;
  for (std::unique_ptr<Document> &document : result.documents) {
    if (document->sharedKeys())
      group.files.push_back({.document = std::move(document)});
    else
      group.files.push_back({Outcome::of(*document)});
  }
  if (!result.others.empty())
    group.files.push_back({{std::move(result.others)}});
}

void GroupChecker::clear() {
  for (CheckedGroup &group : results)
    group = {};
}

void GroupChecker::checkAcrossFiles(ArrayRef<std::string> files) {
  llvm::StringMap<Document *> byPath;
  for (const CheckedGroup &group : results)
    for (const CheckedFile &file : group.files)
      if (Document *document = file.document.get())
        byPath.try_emplace(document->isStandardInput ? "-" : document->path,
                           document);
  std::vector<Document *> documents;
  for (StringRef file : files)
    if (Document *document = byPath.lookup(file))
      documents.push_back(document);
  frontend::checkAcrossFiles(documents);
}

Findings GroupChecker::finish(const frontend::Settings &settings,
                              ArrayRef<std::string> files) {
  unsigned jobs = session.options.jobs;
  frontend::forEachGroup(groups, jobs, [&](size_t index) {
    if (results[index].isDone)
      return;
    frontend::CheckResult result =
        frontend::check(session.workspace, groups[index], settings, jobs);
    checkAllPrintable(result, session.options);
    add(index, std::move(result));
  });
  checkAcrossFiles(files);

  Findings findings;
  findings.outcomes.reserve(files.size());
  for (CheckedGroup &group : results) {
    findings.onnxFiles = findings.onnxFiles + group.onnxFiles;
    for (auto &[outcome, document] : group.files) {
      if (document)
        outcome = Outcome::of(*document);
      findings.inferredCount += outcome.isInferred;
      findings.unfilledCount += outcome.isUnfilled;
      findings.outcomes.push_back(std::move(outcome));
    }
  }
  return findings;
}
