//===- List.cpp - `cfgc ls` -----------------------------------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Output/Formats.h"
#include "Where.h"
#include "cfgc/Basic/Parallel.h"

using namespace cfgc;
using namespace cfgc::driver;

namespace {
struct Row {
  StringRef language;
  std::string message;
  frontend::SchemaChoice::Source chosenBy;
  Outcome outcome;
};
} // namespace

/// What is wrong with a file's schema is for `check` to say.
static Row describe(StringRef path, Session &session) {
  Document document(session.workspace, path, session.options.settings);
  if (!document.advanceTo(Phase::Read))
    return {.outcome = Outcome::of(document)};
  document.advanceTo(Phase::Schema);
  const frontend::SchemaChoice &schema = document.schema;
  Row row{document.inputs[0].language->name,
          schema.type ? schema.type->fullName.str() : schema.wanted,
          schema.chosenBy, Outcome::of(document)};
  llvm::erase_if(row.outcome.diagnostics, [](const Diagnostic &diagnostic) {
    return !isUsageOrIoError(*diagnostic.rule);
  });
  return row;
}

void driver::runList(Session &session) {
  const Options &options = session.options;
  std::vector<std::string> files =
      session.walk(/*findsRepositories=*/true).files;
  if (!keepSelected(files, session))
    return;
  std::vector<Row> rows(files.size());
  parallelFor(files.size(), options.jobs, [&](size_t index) {
    rows[index] = describe(files[index], session);
  });

  static constexpr StringRef sources[] = {"none", "option", "header", "project",
                                          "name"};
  emit::Report report{{{"file"}, {"language"}, {"message"}, {"chosen_by"}}};
  for (auto [file, row] : llvm::zip_equal(files, rows)) {
    session.record(std::move(row.outcome));
    report.cells.insert(report.cells.end(),
                        {resolvePath("", options.settings.nameOf(file)),
                         row.language, row.message, sources[row.chosenBy]});
  }
  deliverForRun([&](raw_ostream &os) { printReport(report, options, os); },
                files, session);
}
