//===- Eval.cpp - `cfgc eval` ---------------------------------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Output/Formats.h"
#include "Query.h"

using namespace cfgc;
using namespace cfgc::driver;

namespace {
/// The value for one input, and what it points into.
struct Answer {
  Document *document; ///< Null if there is no input.
  std::shared_ptr<const Query::Checked> checked;
  std::unique_ptr<cel::Evaluator> evaluator;
  ir::Datum value;
};
} // namespace

/// Reports the first schema that the expression does not fit.
static bool checkAll(Query &query, MutableArrayRef<Answer> answers) {
  for (Answer &answer : answers) {
    answer.checked = query.check(answer.document);
    if (answer.checked->node)
      continue;
    query.refuse(answer.document
                     ? explainMisfit(*answer.checked, *answer.document,
                                     &answer != answers.begin())
                     : answer.checked->mistakes);
    return false;
  }
  return true;
}

static bool evaluateAll(const Query &query, MutableArrayRef<Answer> answers,
                        DiagnosticEngine &diags) {
  bool isSound = true;
  for (auto &[document, checked, evaluator, value] : answers) {
    evaluator = std::make_unique<cel::Evaluator>(
        checked->program, document ? document->asConfig() : cel::Config());
    const cel::Error *error = evaluator->getDatum(*checked->node, value);
    if (error)
      query.report(*error, document, diags);
    if (error && error->isPastLimit)
      return false;
    isSound &=
        !error && (!document || emit::checkJsonForm(value, document->diags));
  }
  return isSound;
}

static void printAnswers(ArrayRef<Answer> answers, bool hasRows,
                         const Options &options, raw_ostream &os) {
  if (!hasRows)
    return emit::printJson(answers[0].value, options.json, os);
  emit::Report report{.columns = {{"file"}, {"value"}}};
  for (const Answer &answer : answers) {
    report.cells.emplace_back(answer.document ? StringRef(answer.document->path)
                                              : "");
    report.cells.push_back(answer.value);
  }
  printReport(report, options, os);
}

void driver::runEval(Session &session) {
  const Options &options = session.options;
  Query query(options.arguments[0], cel::Expect::Anything, session);
  if (!query.isParsed())
    return;
  bool hasRows = options.inputs.size() > 1 ||
                 (options.format && options.format->name != "json");
  std::vector<Document *> documents;
  std::vector<Answer> answers;
  if (options.inputs.empty()) {
    answers.emplace_back(nullptr);
  } else {
    frontend::Walker walker = session.walk();
    hasRows |= walker.hasWalked;
    for (StringRef file : walker.files) {
      query.prepare(*documents.emplace_back(&session.open(file)));
      answers.emplace_back(documents.back());
    }
    if (session.diags.hasErrors() || documents.empty() ||
        !session.advanceAllTo(options.settings.defaults ? Phase::Defaults
                                                        : Phase::Merge))
      return;
  }
  if (!checkAll(query, answers) || !evaluateAll(query, answers, session.diags))
    return;

  auto print = [&](raw_ostream &os) {
    printAnswers(answers, hasRows, options, os);
  };
  if (documents.empty())
    deliverForRun(print, {}, session);
  else
    deliverOnly({print}, documents, options);
}
