//===- Document.cpp - One input on its way through the phases -------------===//
#include "Reading.h"
#include "SchemaChoice.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Frontend/Workspace.h"

using namespace cfgc;
using namespace cfgc::frontend;

static Settings combine(Settings settings, const FileSettings &fromProject) {
  fromProject.applyTo(settings);
  return settings;
}

Document::Document(Workspace &workspace, StringRef given, Settings options)
    : workspace(workspace), isStandardInput(given == "-"),
      path(options.nameOf(given)), place(workspace.locateFile(path, options)),
      fromProject(place.settings()),
      settings(combine(std::move(options), fromProject)),
      sources(&workspace.files), diags(sources, settings.diagnostics),
      context{{diags, arena, settings.parser},
              settings.ignoresUnknown,
              settings.isLinting,
              settings.isVerifying} {
  if (settings.recordsTimes)
    times.emplace();
  if (settings.templates == Templates::Any)
    diags.suppress(rule::UnfilledPlaceholder);
}

bool Document::advanceTo(Phase last) {
  static constexpr std::pair<StringRef, void (Document::*)()> phases[] = {
      {"Read", &Document::read},      {"Schema", &Document::chooseSchema},
      {"Parse", &Document::parse},    {"Merge", &Document::merge},
      {"Lint", &Document::lint},      {"Defaults", &Document::fillDefaults},
      {"Reshape", &Document::reshape}};
  for (; !hasFailed && nextPhase <= size_t(last); ++nextPhase) {
    auto [name, run] = phases[nextPhase];
    PhaseTimer timer(name, times);
    (this->*run)();
    hasFailed |= diags.hasErrors() || isUnfilled();
  }
  return !hasFailed;
}

void Document::read() {
  if (place.project)
    diags.reportShared(place.project->diagnostics);
  const dialect::Language *language = settings.language
                                          ? settings.language
                                          : dialect::languageOfExtension(path);
  if (diags.hasErrors() ||
      !readInput(*this, isStandardInput ? "-" : path,
                 language ? *language : dialect::textProto))
    return;
  // A dialect's files often go by extensions that say nothing.
  const dialect::Language &usual =
      language && language->schema && !language->isBinary ? *language
                                                          : dialect::textProto;
  for (StringRef overlay : settings.overlays)
    if (const dialect::Language *own =
            dialect::languageOfExtension(settings.nameOf(overlay));
        !readInput(*this, overlay, own ? *own : usual))
      return;
}

void Document::chooseSchema() { schema = findSchema(*this); }

/// An extension or the type of an `Any` may lie in a file that is not loaded.
/// Then the inputs are read again with that file, which may show more such
/// names.
void Document::bindInputs() {
  for (;;) {
    TentativeDiagnostics attempt(diags);
    std::set<std::string> missingNames;
    for (Input &input : inputs)
      input.message = bindInput(*this, input, missingNames);
    std::optional<schema::Sources> more = findMissingFiles(*this, missingNames);
    if (!more)
      return;
    attempt.discard();
    if (!reloadSchema(*this, *more)) {
      inputs[0].message = ir::Message();
      return;
    }
  }
}

void Document::parse() {
  if (schema.isInferred) {
    if (!(inferred = inferSchema(*this)))
      return;
    schema.type = &inferred->messages().front();
  }
  if (const dialect::Dialect *own = dialect(); own && settings.isLinting)
    for (const Rule *rule : own->refusedWarnings)
      diags.treatAsError(*rule);
  bindInputs();
  tree = inputs[0].message;

  // Missing fields are worth knowing beside other errors, unless something may
  // still supply them. The ANTLR runtime stops at its first syntax error.
  if (tree && diags.hasErrors() && !isUnfilled() && inputs.size() == 1 &&
      settings.assignments.empty() &&
      settings.parser == syntax::ParserKind::Fast)
    sema::checkRequired(tree, diags);
}

void Document::merge() {
  for (const Input &overlay : llvm::drop_begin(inputs))
    tree = passes::applyOverlay(tree, overlay.message, context);
  for (StringRef assignment : settings.assignments)
    tree = passes::applySet(tree, assignment, context);
  if (!diags.hasErrors())
    sema::checkRequired(tree, diags);
}

void Document::lint() {
  if (const dialect::Dialect *own = dialect(); own && own->check)
    own->check(unit());
}

void Document::fillDefaults() {
  if (!settings.defaults)
    return;
  if (const dialect::Dialect *own = dialect(); own && own->fillDefaults)
    tree = own->fillDefaults(unit());
  tree = passes::fillDefaults(tree, *settings.defaults, context);
}

void Document::reshape() {
  reshaped = tree;
  if (settings.selection) {
    std::optional<passes::Path> selected =
        passes::parsePath(*settings.selection, context);
    if (selected && selected->isPlural() && !settings.allowsPluralSelection)
      diags.report({}, rule::Usage, "here --select takes no path with a '*'");
    else if (selected)
      reshaped = passes::select(tree, *selected, context).value_or(ir::Datum());
  }
  if (!settings.flattening || diags.hasErrors())
    return;
  bool makesStrings = settings.flattening->makesStrings;
  if (makesStrings && !emit::checkJsonForm(reshaped, diags))
    return;
  reshaped = passes::flatten(reshaped, *settings.flattening, context);
  if (makesStrings)
    emit::convertToAttributes(reshaped);
}

std::vector<std::string> Document::filesRead() const {
  std::vector<std::string> files = sources.filesRead().vec();
  if (place.project)
    files.push_back(place.project->path);
  if (schema.loaded)
    llvm::append_range(files, schema.loaded->filesRead);
  return files;
}
