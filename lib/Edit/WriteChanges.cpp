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

/// The editor works on whole lines, so it is lent the last line break that
/// \p text lacks.
static StringRef missingLineBreak(StringRef text) {
  return text.ends_with("\n") ? "" : text.contains("\r\n") ? "\r\n" : "\n";
}

/// The input of \p document, with \p lent at its end.
static Reading readOldText(frontend::Document &document, StringRef lent,
                           const sema::Context &context) {
  const frontend::Input &input = document.inputs[0];
  SourceBuffer &buffer = *input.buffer;
  // Locations in a copy with filled placeholders lead back to the template.
  if (!lent.empty() || &buffer != &buffer.original()) {
    SourceBuffer &copy =
        document.sources.addText(buffer.name(), (buffer.text() + lent).str());
    copy.scanComments = buffer.original().scanComments;
    return {copy, *document.schema.type, context};
  }
  if (document.root() && !context.ignoresUnknown && !input.mayBeBinary)
    return {buffer, document.root()};
  return {buffer, *document.schema.type, context};
}

/// \p text with the edits that turn \p old, which ends in \p lent, into
/// \p wanted. Nothing if it needs none.
static std::optional<Text> rewriteText(StringRef text, StringRef lent,
                                       const Reading &old, ir::Message wanted,
                                       const SourceManager &sources) {
  std::vector<Edit> edits =
      reconcile(syntax::parseTextProtoTree(old.buffer->text()), old.message,
                wanted, old.standIns, sources);
  if (edits.empty())
    return std::nullopt;
  matchLineBreaks(old.buffer->text(), edits);
  Text result = lent.empty() ? Text(text, std::move(edits))
                             : Text((text + lent).str(), std::move(edits));
  if (!text.empty())
    result.dropSuffix(lent);
  return result;
}

/// Whether \p text reads as \p wanted. Reports it under \p path if not.
static bool readsAs(StringRef text, ir::Message wanted, StringRef path,
                    DiagnosticEngine &diags) {
  SourceManager sources;
  DiagnosticEngine unread(sources);
  Arena arena;
  Reading now(sources.addText(path, text), wanted.type(), {{unread, arena}});
  auto differences = now.message && !now.hasSyntaxErrors
                         ? diff::compare(wanted, now.message, "")
                         : std::nullopt;
  if (differences && differences->empty())
    return true;
  diags.report(
      PresumedLoc{path.str()}, rule::UnsafeEdit,
      "the edited text would not read as intended{}, so edit it by hand",
      differences ? formatText(" at '{}'", differences->front().path) : "");
  return false;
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

std::optional<Text> edit::writeChanges(frontend::Document &document,
                                       FileChange &change) {
  DiagnosticEngine diags(document.sources, document.settings.diagnostics);
  sema::Context context{{diags, document.arena},
                        document.settings.ignoresUnknown};
  StringRef text = document.inputs[0].buffer->text();
  StringRef lent = missingLineBreak(text);
  Reading old = readOldText(document, lent, context);
  checkPathsAreDecidable(document, old, diags);
  ir::Message wanted =
      document.applyChanges(old.message, context, change.matchCounts);

  std::optional<Text> result;
  if (!diags.hasErrors()) {
    result = rewriteText(text, lent, old, wanted, document.sources);
    if (!readsAs(result ? StringRef(*result) : text, wanted, document.path,
                 diags))
      result.reset();
  }
  change.diagnostics = diags.take();
  return result;
}
