//===- Document.cpp - One input on its way through the phases -------------===//
#include "Reading.h"
#include "SchemaChoice.h"
#include "cfgc/Frontend/Languages.h"
#include "cfgc/Frontend/Workspace.h"

using namespace cfgc;
using namespace cfgc::frontend;

Document::Document(Workspace &workspace, StringRef path, Settings options)
    : workspace(workspace), path(path), settings(std::move(options)),
      sources(&workspace.files), diags(sources, settings.diagnostics),
      context{{diags, arena, settings.parser},
              settings.ignoresUnknown,
              settings.isLinting,
              settings.isVerifying} {
  if (settings.recordsTimes)
    times.emplace();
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
    hasFailed |= diags.hasErrors();
  }
  return !hasFailed;
}

void Document::read() {
  const Language *language =
      settings.language ? settings.language : languageOfExtension(path);
  if (!readInput(*this, path, language ? *language : textProto))
    return;
  // A dialect's files often go by extensions that say nothing.
  const Language &usual = language && language->schema ? *language : textProto;
  for (StringRef overlay : settings.overlays)
    if (const Language *own = languageOfExtension(overlay);
        !readInput(*this, overlay, own ? *own : usual))
      return;
}

void Document::chooseSchema() {
  schema = findSchema(*this);
  // The errors of a schema's files are its own, since many documents share it.
  hasFailed = !schema.type && !schema.isInferred;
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
  for (Input &input : inputs)
    input.message = bindInput(*this, input);
  tree = inputs[0].message;

  // Missing fields are worth knowing beside other errors, unless something may
  // still supply them. The ANTLR runtime stops at its first syntax error.
  if (tree && diags.hasErrors() && inputs.size() == 1 &&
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
  if (schema.loaded)
    llvm::append_range(files, schema.loaded->filesRead);
  return files;
}
