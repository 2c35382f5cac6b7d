//===- Repository.cpp - Finding the models of a repository ----------------===//
#include "Repository.h"

#include "cfgc/Basic/SortUnique.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace cfgc::dialect::triton {
/// The names of the folders in \p path, in byte order. Like the server, this
/// follows links and does not pass over hidden folders.
static std::optional<std::vector<std::string>> listSubfolders(StringRef path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error))
    if (entry->type() == fs::file_type::directory_file ||
        (entry->type() != fs::file_type::regular_file &&
         fs::is_directory(entry->path())))
      names.push_back(llvm::sys::path::filename(entry->path()).str());
  if (error)
    return std::nullopt;
  llvm::sort(names);
  return names;
}

/// The server reads as much of a name as is a number, so `2_old` is version 2.
static Numbers versionsOf(ArrayRef<std::string> subfolders) {
  Numbers versions;
  for (StringRef name : subfolders) {
    int64_t version = 0;
    if ((name == "0" || !name.starts_with("0")) &&
        llvm::to_integer(name.take_while(llvm::isDigit), version, 10))
      versions.push_back(version);
  }
  sortUnique(versions);
  return versions;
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

namespace {
class Repository final : public DirectoryCheck {
public:
  Repository(std::string prefix, std::vector<Model> folders);

  bool skips(StringRef path, bool isFolder) const override;
  void run(ArrayRef<Unit> units, DiagnosticEngine &diags) override;

private:
  /// The index of the model whose folder holds \p path, and the path below it.
  std::optional<std::pair<size_t, StringRef>> locate(StringRef path) const;
  void attachConfigs(ArrayRef<Unit> units, DiagnosticEngine &diags);

  std::string prefix;        ///< The repository's path and a slash.
  std::vector<Model> models; ///< In the order of their names.
  std::vector<Model> strays;
};
} // namespace

Repository::Repository(std::string prefix, std::vector<Model> folders)
    : prefix(std::move(prefix)) {
  for (Model &model : folders) {
    if (auto subfolders = listSubfolders(model.folder)) {
      model.isListed = true;
      model.subfolders = std::move(*subfolders);
      model.versions = versionsOf(model.subfolders);
    }
    (model.isStray() ? strays : models).push_back(std::move(model));
  }
}

std::optional<std::pair<size_t, StringRef>>
Repository::locate(StringRef path) const {
  if (!path.consume_front(prefix))
    return std::nullopt;
  auto [name, rest] = path.ltrim('/').split('/');
  auto model = llvm::partition_point(
      models, [&](const Model &model) { return model.name < name; });
  if (model == models.end() || model->name != name)
    return std::nullopt;
  return std::pair(size_t(model - models.begin()), rest);
}

/// A model's folder also holds its weights, and `.pbtxt` files of other kinds.
bool Repository::skips(StringRef path, bool isFolder) const {
  auto found = locate(path);
  return found && !found->second.empty() &&
         (isFolder || found->second != configFileName);
}

void Repository::attachConfigs(ArrayRef<Unit> units, DiagnosticEngine &diags) {
  const Dialect &triton = tritonDialect;
  for (const Unit &unit : units) {
    auto found = locate(unit.path);
    if (!found || !unit.root || dialectOf(unit.root.type()) != &triton)
      continue;
    models[found->first].config.emplace(unit.root);
    models[found->first].diags = &unit.context.diags;
  }
  for (Model &model : models) {
    if (model.isListed && !model.hasConfigFile) {
      model.config.emplace(ir::Message(&triton.schemas[0].root()));
      model.diags = &diags;
    }
    if (model.config)
      model.served = servedVersions(*model.config, model.versions);
  }
}

void Repository::run(ArrayRef<Unit> units, DiagnosticEngine &diags) {
  attachConfigs(units, diags);
  for (const Model &stray : strays)
    diags.report(Place{stray.folder}, rule::StrayFolder,
                 "'{}' has neither a {} nor a version folder, but the server "
                 "will try to load it as a model",
                 stray.name, configFileName);
  for (const Model &model : models)
    if (model.config && model.isListed)
      checkFolder(model, diags);
  checkMembers(models);
}

std::unique_ptr<DirectoryCheck> openRepository(StringRef path) {
  std::optional<std::vector<std::string>> names = listSubfolders(path);
  if (!names)
    return nullptr;
  std::string prefix = path.rtrim('/').str() + "/";
  std::vector<Model> folders;
  folders.reserve(names->size());
  for (const std::string &name : *names) {
    Model &model = folders.emplace_back(name, prefix + name);
    model.hasConfigFile = fs::exists(model.folder + "/" + configFileName);
  }
  if (llvm::none_of(folders, std::mem_fn(&Model::hasConfigFile)))
    return nullptr;
  return std::make_unique<Repository>(std::move(prefix), std::move(folders));
}
} // namespace cfgc::dialect::triton
