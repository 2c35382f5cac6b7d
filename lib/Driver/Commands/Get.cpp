//===- Get.cpp - `cfgc get` -----------------------------------------------===//
#include "Commands/Commands.h"
#include "Output/Delivery.h"
#include "Output/Formats.h"
#include "UnfilledTemplate.h"
#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/Basic/Parallel.h"

using namespace cfgc;
using namespace cfgc::driver;

/// Whether \p field has scalars or opaque values, which `get` prints one a
/// line.
static bool isBare(const schema::Field *field) {
  return field && (!field->isMessage() || field->isOpaque());
}

/// Calls back with each value of \p datum. A map is one value.
static void forEachValue(const ir::Datum &datum,
                         function_ref<void(const ir::Datum &)> onValue) {
  if (const auto *array = datum.getIf<ir::Array>())
    for (const ir::Datum &element : *array)
      forEachValue(element, onValue);
  else if (const auto *list = datum.getIf<ir::Values>();
           list && !list->field()->isMap())
    llvm::for_each(*list, onValue);
  else
    onValue(datum);
}

static passes::Path pathOfGet(Document &document, const Options &options) {
  return *passes::parsePath(options.arguments[0], document.context);
}

/// The tree of the compiled \p document, if it has all that the path reads.
static ir::Message rootToSearch(Document &document, UnfilledTemplate &unfilled,
                                const Options &options) {
  if (document.root())
    return document.root();
  return unfilled.salvage([&](const schema::Field &field) {
    passes::Path path = pathOfGet(document, options);
    const schema::Field *first =
        path.steps.empty()
            ? nullptr
            : document.schema.type->find(path.steps[0].name.text);
    return !first || first == &field;
  });
}

static std::optional<passes::Found>
lookUpIn(ir::Message root, Document &document, const Options &options) {
  std::optional<passes::Found> found =
      passes::get(root, pathOfGet(document, options), document.context);
  if (!found || !emit::checkJsonForm(found->datum, document.diags))
    return std::nullopt;
  return found;
}

static void getFromOne(Session &session) {
  const Options &options = session.options;
  Document &document = session.open(options.inputs[0]);
  UnfilledTemplate unfilled(document);
  session.advanceAllTo(Phase::Defaults);
  ir::Message root = rootToSearch(document, unfilled, options);
  if (!root)
    return;
  std::optional<passes::Found> found = lookUpIn(root, document, options);
  if (!found)
    return;
  auto print = [&](raw_ostream &os) {
    if (options.format || !isBare(found->field))
      return emit::printJson(found->datum, options.json, os);
    OutputBuffer out(os);
    forEachValue(found->datum, [&](const ir::Datum &value) {
      out << emit::toBareText(value) << '\n';
    });
  };
  deliverOnly({print}, &document, options);
}

namespace {
/// What one of many files says.
struct Lookup {
  std::vector<ir::Datum> values;
  std::unique_ptr<Document> document; ///< Only if the values point into it.
  bool isFound = false;
  /// Why it has no such value, which is no error while another file has one.
  std::vector<Diagnostic> whyNot;
  Outcome outcome;
  std::vector<std::string> filesRead;
};
} // namespace

static bool isAboutAbsence(const Diagnostic &diagnostic) {
  return diagnostic.rule == &rule::NoSuchValue ||
         diagnostic.rule == &rule::UnknownField;
}

static Lookup ask(StringRef file, Session &session) {
  const Options &options = session.options;
  bool keepsTypes = options.format && options.format->name == "json";
  auto document =
      std::make_unique<Document>(session.workspace, file, options.settings);
  UnfilledTemplate unfilled(*document);
  document->advanceTo(Phase::Defaults);
  Lookup answer;
  if (ir::Message root = rootToSearch(*document, unfilled, options)) {
    TentativeDiagnostics attempt(document->diags);
    if (std::optional<passes::Found> found =
            lookUpIn(root, *document, options)) {
      answer.isFound = true;
      forEachValue(found->datum, [&](const ir::Datum &value) {
        answer.values.push_back(keepsTypes ? value : emit::toBareText(value));
      });
    } else if (llvm::any_of(attempt.all(), isAboutAbsence)) {
      answer.whyNot = attempt.all();
      attempt.discard();
    }
  }
  if (options.hasResultFile())
    answer.filesRead = document->filesRead();
  answer.outcome = Outcome::of(*document);
  if (keepsTypes && !answer.values.empty())
    answer.document = std::move(document);
  return answer;
}

/// Says why no file has the value, by one whose schema has the field if any.
static void reportAbsence(MutableArrayRef<Lookup> answers, Session &session) {
  for (const Rule *rule : {&rule::NoSuchValue, &rule::UnknownField})
    for (Lookup &answer : answers)
      if (!answer.whyNot.empty() && answer.whyNot.back().rule == rule)
        return session.record({std::move(answer.whyNot)});
}

static void getFromMany(Session &session) {
  const Options &options = session.options;
  frontend::Walker walker = session.walk();
  if (session.diags.hasErrors())
    return;
  std::vector<Lookup> answers(walker.files.size());
  parallelFor(answers.size(), options.jobs, [&](size_t index) {
    answers[index] = ask(walker.files[index], session);
  });

  emit::Report report{{{"file"}, {"value"}}};
  std::vector<std::string> filesRead;
  size_t found = 0, lacking = 0;
  for (auto [file, answer] : llvm::zip_equal(walker.files, answers)) {
    session.record(std::move(answer.outcome));
    llvm::append_range(filesRead, answer.filesRead);
    found += answer.isFound;
    lacking += !answer.whyNot.empty();
    std::string name = resolvePath("", options.settings.nameOf(file));
    for (ir::Datum &value : answer.values) {
      report.cells.emplace_back(name);
      report.cells.push_back(std::move(value));
    }
  }
  passes::checkDefinitions(options.settings.definitions, session.placeholders,
                           session.diags);

  std::string summary;
  if (lacking)
    summary += formatText("; {} without such a value", lacking);
  if (size_t failed = answers.size() - found - lacking)
    summary += formatText("; {} with errors", failed);
  summary += frontend::describeSkipped(walker.skipped);
  if (!summary.empty())
    session.setLastLine("searched " + countOf(answers.size(), "file") +
                        summary);
  if (!found)
    return reportAbsence(answers, session);
  deliverForRun([&](raw_ostream &os) { printReport(report, options, os); },
                filesRead, session, /*survivesErrors=*/true);
}

void driver::runGet(Session &session) {
  const Options &options = session.options;
  if (!session.parsesPaths(options.arguments))
    return;
  if (options.inputs.size() > 1 ||
      isDirectory(session.files, options.inputs[0]) ||
      (options.format && options.format->name != "json"))
    getFromMany(session);
  else
    getFromOne(session);
}
