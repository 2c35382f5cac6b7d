//===- Comparison.cpp - Comparing two documents ---------------------------===//
#include "Review/Comparison.h"
#include "Output/Formats.h"
#include "cfgc/Basic/Limits.h"

#include "llvm/Support/Process.h"

using namespace cfgc;
using namespace cfgc::driver;

passes::PathCursor IgnoredPaths::bindTo(Document &document) {
  const sema::Context &context = document.context;
  passes::PathCursor cursor;
  for (auto [text, fit] : llvm::zip_equal(texts, fits)) {
    TentativeDiagnostics attempt(document.diags);
    bool isBound = cursor.add(*passes::parsePath(text, context),
                              document.root().type(), context);
    // Without a schema, a name that the file lacks need not be misspelt.
    bool mayFit =
        document.schema.isInferred &&
        llvm::is_contained(
            llvm::map_range(attempt.all(), std::mem_fn(&Diagnostic::rule)),
            &rule::UnknownField);
    std::lock_guard lock(mutex);
    if (isBound || mayFit)
      fit.isFound = true;
    else if (!fit.isFound && (fit.errors.empty() || document.path < fit.file))
      fit = {false, document.path, attempt.all()};
    attempt.discard();
  }
  if (cursor.empty() || !document.settings.selection)
    return cursor;
  return cursor.follow(
      *passes::parsePath(*document.settings.selection, context),
      document.root(), context);
}

bool IgnoredPaths::reportMisfits(Session &session) {
  size_t known = session.reporter.errorCount;
  for (Fit &fit : fits)
    if (!fit.isFound)
      session.record({std::move(fit.errors)});
  return session.reporter.errorCount != known;
}

static diff::FileChanges::Side sideOf(const Document *document) {
  if (!document)
    return {};
  return {&document->sources, &document->inputs[0].buffer->original()};
}

std::optional<diff::FileChanges>
driver::compareDocuments(Document *before, Document *after,
                         IgnoredPaths &ignored) {
  passes::PathCursor cursor;
  bool hasJsonForm = true;
  for (Document *document : {before, after})
    if (document) {
      hasJsonForm &= emit::checkJsonForm(document->result(), document->diags);
      cursor.merge(ignored.bindTo(*document));
    }
  if (!hasJsonForm)
    return std::nullopt;

  Document &last = *(after ? after : before);
  auto changes = diff::compare(before ? before->result() : ir::Datum(),
                               after ? after->result() : ir::Datum(),
                               last.settings.selection.value_or(""), cursor);
  if (changes)
    return diff::FileChanges{std::move(*changes), sideOf(before),
                             sideOf(after)};
  last.diags.report(PresumedLoc{last.path}, rule::Limit,
                    "the paths of the changes together are longer than {} MiB",
                    limits::pathBytes >> 20);
  return std::nullopt;
}

/// Whether the result is a table that goes straight to a person.
static bool isReadOnTerminal(const Options &options) {
  return options.format->name == "table" && options.golden.empty() &&
         (options.output.empty() || options.output == "-") &&
         llvm::sys::Process::StandardOutIsDisplayed();
}

dialect::Printer driver::changePrinter(ArrayRef<diff::FileChanges> files,
                                       diff::ChangeStyle style,
                                       const Options &options) {
  style.showsLocations =
      options.showsLocations.value_or(isReadOnTerminal(options));
  return [files, style, &options](raw_ostream &os) {
    if (options.format->name == "table")
      diff::printChanges(files, style, os);
    else
      printReport(diff::tabulate(files, style, options.format->name == "csv"),
                  options, os);
  };
}
