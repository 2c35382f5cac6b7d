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

void GroupChecker::add(size_t index, frontend::CheckResult result) {
  CheckedGroup &group = results[index];
  group.isDone = true;
  group.onnxFiles = result.onnxFiles;
  for (std::unique_ptr<Document> &document : result.documents) {
    checkPrintable(*document, session.options);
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
    if (!results[index].isDone)
      add(index,
          frontend::check(session.workspace, groups[index], settings, jobs));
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
