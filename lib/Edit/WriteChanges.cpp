//===- WriteChanges.cpp - From the passes to a verified text --------------===//
#include "Outline.h"
#include "Reading.h"
#include "Reconcile.h"
#include "Steps.h"
#include "cfgc/Diff/Diff.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::edit;

/// \p edits have `\n` for a line break, which becomes that of \p text.
static void matchLineBreaks(StringRef text, MutableArrayRef<Edit> edits) {
  if (text.take_front(text.find('\n')).ends_with("\r"))
    for (Edit &edit : edits)
      edit.replacement =
          llvm::join(llvm::split(edit.replacement, '\n'), "\r\n");
}

/// \p text with the edits that turn \p old into \p wanted. \p lent is what the
/// text of \p old has at its end and \p text lacks.
static std::string rewriteText(StringRef text, StringRef lent,
                               const Reading &old, ir::Message wanted,
                               const SourceManager &sources) {
  std::vector<Edit> edits =
      reconcile(old.tree, old.message, wanted, old.standIns, sources);
  if (edits.empty())
    return text.str();
  matchLineBreaks(old.tree.text(), edits);
  std::string result = applyEdits((text + lent).str(), std::move(edits));
  if (!text.empty() && StringRef(result).ends_with(lent))
    result.resize(result.size() - lent.size());
  return result;
}

/// Refuses a path whose meaning depends on what \p reading could not read.
static void checkPathsAreDecidable(const frontend::Document &document,
                                   const Reading &reading,
                                   DiagnosticEngine &diags) {
  for (const frontend::Document::Change &change : document.changes)
    if (const auto *edit = std::get_if<passes::PathEdit>(&change))
      for (const passes::Path::Step &step : edit->path.steps) {
        if (SourceLoc loc = reading.displacedFields.lookup(step.name.text))
          diags.report(loc, rule::UnsafeEdit,
                       "'{}' cannot be edited while another member of its "
                       "oneof is set too",
                       step.name.text);
        else if (SourceLoc unknown =
                     reading.unknownFields.lookup(step.key.text);
                 unknown && step.selector == passes::Path::Selector::Condition)
          diags.report(unknown, rule::UnsafeEdit,
                       "the path picks elements by their '{}', and this one is "
                       "not known; pick by index",
                       step.key.text);
      }
}

void edit::writeChanges(frontend::Document &document, FileChange &change) {
  SourceManager &sources = document.sources;
  const schema::MessageType &type = *document.schema.type;
  DiagnosticEngine diags(sources, document.settings.diagnostics);
  sema::Context context{{diags, document.arena},
                        document.settings.ignoresUnknown};

  // The editor works on whole lines, so a missing last line break is lent to
  // it.
  StringRef text = change.after;
  StringRef lent = text.ends_with("\n")    ? ""
                   : text.contains("\r\n") ? "\r\n"
                                           : "\n";
  Reading old(document.path, (text + lent).str(), type, context);
  checkPathsAreDecidable(document, old, diags);
  ir::Message wanted =
      document.applyChanges(old.message, context, change.matchCounts);
  if (!diags.hasErrors()) {
    std::string result = rewriteText(text, lent, old, wanted, sources);
    Reading now(document.path, result, type, context);
    auto differences = now.message && !now.hasSyntaxErrors
                           ? diff::compare(wanted, now.message, "")
                           : std::nullopt;
    if (differences && differences->empty())
      change.after = std::move(result);
    else
      diags.report(
          PresumedLoc{document.path}, rule::UnsafeEdit,
          "the edited text would not read as intended{}, so edit it by hand",
          differences ? formatText(" at '{}'", differences->front().path) : "");
  }
  change.diagnostics = diags.take();
}
