//===- Eval.cpp - `cfgc eval` ---------------------------------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Output/Formats.h"
#include "Query.h"
#include "cfgc/Basic/Parallel.h"

#include <atomic>

using namespace cfgc;
using namespace cfgc::driver;

namespace {
/// The value for one input, and what it points into.
struct Answer {
  /// Whether the expression fits the input's schema, and so was evaluated.
  bool fits() const { return mistakes.empty(); }

  ir::Datum value;
  std::shared_ptr<const Query::Checked> checked;
  std::unique_ptr<cel::Evaluator> evaluator;
  std::vector<Diagnostic> mistakes; ///< Of the expression, for that schema.
  std::vector<Diagnostic> errors;   ///< Of evaluating it.
  bool isPastLimit = false;
};

/// What one of many files gives.
struct FileAnswer {
  std::unique_ptr<Document> document; ///< Only if the value points into it.
  Answer answer;
  bool isCompiled = false;
  Outcome outcome;
  std::vector<std::string> filesRead;
};
} // namespace

static Phase lastPhaseOfEval(const Options &options) {
  return options.settings.defaults ? Phase::Defaults : Phase::Merge;
}

/// \p document is null if there is no input.
static Answer evaluateFor(Document *document, const Query &query,
                          bool followsOthers, Session &session) {
  Answer answer{.checked = query.check(document)};
  const Query::Checked &checked = *answer.checked;
  if (!checked.node) {
    answer.mistakes = document
                          ? explainMisfit(checked, *document, followsOthers)
                          : checked.mistakes;
    return answer;
  }
  answer.evaluator = std::make_unique<cel::Evaluator>(
      checked.program, document ? document->asConfig() : cel::Config());
  if (const cel::Error *error =
          answer.evaluator->getDatum(*checked.node, answer.value)) {
    DiagnosticEngine diags(session.sources,
                           session.options.settings.diagnostics);
    query.report(*error, document, diags);
    answer.errors = diags.take();
    answer.isPastLimit = error->isPastLimit;
  } else if (document) {
    emit::checkJsonForm(answer.value, document->diags);
  }
  return answer;
}

static bool wantsTextRows(const Options &options) {
  return options.format && options.format->name != "json";
}

/// \p input is empty if there is none.
static void evaluateOnce(StringRef input, Query &query, Session &session) {
  const Options &options = session.options;
  Document *document = input.empty() ? nullptr : &session.open(input);
  if (document) {
    query.prepare(*document);
    UnfilledTemplate unfilled(*document);
    if (!session.advanceAllTo(lastPhaseOfEval(options)) &&
        !query.salvages(*document, unfilled))
      return;
  }
  Answer answer =
      evaluateFor(document, query, /*followsOthers=*/false, session);
  if (!answer.fits())
    return query.refuse(std::move(answer.mistakes));
  if (!answer.errors.empty())
    return session.diags.reportShared(answer.errors);

  auto print = [&](raw_ostream &os) {
    if (wantsTextRows(options))
      printReport(
          {{{"file"}, {"value"}},
           {document ? resolvePath("", document->path) : "", answer.value}},
          options, os);
    else
      emit::printJson(answer.value, options.json, os);
  };
  if (document)
    deliverOnly({print}, document, options);
  else
    deliverForRun(print, {}, session);
}

/// Gives \p value its own copy of its strings. Returns whether it then points
/// into nothing.
static bool detach(ir::Datum &value) {
  if (const auto *text = value.getIf<StringRef>())
    value = text->str();
  if (auto *array = value.getIf<ir::Array>())
    return llvm::all_of(*array, detach);
  return !value.getIf<ir::Value>() && !value.getIf<ir::Values>() &&
         !value.getIf<ir::Message>() && !value.getIf<ir::Object>();
}

static FileAnswer evaluateFile(StringRef path, const Query &query,
                               bool followsOthers, Session &session) {
  const Options &options = session.options;
  FileAnswer file{
      std::make_unique<Document>(session.workspace, path, options.settings)};
  Document &document = *file.document;
  Answer &answer = file.answer;
  query.prepare(document);
  UnfilledTemplate unfilled(document);
  file.isCompiled = document.advanceTo(lastPhaseOfEval(options)) ||
                    query.salvages(document, unfilled);
  if (file.isCompiled)
    answer = evaluateFor(&document, query, followsOthers, session);
  if (options.hasResultFile())
    file.filesRead = document.filesRead();
  file.outcome = Outcome::of(document);

  if (document.diags.hasErrors() || !answer.errors.empty())
    answer.value = {};
  else if (!options.format || wantsTextRows(options))
    answer.value = emit::cellText(answer.value, {});
  if (detach(answer.value)) {
    answer.evaluator = nullptr;
    answer.checked = nullptr;
    file.document = nullptr;
  }
  return file;
}

/// Ends with the first file whose evaluation is past the limit, since each of
/// the others might take as long.
static std::vector<FileAnswer> evaluateFiles(ArrayRef<std::string> paths,
                                             const Query &query,
                                             Session &session) {
  std::vector<FileAnswer> files(paths.size());
  std::atomic<size_t> end = files.size();
  parallelFor(files.size(), session.options.jobs, [&](size_t index) {
    if (index >= end)
      return;
    files[index] = evaluateFile(paths[index], query, index != 0, session);
    if (files[index].answer.isPastLimit)
      end = index + 1;
  });
  auto stop = llvm::find_if(
      files, [](const FileAnswer &file) { return file.answer.isPastLimit; });
  if (stop != files.end())
    files.erase(stop + 1, files.end());
  return files;
}

static void evaluateMany(ArrayRef<std::string> paths, Query &query,
                         Session &session) {
  const Options &options = session.options;
  std::vector<FileAnswer> files = evaluateFiles(paths, query, session);
  for (FileAnswer &file : files)
    session.record(std::move(file.outcome));
  if (files.size() == paths.size())
    passes::checkDefinitions(options.settings.definitions, session.placeholders,
                             session.diags);
  if (!llvm::all_of(files, std::mem_fn(&FileAnswer::isCompiled)))
    return;
  for (FileAnswer &file : files)
    if (!file.answer.fits())
      return query.refuse(std::move(file.answer.mistakes));

  emit::Report report{{{"file"}, {"value"}}};
  std::vector<std::string> filesRead;
  for (auto [path, file] : llvm::zip(paths, files)) {
    session.diags.reportShared(file.answer.errors);
    llvm::append_range(filesRead, file.filesRead);
    report.cells.emplace_back(resolvePath("", options.settings.nameOf(path)));
    report.cells.push_back(std::move(file.answer.value));
  }
  deliverForRun([&](raw_ostream &os) { printReport(report, options, os); },
                filesRead, session);
}

void driver::runEval(Session &session) {
  Query query(session.options.arguments[0], cel::Expect::Anything, session);
  if (!query.isParsed())
    return;
  if (session.options.inputs.empty())
    return evaluateOnce("", query, session);
  frontend::Walker walker = session.walk();
  if (session.diags.hasErrors() || walker.files.empty())
    return;
  if (walker.hasWalked || session.options.inputs.size() > 1)
    evaluateMany(walker.files, query, session);
  else
    evaluateOnce(walker.files[0], query, session);
}
