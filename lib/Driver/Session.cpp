//===- Session.cpp - What the inputs of one run share ---------------------===//
#include "Session.h"
#include "Output/Delivery.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Dialect/TimeReport.h"
#include "cfgc/Testing/Verify.h"

#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Says why a template that `check` accepts is an error here.
static void explainUnfilledTemplate(MutableArrayRef<Diagnostic> diagnostics) {
  for (Diagnostic &diagnostic : llvm::reverse(diagnostics))
    if (diagnostic.rule == &rule::UnfilledPlaceholder)
      return diagnostic.notes.push_back(
          {PresumedLoc{diagnostic.location.file},
           "this command needs the values of a template; give them with -D, "
           "--env or 'define' in the project file, or name only other inputs"});
}

Outcome Outcome::of(Document &document) {
  Outcome outcome{document.diags.take(), document.schema.isInferred,
                  document.isUnfilled(), std::move(document.placeholders),
                  std::move(document.times)};
  if (outcome.times)
    outcome.filesRead = document.filesRead();
  if (!document.settings.isVerifying) {
    if (isTemplate(document))
      explainUnfilledTemplate(outcome.diagnostics);
    return outcome;
  }

  std::vector<const SourceBuffer *> buffers;
  for (const frontend::Input &input : document.inputs)
    buffers.push_back(&input.buffer->original());
  outcome.diagnostics = testing::verify(std::move(outcome.diagnostics), buffers,
                                        document.sources);
  return outcome;
}

frontend::Walker Session::walk(bool findsRepositories) {
  frontend::Walker walker(workspace, options.settings, findsRepositories,
                          diags);
  // A file's layout depends on no other file.
  if (options.takesChangedFiles && options.command->name != "fmt")
    walker.addDependents(options.inputs);
  if (options.takesChangedFiles)
    walker.addChanged(options.inputs);
  else if (options.inputs.empty())
    walker.addDefault();
  else
    for (StringRef input : options.inputs)
      walker.add(input);
  return walker;
}

Document &Session::open(StringRef path, const frontend::Settings *settings) {
  return *documents.emplace_back(std::make_unique<Document>(
      workspace, path, settings ? *settings : options.settings));
}

bool Session::advanceAllTo(Phase last) {
  auto advance = [&](Phase phase) {
    std::atomic<bool> isSound = true;
    parallelFor(documents.size(), options.jobs, [&](size_t index) {
      if (!documents[index]->advanceTo(phase))
        isSound = false;
    });
    return isSound.load();
  };
  if (!options.settings.definitions.empty() &&
      !std::exchange(hasCheckedDefinitions, true) && advance(Phase::Read)) {
    for (const std::unique_ptr<Document> &document : documents)
      placeholders.add(document->placeholders);
    DiagnosticEngine &first = documents.front()->diags;
    passes::checkDefinitions(options.settings.definitions, placeholders, first);
    if (first.hasErrors())
      return false;
  }
  return advance(last);
}

bool Session::parsesPaths(ArrayRef<StringRef> paths) {
  Arena arena;
  for (StringRef path : paths)
    passes::parsePath(path, {{diags, arena}});
  return !diags.hasErrors();
}

void Session::record(Outcome outcome) {
  reporter.add(std::move(outcome.diagnostics));
  placeholders.add(outcome.placeholders);
  if (outcome.times)
    llvm::append_range(times, *outcome.times);
  llvm::append_range(filesRead, outcome.filesRead);
}

void Session::writeTimeReport() {
  auto print = [&](raw_ostream &os) {
    dialect::printTimeReport({"", start, PhaseTime::Clock::now()}, times, os);
  };
  auto listInputs = [&] {
    // A run that failed early has not read all that it was given.
    const frontend::Settings &settings = options.settings;
    for (const auto *given :
         {&settings.overlays, &settings.schemaFiles.protoFiles,
          &settings.schemaFiles.descriptorSets})
      llvm::append_range(filesRead, *given);
    llvm::append_range(filesRead, options.inputs);
    filesRead.push_back(options.golden.str());
    return filesRead;
  };
  if (options.timeReport->empty())
    print(llvm::errs());
  else if (!wouldOverwriteInput(*options.timeReport, listInputs, diags))
    writeOutput(*options.timeReport, print, diags);
}

int Session::finish() {
  for (const std::unique_ptr<Document> &document : documents)
    record(Outcome::of(*document));
  if (options.timeReport && !options.timeReport->empty())
    writeTimeReport();
  reporter.add(diags.take());
  reporter.finish(summarize ? summarize() : "");
  if (options.timeReport && options.timeReport->empty())
    writeTimeReport();
  if (hasBadExpression || (reporter.exitStatus && options.command &&
                           options.command->is(Command::Compares)))
    return 2;
  return std::max<int>(reporter.exitStatus, isNegative);
}
