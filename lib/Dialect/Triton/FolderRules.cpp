//===- FolderRules.cpp - Rules on what a model's folder holds -------------===//
#include "Repository.h"

#include "cfgc/Basic/Strings.h"

#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace cfgc::dialect::triton {
/// For what is wrong with no field in particular.
static Place placeOf(const Model &model) {
  return {model.hasConfigFile ? model.folder + "/" + configFileName.str()
                              : model.folder};
}

/// Requests and steps address a model by the name of its folder.
static void checkName(const Model &model) {
  ir::Value name = (*model.config)["name"];
  if (!name.asString().empty() && name.asString() != model.name)
    model.diags->report(name.loc(), rule::NameMismatch,
                        "the model is named '{}', but its folder is '{}'",
                        name.asString(), model.name);
}

/// Even an ensemble, which has no model file, is loaded version by version.
static void checkVersions(const Model &model) {
  ir::Values listed =
      integers((*model.config)["version_policy"]["specific"].all("versions"));
  if (model.versions.empty()) {
    model.diags->report(placeOf(model), rule::NoVersion,
                        "model '{0}' has no version folder, such as '{0}/1'{1}",
                        model.name,
                        model.config->isEnsemble()
                            ? "; an ensemble needs one too, though it is empty"
                            : "");
    return;
  }
  if (model.served.empty()) {
    model.diags->report(listed.loc(), rule::NoVersion,
                        "model '{}' serves no version: it lists {}, but has "
                        "folders for {}",
                        model.name, spell(toNumbers(listed)),
                        spell(model.versions));
    return;
  }
  for (ir::Value version : listed)
    if (!llvm::binary_search(model.versions, version.asInt()))
      model.diags->report(version.loc(), rule::VersionAbsent,
                          "model '{}' has no folder for version {}", model.name,
                          version.asInt());
}

/// The server passes over a name with a leading zero or a letter in silence.
static void checkVersionLookalikes(const Model &model,
                                   DiagnosticEngine &diags) {
  for (StringRef name : model.subfolders) {
    StringRef digits = name.drop_front();
    if (!StringRef("0vV").contains(name.front()) || !isDigits(digits))
      continue;
    digits = digits.take_back(std::max<size_t>(1, digits.ltrim('0').size()));
    diags.report(Place{model.folder + "/" + name.str()}, rule::IgnoredFolder,
                 "the server ignores the folder '{}' of model '{}'; to serve "
                 "it, name it '{}'",
                 name, model.name, digits);
  }
}

/// The server looks for a model file that it knows in the first subfolder,
/// whether or not that is a version, and then for a name like `model.backend`.
static void checkBackendDetected(const Model &model) {
  const Config &config = *model.config;
  if (!config.isOpen() || !isBlank(config["backend"]) ||
      !isBlank(config["platform"]) || model.served.empty() ||
      StringRef(model.name).contains('.'))
    return;
  StringRef first = model.subfolders.front();
  if (llvm::none_of(modelFormats(), [&](const ModelFormat &format) {
        return fs::exists(model.folder + "/" + first + "/" + format.file);
      }))
    model.diags->report(placeOf(model), rule::NoBackend,
                        "model '{}' sets no 'backend', and its first folder, "
                        "'{}', holds no file that implies one, such as "
                        "'model.onnx'",
                        model.name, first);
}

/// The server reads these files as it loads the model.
static void checkFiles(const Model &model) {
  auto require = [&](StringRef subfolder, ir::Value file) {
    StringRef name = file.asString();
    if (!name.empty() && !fs::exists(model.folder + "/" + subfolder + name))
      model.diags->report(file.loc(), rule::MissingFile,
                          "the folder of model '{}' has no file '{}{}'",
                          model.name, subfolder, name);
  };
  for (ir::Value output : model.config->outputs)
    require("", output["label_filename"]);
  for (ir::Value entry : model.config->warmupInputs())
    require("warmup/", entry.mapped()["input_data_file"]);
  for (ir::Value state : model.config->states())
    require("initial_state/", state["initial_state"]["data_file"]);
}

void checkFolder(const Model &model, DiagnosticEngine &folderDiags) {
  checkName(model);
  if (model.hasAgents())
    return;
  checkVersions(model);
  checkVersionLookalikes(model, folderDiags);
  checkBackendDetected(model);
  checkFiles(model);
}
} // namespace cfgc::dialect::triton
