//===- Document.cpp - One input on its way through the phases -------------===//
#include "Damage.h"
#include "Reading.h"
#include "SchemaChoice.h"
#include "TypeSearch.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Frontend/Workspace.h"
#include "cfgc/Syntax/TextProto.h"

using namespace cfgc;
using namespace cfgc::frontend;

static Settings combine(Settings settings, const FileSettings &fromProject) {
  fromProject.applyTo(settings);
  return settings;
}

Document::Document(Workspace &workspace, StringRef given, Settings options)
    : workspace(workspace), isStandardInput(given == "-"),
      path(options.nameOf(given)), place(workspace.locateFile(path, options)),
      fromProject(place.settings(options.environment)),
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
  bool hasTree = nextPhase > size_t(Phase::Parse);
  if (hasFailed && hasTree && nextPhase <= size_t(Phase::Lint) &&
      last >= Phase::Lint) {
    nextPhase = size_t(Phase::Lint) + 1;
    lintAfterErrors();
  }
  return !hasFailed;
}

void Document::checkEnvironment() {
  StringRef name = settings.environment;
  if (!place.project)
    diags.report({}, rule::Usage,
                 "--env {} needs a {} that has this environment", name,
                 dialect::projectFileName);
  else if (!place.project->hasErrors &&
           !place.project->environments.contains(name))
    diags
        .report({}, rule::Usage, "{} has no environment '{}'",
                place.project->path, name)
        .suggest(nearestName(
            name, llvm::make_first_range(place.project->environments)));
}

void Document::readChanges() {
  // A dialect's files often go by extensions that say nothing.
  const dialect::Language *usual =
      inputs[0].language->schema && !inputs[0].language->isBinary
          ? inputs[0].language
          : &dialect::textProto;
  auto addOverlay = [&](StringRef overlay) {
    const dialect::Language *own =
        dialect::languageOfExtension(settings.nameOf(overlay));
    if (readInput(*this, overlay, own ? *own : *usual))
      changes.emplace_back(inputs.size() - 1);
  };
  auto addEdit = [&](passes::PathEdit::Kind kind, SourceBuffer *text,
                     bool isJson = false) {
    if (auto edit =
            text ? passes::parseEdit(kind, *text, context) : std::nullopt) {
      edit->isJson = isJson;
      changes.emplace_back(std::move(*edit));
    }
  };

  SourceBuffer *projectFile = nullptr;
  for (const EnvironmentEdit &edit : fromProject.edits) {
    if (!edit.overlay.empty()) {
      addOverlay(edit.overlay);
      continue;
    }
    if (!projectFile)
      projectFile =
          &sources.addText(place.project->path, place.project->text());
    addEdit(passes::PathEdit::Set,
            syntax::addStringValue(
                *projectFile,
                projectFile->locOf(projectFile->text().data() + edit.offset),
                diags));
  }
  llvm::for_each(settings.overlays, addOverlay);
  for (const EditArgument &edit : settings.edits)
    addEdit(edit.kind, &sources.addText(commandLineName, edit.text),
            edit.isJson);
}

void Document::read() {
  if (place.project)
    diags.reportShared(place.project->diagnostics);
  if (!settings.environment.empty())
    checkEnvironment();
  const dialect::Language *language = settings.language
                                          ? settings.language
                                          : dialect::languageOfExtension(path);
  if (readInput(*this, isStandardInput ? "-" : path,
                language ? *language : dialect::textProto) &&
      !diags.hasErrors())
    readChanges();
}

void Document::chooseSchema() { schema = findSchema(*this); }

/// The extensions and types that the schema lacks and some path needs.
std::set<std::string> Document::findNamesOfPaths() {
  std::set<std::string> names;
  sema::Context noting = context;
  noting.missingNames = &names;
  TentativeDiagnostics trial(diags);
  for (const Change &change : changes)
    if (const auto *edit = std::get_if<passes::PathEdit>(&change))
      passes::findMissingNames(edit->path, *schema.type, noting);
  for (StringRef query : llvm::concat<const std::string>(
           settings.queries, settings.selection ? ArrayRef(*settings.selection)
                                                : ArrayRef<std::string>()))
    if (std::optional<passes::Path> parsed = passes::parsePath(query, context))
      passes::findMissingNames(*parsed, *schema.type, noting);
  trial.discard();
  return names;
}

/// An extension or the type of an `Any` may lie in a file that is not loaded.
/// Then the inputs are read again with that file, which may show more such
/// names.
void Document::bindInputs() {
  for (;;) {
    TentativeDiagnostics attempt(diags);
    std::set<std::string> missingNames = neededNames;
    if (const custom::Plan *plan = planRules())
      custom::addQualifiedNames(*plan, fromProject.rules, missingNames);
    missingNames.merge(findNamesOfPaths());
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
  if (tree && diags.hasErrors() && !isUnfilled() && !hasChanges() &&
      settings.parser == syntax::ParserKind::Fast)
    sema::checkRequired(tree, diags);
}

ir::Message Document::applyChanges(ir::Message message,
                                   const sema::Context &context,
                                   std::vector<size_t> &matchCounts) const {
  matchCounts.resize(settings.edits.size());
  size_t firstGiven = changes.size() - settings.edits.size();
  for (auto [index, change] : llvm::enumerate(changes))
    if (const auto *edit = std::get_if<passes::PathEdit>(&change))
      message =
          passes::applyEdit(message, *edit, context,
                            settings.skipsUnmatchedEdits && index >= firstGiven
                                ? &matchCounts[index - firstGiven]
                                : nullptr);
    else
      message = passes::applyOverlay(
          message, inputs[std::get<size_t>(change)].message, context);
  return message;
}

void Document::merge() {
  std::vector<size_t> matchCounts;
  tree = applyChanges(tree, context, matchCounts);
  if (!diags.hasErrors())
    sema::checkRequired(tree, diags);
}

/// Null if no custom rule can run on the document.
const custom::Plan *Document::planRules() const {
  if (!settings.isLinting || !place.project || !place.project->rules ||
      schema.type->isInferred())
    return nullptr;
  return &place.project->rules->planFor(*schema.type, schema.loaded);
}

void Document::runRules(custom::Guard guard) {
  if (place.project && place.project->rules)
    diags.reportShared(place.project->rules->syntaxErrors);
  if (const custom::Plan *plan = planRules()) {
    ruleRun = std::make_unique<custom::Run>(
        *plan, fromProject.rules, asConfig(), diags, std::move(guard));
    if (ruleRun->sharedKeys.empty())
      ruleRun = nullptr;
  }
  // A project file that is itself the input has its expressions parsed.
  if (schema.builtin == &dialect::projectSchema && !diags.hasErrors() &&
      inputs[0].language == &dialect::textProto && !hasChanges())
    diags.reportShared(
        custom::RuleSet(tree, *inputs[0].buffer, context).syntaxErrors);
}

void Document::lint() {
  if (const dialect::Dialect *own = dialect(); own && own->check)
    own->check(unit());
  if (settings.isLinting)
    runRules();
}

/// Overlays and path edits have not run, and might change any value.
void Document::lintAfterErrors() {
  const dialect::Dialect *own = dialect();
  bool hasOwnRules = own && !own->ruleInputs.empty();
  const dialect::Language &language = *inputs[0].language;
  if (!tree || !settings.isLinting || isUnfilled() || hasChanges() ||
      settings.parser != syntax::ParserKind::Fast ||
      (!hasOwnRules && (language.schema || !planRules())))
    return;
  std::optional<Damage> assessed = Damage::assess(
      inputs[0].buffer->original(), language, *schema.type, diags);
  if (!assessed)
    return;
  auto damage = std::make_shared<const Damage>(std::move(*assessed));
  auto offsetOf = [this](SourceLoc loc) {
    return sources.decompose(loc).second;
  };
  if (hasOwnRules) {
    // What stands in for a value with an error may have no location.
    diags.setFilter([=](const Rule &rule, SourceLoc loc) {
      return !llvm::is_contained(own->rules, &rule) ||
             (loc && damage->spares(rule, offsetOf(loc), *own));
    });
    unsigned errors = diags.errorCount();
    isDamaged = true;
    own->check(unit());
    isDamaged = diags.errorCount() == errors;
  }
  runRules([=, root = tree](const cel::Inputs &inputs, ir::Message message) {
    return message.loc() &&
           (damage->spares(inputs) ||
            (!message.sharesStorageWith(root) &&
             damage->isInWholeElement(offsetOf(message.loc()))));
  });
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

cel::Config Document::asConfig() const {
  return {tree, place.project && !place.path.empty() ? place.path : path,
          sources.totalBytes()};
}

std::vector<std::string> Document::filesRead() const {
  std::vector<std::string> files = sources.filesRead().vec();
  if (place.project)
    files.push_back(place.project->path);
  if (schema.loaded)
    llvm::append_range(files, schema.loaded->filesRead);
  return files;
}
