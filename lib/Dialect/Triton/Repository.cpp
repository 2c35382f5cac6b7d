//===- Repository.cpp - Finding the models of a repository ----------------===//
#include "Repository.h"

#include "cfgc/Basic/Sort.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cfgc::dialect::triton {
std::optional<int64_t> versionOf(StringRef name) {
  int64_t version = 0;
  if ((name == "0" || !name.starts_with("0")) &&
      llvm::to_integer(name.take_while(llvm::isDigit), version, 10))
    return version;
  return std::nullopt;
}

static bool holdsConfig(const Listing &listing) {
  const DirectoryEntry *entry = listing.find(configFileName);
  // Reading a pipe or a device could wait forever.
  return entry && (entry->kind == DirectoryEntry::File ||
                   entry->kind == DirectoryEntry::BrokenLink);
}

static ModelDirectory readModelDirectory(std::string name, std::string path,
                                         DirectoryCache &directories) {
  const Listing &listing = directories.list(path);
  ModelDirectory model{std::move(name), std::move(path), &listing,
                       holdsConfig(listing)};
  if (model.hasConfigFile)
    model.configs.push_back(joinPath(model.path, configFileName));
  for (const DirectoryEntry &entry : listing.entries)
    if (auto version = versionOf(entry.name);
        version && entry.kind == DirectoryEntry::Directory)
      model.versions.push_back(*version);
  sortUnique(model.versions);

  if (listing.find("configs") && !model.isStray()) {
    std::string others = joinPath(model.path, "configs");
    for (const DirectoryEntry &entry : directories.list(others).entries)
      if (entry.kind == DirectoryEntry::File && !entry.isHidden() &&
          entry.name.ends_with(".pbtxt"))
        model.configs.push_back(joinPath(others, entry.name));
  }
  return model;
}

static bool holdsModelFile(const ModelDirectory &model,
                           DirectoryCache &directories) {
  return llvm::any_of(model.versions, [&](int64_t version) {
    const Listing &files =
        directories.list(joinPath(model.path, std::to_string(version)));
    return llvm::any_of(modelFormats(), [&](const ModelFormat &format) {
      return files.find(format.file);
    });
  });
}

std::optional<Repository> findRepository(StringRef path, bool isNamed,
                                         DirectoryCache &directories) {
  Repository repository{.path = path.str(), .isNamed = isNamed};
  // Like the server, this follows links and does not skip hidden directories.
  for (const DirectoryEntry &entry : directories.list(path).entries)
    if (entry.kind == DirectoryEntry::Directory)
      repository.models.push_back(readModelDirectory(
          entry.name, joinPath(path, entry.name), directories));
  auto isModel = [&](const ModelDirectory &model) {
    if (!model.hasConfigFile)
      return isNamed && holdsModelFile(model, directories);
    // A config in a version directory is misplaced, and makes no model.
    bool isVersion = versionOf(model.name) && model.versions.empty() &&
                     holdsConfig(directories.list(path));
    return !isVersion;
  };
  if (llvm::any_of(repository.models, isModel))
    return repository;
  return std::nullopt;
}

std::optional<StringRef> modelDirectoryOf(StringRef file) {
  StringRef directory = llvm::sys::path::parent_path(file);
  if (llvm::sys::path::filename(file) == configFileName)
    return directory;
  if (file.ends_with(".pbtxt") &&
      llvm::sys::path::filename(directory) == "configs")
    return llvm::sys::path::parent_path(directory);
  return std::nullopt;
}

bool isNamedConfig(StringRef path, FileSystem &files) {
  std::optional<StringRef> directory = modelDirectoryOf(path);
  DirectoryCache directories(files);
  return directory &&
         !readModelDirectory("", directory->str(), directories).configs.empty();
}

static Numbers servedVersions(const Config &config,
                              ArrayRef<int64_t> versions) {
  ir::Value policy = config["version_policy"];
  if (!policy && policy.field())
    return Numbers(versions.take_back(1));
  if (ir::Value count = policy["latest"]["num_versions"]; count.asInt() > 0)
    return Numbers(versions.take_back(count.asInt()));
  Numbers listed = toNumbers(policy["specific"].all("versions"));
  if (listed.empty())
    return Numbers(versions);
  sortUnique(listed);
  llvm::erase_if(listed, [&](int64_t version) {
    return !llvm::binary_search(versions, version);
  });
  return listed;
}

/// Adds a copy of \p model for each config of its directory. Only the first is
/// the one that ensembles see.
static void addModels(Model model, function_ref<Unit(StringRef)> unitOf,
                      DiagnosticEngine &diags, std::vector<Model> &models) {
  const ModelDirectory &directory = *model.directory;
  auto add = [&](StringRef path, ir::Message root, DiagnosticEngine &engine) {
    Model &added = models.emplace_back(model);
    added.path = path;
    added.diags = &engine;
    if (!directory.listing->error && dialectOf(root.type()) == &tritonDialect) {
      added.config.emplace(root);
      added.served = servedVersions(*added.config, directory.versions);
    }
    model.isAlternative = true;
  };
  if (!directory.hasConfigFile)
    add(directory.path, ir::Message(&tritonDialect.schemas[0].root()), diags);
  for (const std::string &path : directory.configs) {
    // No other model is judged by a config that has errors.
    Unit unit = unitOf(path);
    if ((!unit.root || unit.isDamaged) && !model.isAlternative) {
      models.push_back(model);
      model.isAlternative = true;
    }
    if (unit.root)
      add(path, unit.root, unit.context.diags);
  }
}

/// Without `--model-namespacing`, the server loads neither of two models with
/// the same name.
static void checkModelNamesDiffer(ArrayRef<Model> models,
                                  DiagnosticEngine &diags) {
  auto defaults = llvm::filter_to_vector(
      llvm::make_pointer_range(models),
      [](const Model *model) { return !model->isAlternative; });
  forEachRepeat(
      defaults, &Model::name, [&](const Model *model, const Model *first) {
        diags
            .report(
                PresumedLoc{model->directory->path}, rule::DuplicateModel,
                "two repositories have a model '{}', so one server can load "
                "them only with --model-namespacing",
                model->name)
            .note(PresumedLoc{first->directory->path}, "the other is here");
      });
}

OnnxFileCounts checkRepositories(ArrayRef<const Repository *> repositories,
                                 function_ref<Unit(StringRef)> unitOf,
                                 DiagnosticEngine &diags) {
  DirectoryCache directories(diags.sources().files());
  std::vector<Model> models;
  for (const Repository *repository : repositories) {
    bool isServed = repository->isNamed ||
                    llvm::any_of(repository->models,
                                 std::mem_fn(&ModelDirectory::isComplete));
    for (const ModelDirectory &directory : repository->models) {
      if (!directory.isStray())
        addModels(
            {.name = directory.name,
             .directory = &directory,
             .repository = repository,
             .layoutSeverity = isServed ? Severity::Error : Severity::Warning},
            unitOf, diags, models);
      else if (isServed && directory.isChecked)
        diags.report(PresumedLoc{directory.path}, rule::StrayDirectory,
                     "'{}' has neither a {} nor a version directory, but the "
                     "server will try to load it as a model",
                     directory.name, configFileName);
    }
  }
  if (repositories.size() > 1)
    checkModelNamesDiffer(models, diags);
  for (const Model &model : models)
    if (model.config && model.directory->isChecked)
      checkDirectory(model, directories, diags);
  Arena completed;
  OnnxFileCounts counts =
      checkOnnxModels(models, directories, completed, diags);
  checkMembers(models);
  return counts;
}

} // namespace cfgc::dialect::triton
