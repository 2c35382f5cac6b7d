//===- Edit.cpp - Changing a config in its own text -----------------------===//
#include "Steps.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::edit;
using frontend::Document;

static StringRef textOf(const Document &document) {
  return document.inputs.empty() ? "" : document.inputs[0].buffer->text();
}

/// Reads the file of \p change, and gives that its language, and the errors
/// that leave the structure or the schema unknown. Other errors of the file are
/// dropped. Another language than text format is only read.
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
  return document;
}

/// Opens the file of \p change again with \p renames applied, which it puts
/// into \p texts. Returns null if nothing is renamed.
static std::unique_ptr<Document>
openRenamed(Document &original, ArrayRef<Rename> renames, TextOverlay &texts,
            const frontend::Settings &settings, FileChange &change) {
  syntax::Tree tree = syntax::parseTextProtoTree(textOf(original));
  // A renamed field may hold an `Any` whose type is loaded only once the field
  // is known, and has more to rename. Each round starts from the old text.
  std::unique_ptr<Document> renamed;
  while (change.diagnostics.empty()) {
    Document &latest = renamed ? *renamed : original;
    std::optional<Text> text = renameFields(latest, tree, renames, change);
    if (!text || StringRef(*text) == textOf(latest))
      break;
    texts.set(change.path, text->str());
    renamed = openForEditing(original.workspace, settings, change);
  }
  return renamed;
}

/// Gives \p change its texts. The documents end with this call.
static void applyAllEdits(frontend::Workspace &workspace, TextOverlay &texts,
                          const frontend::Settings &settings,
                          ArrayRef<Rename> renames, FileChange &change) {
  std::unique_ptr<Document> original =
      openForEditing(workspace, settings, change);
  auto isEditable = [&] {
    return change.language == &dialect::textProto && change.diagnostics.empty();
  };
  std::unique_ptr<Document> renamed;
  if (isEditable() && !renames.empty())
    renamed = openRenamed(*original, renames, texts, settings, change);
  std::optional<Text> edited;
  if (Document &latest = renamed ? *renamed : *original;
      isEditable() && latest.hasChanges())
    edited = writeChanges(latest, change);

  change.before = Text(textOf(*original));
  change.after = edited    ? *edited
                 : renamed ? Text(textOf(*renamed))
                           : change.before;
}

FileChange edit::editFile(frontend::Workspace &workspace, TextOverlay &texts,
                          StringRef path, frontend::Settings settings,
                          ArrayRef<Rename> renames) {
  // What an environment or a definition gives must not end up in the file.
  settings.environment.clear();
  settings.keepsPlaceholders = true;
  FileChange change{path.str()};
  applyAllEdits(workspace, texts, settings, renames, change);
  // Standard input cannot be read again.
  if (change.isChanged() || path == "-")
    texts.set(path, change.after.str());
  return change;
}

FileChange edit::renderFile(frontend::Workspace &workspace, StringRef path,
                            const frontend::Settings &settings) {
  FileChange change{path.str()};
  std::unique_ptr<Document> document =
      openForEditing(workspace, settings, change);
  std::optional<Text> edited;
  if (change.diagnostics.empty() && document->hasChanges()) {
    if (change.language == &dialect::textProto)
      edited = writeChanges(*document, change);
    else
      change.diagnostics.push_back(
          {&rule::UnsafeEdit, Severity::Error, PresumedLoc{path.str()},
           formatText(
               "overlays and edits are written only into text format, and "
               "this is '{}'",
               change.language->name)});
  }
  change.after = edited ? *edited : Text(textOf(*document));
  return change;
}
