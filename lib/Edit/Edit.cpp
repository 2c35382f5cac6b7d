//===- Edit.cpp - Changing a config in its own text -----------------------===//
#include "Steps.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::edit;
using frontend::Document;

/// Reads the file of \p change, and gives that its language and its text as
/// `after`. Another language than text format is only read. Returns null after
/// an error that leaves the structure or the schema unknown, which it moves to
/// \p change. Other errors of the file are dropped.
static std::unique_ptr<Document> openForEditing(frontend::Workspace &workspace,
                                                frontend::Settings settings,
                                                FileChange &change) {
  settings.keepsText = settings.skipsUnmatchedEdits = true;
  settings.templates = frontend::Templates::None;
  // No syntax error may hide behind the limit.
  unsigned errorLimit = std::exchange(settings.diagnostics.errorLimit, 0);
  std::unique_ptr<Document> document =
      workspace.compile(change.path, settings, frontend::Phase::Read);
  const frontend::Input *input =
      document->inputs.empty() ? nullptr : &document->inputs[0];
  if (input) {
    change.language = input->language;
    change.after = input->buffer->text();
    if (input->language != &dialect::textProto)
      return document;
    document->advanceTo(frontend::Phase::Parse);
  }

  change.diagnostics.clear();
  for (Diagnostic &diagnostic : document->diags.take()) {
    bool isTolerated =
        input && input->message &&
        diagnostic.location.file == input->buffer->name() &&
        !llvm::is_contained({&rule::Syntax, &rule::Encoding, &rule::Limit},
                            diagnostic.rule);
    if (diagnostic.severity == Severity::Error && !isTolerated &&
        (!errorLimit || change.diagnostics.size() < errorLimit))
      change.diagnostics.push_back(std::move(diagnostic));
  }
  return change.diagnostics.empty() ? std::move(document) : nullptr;
}

FileChange edit::editFile(frontend::Workspace &workspace, TextOverlay &texts,
                          StringRef path, frontend::Settings settings,
                          ArrayRef<Rename> renames) {
  // What an environment or a definition gives must not end up in the file.
  settings.environment.clear();
  settings.keepsPlaceholders = true;
  FileChange change{path.str()};
  std::unique_ptr<Document> document =
      openForEditing(workspace, settings, change);
  change.before = change.after;
  if (change.language != &dialect::textProto)
    document = nullptr;
  if (document && !renames.empty()) {
    // A renamed field may hold an `Any` whose type is loaded only once the
    // field is known, and has more to rename. Each round starts from the old
    // text.
    std::unique_ptr<Document> original = std::exchange(document, nullptr);
    syntax::Tree tree =
        syntax::parseTextProtoTree(original->inputs[0].buffer->text());
    for (Document *latest = original.get(); latest; latest = document.get()) {
      renameFields(*latest, tree, renames, change);
      if (change.after == latest->inputs[0].buffer->text())
        break;
      texts.set(path, change.after);
      document = openForEditing(workspace, settings, change);
    }
    if (!document)
      document = std::move(original);
  }
  if (document && change.diagnostics.empty() && document->hasChanges())
    writeChanges(*document, change);
  // Standard input cannot be read again.
  if (change.isChanged() || path == "-")
    texts.set(path, change.after);
  return change;
}

FileChange edit::renderFile(frontend::Workspace &workspace, StringRef path,
                            const frontend::Settings &settings) {
  FileChange change{path.str()};
  std::unique_ptr<Document> document =
      openForEditing(workspace, settings, change);
  if (!document || !document->hasChanges())
    return change;
  if (change.language == &dialect::textProto)
    writeChanges(*document, change);
  else
    change.diagnostics.push_back(
        {&rule::UnsafeEdit, Severity::Error, PresumedLoc{path.str()},
         formatText("overlays and edits are written only into text format, and "
                    "this is '{}'",
                    change.language->name)});
  return change;
}
