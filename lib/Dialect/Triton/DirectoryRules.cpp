//===- DirectoryRules.cpp - Rules on what a model's directory holds -------===//
#include "Repository.h"

#include "cfgc/Basic/Strings.h"

namespace cfgc::dialect::triton {
/// Requests and steps address a model by the name of its directory.
static void checkName(const Model &model) {
  ir::Value name = (*model.config)["name"];
  StringRef written = name.asString();
  if (written.empty() || written == model.name || hasPlaceholder(written))
    return;
  DiagnosticBuilder finding =
      model.diags->report(name.loc(), rule::NameMismatch, model.layoutSeverity,
                          "the model is named '{}', but its directory is '{}'",
                          written, model.name);
  if (model.name.find_first_of("\"'\\\n") == StringRef::npos)
    finding.suggestFix(
        {{model.diags->sources().findInField(name.loc(), written),
          model.name}});
}

/// Even an ensemble, which has no model file, is loaded version by version.
static void checkVersions(const Model &model) {
  ir::Values listed =
      integers((*model.config)["version_policy"]["specific"].all("versions"));
  if (model.directory->versions.empty()) {
    model.diags->report(
        PresumedLoc{model.path.str()}, rule::NoVersion, model.layoutSeverity,
        "model '{0}' has no version directory, such as '{0}/1'{1}", model.name,
        model.config->isEnsemble()
            ? "; an ensemble needs one too, though it is empty"
            : "");
    return;
  }
  if (model.served.empty()) {
    model.diags->report(listed.loc(), rule::NoVersion, model.layoutSeverity,
                        "model '{}' serves no version: it lists {}, but has "
                        "directories for {}",
                        model.name, formatList(toNumbers(listed)),
                        formatList(model.directory->versions));
    return;
  }
  for (ir::Value version : listed)
    if (!llvm::binary_search(model.directory->versions, version.asInt()))
      model.diags->report(version.loc(), rule::VersionAbsent,
                          "model '{}' has no directory for version {}",
                          model.name, version.asInt());
}

/// The server skips a name with a leading zero or a letter silently.
static void checkVersionLookalike(const Model &model, StringRef name,
                                  DiagnosticEngine &diags) {
  StringRef digits = name.drop_front();
  if (!StringRef("0vV").contains(name.front()) || !isDigits(digits))
    return;
  digits = digits.take_back(std::max<size_t>(1, digits.ltrim('0').size()));
  diags.report(PresumedLoc{joinPath(model.directory->path, name)},
               rule::IgnoredDirectory,
               "the server ignores the directory '{}' of model '{}'; to serve "
               "it, name it '{}'",
               name, model.name, digits);
}

/// Without its config, a model is served with settings that the server makes
/// up.
static void checkConfigLookalike(const Model &model, StringRef name,
                                 DiagnosticEngine &diags) {
  if (!model.directory->hasConfigFile &&
      (name.contains_insensitive(configFileName) ||
       name.starts_with_insensitive("config.pb") ||
       name.equals_insensitive("config.txtpb") ||
       name.edit_distance_insensitive(configFileName) <= 2))
    diags.report(PresumedLoc{joinPath(model.directory->path, name)},
                 rule::IgnoredFile,
                 "the server ignores '{}', so model '{}' has no config; it "
                 "reads only '{}/{}'",
                 name, model.name, model.name, configFileName);
}

static void checkLookalikes(const Model &model, DirectoryCache &directories,
                            DiagnosticEngine &diags) {
  for (const DirectoryEntry &entry : model.directory->listing->entries)
    if (entry.kind == DirectoryEntry::Directory)
      checkVersionLookalike(model, entry.name, diags);
    else if (!entry.isHidden())
      checkConfigLookalike(model, entry.name, diags);
  if (model.directory->hasConfigFile)
    return;
  for (int64_t version : model.directory->versions)
    if (std::string name = std::to_string(version);
        directories.list(joinPath(model.directory->path, name))
            .find(configFileName))
      checkConfigLookalike(model, joinPath(name, configFileName), diags);
}

/// The subdirectory in which the server looks for a model file that it knows,
/// whether or not it is a version. \p model must have one.
static StringRef firstSubdirectory(const Model &model) {
  return std::ranges::find(model.directory->listing->entries,
                           DirectoryEntry::Directory, &DirectoryEntry::kind)
      ->name;
}

Config detectFormat(const Model &model, DirectoryCache &directories) {
  Config config = *model.config;
  if (!config.isOpen() || model.served.empty())
    return config;
  const Listing &files = directories.list(
      joinPath(model.directory->path, firstSubdirectory(model)));
  for (const ModelFormat &format : modelFormats())
    if (files.find(format.file)) {
      config.backend = format.backend;
      config.platform = format.platform;
      config.file = format.file;
      break;
    }
  return config;
}

/// Without a model file that it knows, the server goes by a name like
/// `model.backend`.
static void checkBackendDetected(const Model &model,
                                 DirectoryCache &directories) {
  const Config &config = *model.config;
  if (!config.isOpen() || !isEmpty(config["backend"]) ||
      !isEmpty(config["platform"]) || model.served.empty() ||
      model.name.contains('.'))
    return;
  StringRef first = firstSubdirectory(model);
  const Listing &files =
      directories.list(joinPath(model.directory->path, first));
  if (llvm::any_of(modelFormats(), [&](const ModelFormat &format) {
        const DirectoryEntry *file = files.find(format.file);
        return file && isContent(*file);
      }))
    return;
  bool mayLackWeights = llvm::none_of(files.entries, isContent);
  model.diags->report(PresumedLoc{model.path.str()}, rule::NoBackend,
                      mayLackWeights ? Severity::Warning : model.layoutSeverity,
                      "model '{}' sets no 'backend', and its first directory, "
                      "'{}', holds no file that implies one, such as "
                      "'model.onnx'",
                      model.name, first);
}

/// The server reads this file as it loads the model.
static void checkFileExists(const Model &model, StringRef subdirectory,
                            ir::Value file) {
  std::string name = joinPath(subdirectory, file.asString());
  std::string path = joinPath(model.directory->path, name);
  FileSystem &files = model.diags->sources().files();
  // DVC leaves a pointer where it will put a file.
  if (!file.asString().empty() && !hasPlaceholder(name) &&
      !exists(files, path) && !exists(files, path + ".dvc"))
    model.diags->report(file.loc(), rule::MissingFile, model.layoutSeverity,
                        "the directory of model '{}' has no file '{}'",
                        model.name, name);
}

/// The server resolves links, and refuses labels from outside the model.
static void checkLabelsInside(const Model &model, ir::Value file) {
  if (file.asString().empty())
    return;
  FileSystem &files = model.diags->sources().files();
  std::string home = realPath(files, model.directory->path);
  std::string labels = realPath(files, joinPath(home, file.asString()));
  if (!labels.empty() && !labels.starts_with(joinPath(home, "")))
    model.diags->report(file.loc(), rule::LabelOutside, model.layoutSeverity,
                        "'{}' lies outside the directory of model '{}', so the "
                        "server refuses it",
                        file.asString(), model.name);
}

static void checkFiles(const Model &model) {
  for (ir::Value output : model.config->outputs) {
    checkFileExists(model, "", output["label_filename"]);
    checkLabelsInside(model, output["label_filename"]);
  }
  for (ir::Value entry : model.config->warmupInputs())
    checkFileExists(model, "warmup", entry.mapped()["input_data_file"]);
  for (ir::Value state : model.config->states())
    checkFileExists(model, "initial_state",
                    state["initial_state"]["data_file"]);
}

void checkDirectory(const Model &model, DirectoryCache &directories,
                    DiagnosticEngine &directoryDiags) {
  checkName(model);
  if (model.hasAgents())
    return;
  if (!model.isAlternative)
    checkLookalikes(model, directories, directoryDiags);
  if (model.isUnused())
    return;
  checkVersions(model);
  checkBackendDetected(model, directories);
  checkFiles(model);
  checkModelFiles(model, directories);
}

} // namespace cfgc::dialect::triton
