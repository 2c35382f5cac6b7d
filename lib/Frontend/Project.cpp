//===- Project.cpp - The settings of a `cfgc.txtpb` -----------------------===//
#include "cfgc/Frontend/Project.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Frontend/Workspace.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::frontend;

void FileSettings::merge(const FileSettings &later) {
  if (later.language)
    language = later.language;
  if (later.hasType()) {
    message = later.message;
    builtinSchema = later.builtinSchema;
    infersSchema = later.infersSchema;
  }
  if (!later.protoFiles.empty())
    protoFiles = later.protoFiles;
  if (!later.descriptorSets.empty())
    descriptorSets = later.descriptorSets;
  for (auto [name, value] : later.definitions)
    definitions[name] = value;
  for (auto [name, severity] : later.severities)
    severities[name] = severity;
  if (later.isTemplate)
    isTemplate = later.isTemplate;
  llvm::append_range(edits, later.edits);
  rules |= later.rules;
}

void FileSettings::applyTo(DiagnosticOptions &options) const {
  for (auto [name, severity] : severities) {
    options.isEnabled.try_emplace(name.str(), severity != Severity::Off);
    if (severity == Severity::Error)
      options.isRaised[name.str()] = true;
    else if (severity == Severity::Warning)
      options.isFatal.try_emplace(name.str(), options.failsOnWarnings);
  }
}

void FileSettings::applyTo(Settings &settings) const {
  if (!settings.language)
    settings.language = language;
  // The last definition of a name wins.
  settings.definitions.insert(settings.definitions.begin(), definitions.begin(),
                              definitions.end());
  applyTo(settings.diagnostics);
  if (settings.templates == Templates::OfProject)
    settings.templates =
        isTemplate.value_or(false) ? Templates::Any : Templates::None;
}

static FileSettings readMaps(ir::Message owner) {
  FileSettings settings;
  for (ir::Value entry : owner.all("define"))
    settings.definitions[entry.key().asString()] = entry.mapped().asString();
  for (ir::Value entry : owner.all("severity"))
    for (Severity severity :
         {Severity::Off, Severity::Warning, Severity::Error})
      if (entry.mapped().enumName().equals_insensitive(toString(severity)))
        settings.severities[entry.key().asString()] = severity;
  return settings;
}

const LocatedText *Project::locate(ir::Value value, std::string text) {
  return &texts.emplace_back(
      std::move(text),
      file->sources.describe(dialect::rangeOfString(value, file->sources)));
}

FileSettings &Project::addGlobs(ir::Message entry, StringRef environment) {
  for (ir::Value glob : entry.all("glob")) {
    matcher.add(llvm::cantFail(Glob::parse(glob.asString())));
    globs.push_back(locate(glob, glob.asString().str()));
    entryOfGlob.push_back(entries.size());
  }
  return entries.emplace_back(environment).settings;
}

void Project::addEntry(ir::Message entry) {
  FileSettings &settings = addGlobs(entry) = readMaps(entry);
  settings.language =
      dialect::findNamed(dialect::allLanguages(), entry["language"].asString());
  settings.builtinSchema =
      dialect::findNamed(dialect::allSchemas(), entry["schema"].asString());
  settings.infersSchema =
      entry["schema"].asString() == dialect::inferredSchemaName;
  if (ir::Value message = entry["message"])
    settings.message = locate(message, message.asString().str());
  for (ir::Value path : entry.all("proto")) {
    std::string resolved = resolvePath(directory, path.asString());
    bool isBuiltin = schema::isBuiltinFile(path.asString()) &&
                     !exists(file->workspace.files, resolved);
    settings.protoFiles.push_back(
        locate(path, isBuiltin ? path.asString().str() : resolved));
  }
  for (ir::Value path : entry.all("descriptor_set"))
    settings.descriptorSets.push_back(
        locate(path, resolvePath(directory, path.asString())));
  if (entry["template"])
    settings.isTemplate = entry["template"].asBool();
}

void Project::addEnvironment(ir::Message environment) {
  StringRef name = environment["name"].asString();
  // Nothing may be left open in what is to be deployed.
  (environments[name] = readMaps(environment)).isTemplate = false;
  for (ir::Value entry : environment.all("edit")) {
    FileSettings &settings = addGlobs(entry.asMessage(), name);
    for (ir::Value overlay : entry.all("overlay")) {
      settings.edits.push_back({resolvePath(directory, overlay.asString())});
      overlays.insert(relativePath(
          absoluteDirectory,
          absolutePath(file->workspace.files, settings.edits.back().overlay)));
    }
    for (ir::Value set : entry.all("set"))
      settings.edits.push_back(
          {.offset = file->sources.decompose(set.loc()).second});
  }
}

/// A rule with globs is like a `files` entry that selects it.
void Project::addRules(ir::Message root) {
  ir::Values all = root.all("rule");
  if (all.empty())
    return;
  for (auto [index, entry] : llvm::enumerate(all)) {
    FileSettings &owner =
        entry.all("glob").empty() ? topLevel : addGlobs(entry.asMessage());
    owner.rules.resize(index + 1);
    owner.rules.set(index);
  }
  rules = std::make_unique<custom::RuleSet>(root, *file->inputs[0].buffer,
                                            file->context);
}

Project::Project(std::unique_ptr<Document> given)
    : path(given->path), directory(llvm::sys::path::parent_path(path)),
      absoluteDirectory(
          absolutePath(given->workspace.files, schema::directoryOf(path))),
      file(std::move(given)) {
  hasErrors = !file->advanceTo(Phase::Lint);
  diagnostics = file->diags.take();
  ir::Message root = file->root();
  if (hasErrors)
    return;

  auto resolve = [&](ir::Value value) {
    return simplifyPath(file->workspace.files,
                        resolvePath(directory, value.asString()));
  };
  // An alias is the more specific, so it is tried first.
  for (ir::Value alias : root.all("import_alias"))
    importDirectories.push_back(
        {resolve(alias["dir"]), alias["prefix"].asString().str()});
  for (ir::Value place : root.all("import_dir"))
    importDirectories.push_back({resolve(place)});
  if (root.all("import_dir").empty())
    importDirectories.push_back({resolve(ir::Value())});

  for (ir::Value glob : root.all("exclude"))
    exclusions.add(llvm::cantFail(Glob::parse(glob.asString())));
  topLevel = readMaps(root);
  for (ir::Value entry : root.all("files"))
    addEntry(entry.asMessage());
  for (ir::Value environment : root.all("environment"))
    addEnvironment(environment.asMessage());
  for (ir::Value server : root.all("triton_server"))
    llvm::transform(server.all("repository"),
                    std::back_inserter(servers.emplace_back()), resolve);
  addRules(root);
}

Project::~Project() = default;

std::vector<const Rule *> Project::customRules() const {
  std::vector<const Rule *> all;
  if (rules)
    for (const custom::ParsedRule &parsed : rules->rules)
      all.push_back(&parsed.rule);
  return all;
}

StringRef Project::text() const { return file->inputs[0].buffer->text(); }

FileSettings Project::settingsFor(StringRef path, StringRef environment) const {
  FileSettings settings = topLevel;
  // Several globs of one entry may match.
  const Entry *previous = nullptr;
  for (unsigned glob : findGlobs(path))
    if (const Entry &entry = entries[entryOfGlob[glob]];
        std::exchange(previous, &entry) != &entry &&
        (entry.environment.empty() || entry.environment == environment))
      settings.merge(entry.settings);
  if (auto chosen = environments.find(environment);
      chosen != environments.end())
    settings.merge(chosen->second);
  return settings;
}
