//===- Where.cpp - Selecting files with `--where` -------------------------===//
#include "Where.h"
#include "Query.h"
#include "cfgc/Basic/Parallel.h"

using namespace cfgc;
using namespace cfgc::driver;

namespace {
struct Verdict {
  /// Whether the file is of another kind than the expression is about.
  bool lacksName() const {
    return !mistakes.empty() && mistakes[0].rule == &rule::UnknownName;
  }

  bool isSelected = false;
  std::vector<Diagnostic> mistakes; ///< Of the expression, for its schema.
  std::vector<Diagnostic> errors;   ///< Why the file could not be judged.
};
} // namespace

static Verdict judgeFile(Document &document, const Query &query) {
  query.prepare(document);
  UnfilledTemplate unfilled(document);
  bool isSound =
      document.advanceTo(Phase::Merge) || query.salvages(document, unfilled);
  // What is wrong with a file of another kind does not matter.
  if (isSound || (document.schema.type && !document.schema.isInferred)) {
    std::shared_ptr<const Query::Checked> checked = query.check(&document);
    if (!checked->node)
      return {.mistakes =
                  explainMisfit(*checked, document, /*isOneOfMany=*/true)};
    if (isSound) {
      cel::Evaluator evaluator(checked->program, document.asConfig());
      bool holds = false;
      const cel::Error *error = evaluator.getBool(*checked->node, holds);
      if (!error)
        return {.isSelected = holds};
      query.report(*error, &document, document.diags);
    }
  }
  return {.errors = Outcome::of(document).diagnostics};
}

/// The verdict whose mistakes to report, or null. Where every schema lacks a
/// name, it is the one that got furthest, and then one with a suggestion.
static const Verdict *findMisfit(ArrayRef<Verdict> verdicts) {
  for (const Verdict &verdict : verdicts)
    if (!verdict.mistakes.empty() && !verdict.lacksName())
      return &verdict;
  if (verdicts.empty() ||
      !llvm::all_of(verdicts, std::mem_fn(&Verdict::lacksName)))
    return nullptr;
  return std::ranges::max_element(verdicts, {}, [](const Verdict &verdict) {
    const Diagnostic &mistake = verdict.mistakes[0];
    return std::pair(mistake.location.offset, !mistake.fix.edits.empty());
  });
}

bool driver::keepSelected(std::vector<std::string> &files, Session &session) {
  const Options &options = session.options;
  if (options.condition.empty())
    return true;
  Query query(options.condition, cel::Expect::Bool, session);
  if (!query.isParsed())
    return false;

  // The condition is about the files as they are.
  frontend::Settings settings = options.settings;
  settings.overlays.clear();
  settings.edits.clear();
  settings.templates = frontend::Templates::None;
  settings.isLinting = settings.isVerifying = false;
  settings.diagnostics.hidesWarnings = true;
  std::vector<Verdict> verdicts(files.size());
  parallelFor(files.size(), options.jobs, [&](size_t index) {
    Document document(session.workspace, files[index], settings);
    verdicts[index] = judgeFile(document, query);
  });
  if (const Verdict *misfit = findMisfit(verdicts)) {
    query.refuse(misfit->mistakes);
    return false;
  }

  std::vector<std::string> selected;
  for (auto [file, verdict] : llvm::zip_equal(files, verdicts)) {
    session.record({std::move(verdict.errors)});
    if (verdict.isSelected)
      selected.push_back(std::move(file));
  }
  files = std::move(selected);
  return session.reporter.exitStatus == 0;
}
