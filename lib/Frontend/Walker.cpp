//===- Walker.cpp - Finding the configs that some paths name --------------===//
#include "cfgc/Frontend/Walker.h"
#include "cfgc/Frontend/Languages.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::frontend;
using dialect::triton::ModelDirectory;
using dialect::triton::Repository;
namespace path = llvm::sys::path;

Walker::Walker(const Language *language, bool findsRepositories,
               DiagnosticEngine &diags)
    : directories(diags.sources().files()), language(language),
      findsRepositories(findsRepositories &&
                        (!language || language == &textProto)),
      diags(diags), fileSystem(directories.files) {}

bool Walker::isConfig(StringRef name) const {
  const Language *own = languageOfExtension(name);
  return own && (language ? own == language : own->isWalked);
}

/// Whether some projects keep text format under \p extension.
static bool mayHoldConfig(StringRef extension) {
  return llvm::is_contained<StringRef>(
      {".ascii", ".asciipb", ".cfg", ".conf", ".config", ".dag", ".pb_text",
       ".pbtext", ".prototext", ".textpb", ".txtproto"},
      extension.lower());
}

void Walker::visitFile(const Pending &directory, const DirectoryEntry &entry) {
  StringRef name = entry.name, extension = path::extension(name);
  bool isBroken = entry.kind == DirectoryEntry::BrokenLink;
  // Reading a pipe or a device could wait forever.
  if (isConfig(name) && !directory.isInModel &&
      entry.kind != DirectoryEntry::Other)
    files.push_back(joinPath(directory.path, name));
  else if (isBroken && extension.empty() && !directory.isInModel)
    diags.report(
        PresumedLoc{joinPath(directory.path, name)}, rule::BrokenLink,
        "the symbolic link leads nowhere, so nothing behind it is read");
  else if (const Language *own = languageOfExtension(name);
           (own && own->isWalked) || mayHoldConfig(extension))
    ++skipped[extension.str()];
}

static ModelDirectory *findModel(Repository &repository, StringRef name) {
  auto found = llvm::partition_point(
      repository.models,
      [&](const ModelDirectory &model) { return model.name < name; });
  return found != repository.models.end() && found->name == name ? &*found
                                                                 : nullptr;
}

/// Takes the configs of \p model, whose directory the user knows as \p path.
void Walker::takeConfigs(ModelDirectory &model, StringRef path) {
  model.isChecked = true;
  for (std::string &config : model.configs) {
    StringRef name = path::filename(config);
    std::string spelling = joinPath(name == dialect::triton::configFileName
                                        ? path.str()
                                        : joinPath(path, "configs"),
                                    name);
    if (!modelConfigs.contains(config))
      files.push_back(config = spelling);
    modelConfigs.insert(spelling);
  }
}

Repository *Walker::addRepository(const Pending &directory) {
  std::optional<Repository> found = dialect::triton::findRepository(
      directory.path, directory.isNamed, directories);
  if (!found)
    return nullptr;
  Repository *&known =
      repositoriesByPath[absolutePath(fileSystem, directory.path)];
  if (!known) {
    known = &repositories.emplace_back(std::move(*found));
  } else {
    known->isNamed |= directory.isNamed;
  }
  for (ModelDirectory &model : known->models)
    takeConfigs(model, joinPath(directory.path, model.name));
  return known;
}

/// If the directory \p path is a model of a repository that is in use, marks it
/// as checked.
ModelDirectory *Walker::addModel(StringRef path) {
  std::string absolute = absolutePath(fileSystem, path);
  StringRef parent = path::parent_path(absolute),
            name = path::filename(absolute);
  auto [entry, isNew] = repositoriesByPath.try_emplace(parent);
  if (isNew) {
    // Keep the user's spelling where it leads there.
    if (path = path.rtrim('/'); path::filename(path) == name)
      parent = path::parent_path(path);
    std::optional<Repository> found =
        dialect::triton::findRepository(parent, /*isNamed=*/false, directories);
    if (found &&
        llvm::any_of(found->models, std::mem_fn(&ModelDirectory::isComplete))) {
      for (ModelDirectory &model : found->models)
        model.isChecked = false;
      entry->second = &repositories.emplace_back(std::move(*found));
    }
  }
  ModelDirectory *model =
      entry->second ? findModel(*entry->second, name) : nullptr;
  if (!model || model->isStray())
    return nullptr;
  model->isChecked = true;
  return model;
}

void Walker::visit(const Pending &directory) {
  const Listing &listing = directories.list(directory.path);
  if (listing.error) {
    diags.report(PresumedLoc{directory.path}, rule::Io,
                 "cannot read the directory: {}", listing.error.message());
    return;
  }
  if (auto id = identify(fileSystem, directory.path);
      id && !visited.insert(*id).second)
    return;

  Repository *repository =
      findsRepositories ? addRepository(directory) : nullptr;
  for (const DirectoryEntry &entry : llvm::reverse(listing.entries)) {
    StringRef name = entry.name;
    if (entry.isHidden() || name.contains(".golden.") ||
        (entry.isLink && name.starts_with("bazel-")))
      continue;
    if (entry.kind != DirectoryEntry::Directory) {
      if (!name.ends_with(".pbtxt") ||
          !modelConfigs.contains(joinPath(directory.path, name)))
        visitFile(directory, entry);
      continue;
    }
    const ModelDirectory *model =
        repository ? findModel(*repository, name) : nullptr;
    Pending inner{.path = joinPath(directory.path, name),
                  .isInModel =
                      model ? model->isComplete() : directory.isInModel};
    if (entry.isLink)
      links.push_front(std::move(inner));
    else
      pending.push_back(std::move(inner));
  }
}

void Walker::walk(StringRef root) {
  size_t first = files.size(), knownRepositories = repositories.size();
  unsigned errorsBefore = diags.errorCount();
  auto id = identify(fileSystem, root);
  bool wasVisited = id && visited.contains(*id);

  ModelDirectory *model = nullptr;
  if (findsRepositories &&
      directories.list(root).find(dialect::triton::configFileName))
    model = addModel(root);
  if (model)
    takeConfigs(*model, root);
  pending = {{root.str(), /*isNamed=*/true, model && model->isComplete()}};
  while (!pending.empty() || !links.empty()) {
    if (pending.empty()) {
      pending.push_back(std::move(links.back()));
      links.pop_back();
    }
    Pending next = std::move(pending.back());
    pending.pop_back();
    visit(next);
  }
  std::sort(files.begin() + ptrdiff_t(first), files.end());

  if (files.size() != first || wasVisited ||
      diags.errorCount() != errorsBefore ||
      repositories.size() != knownRepositories)
    return;
  std::vector<std::string> extensions;
  for (const Language *other : allLanguages())
    if (language ? other == language : other->isWalked)
      llvm::append_range(extensions, other->extensions);
  diags.report(PresumedLoc{root.str()}, rule::Usage,
               "the directory holds no config, which is a file that ends in {}",
               joinWords(extensions));
}

void Walker::add(StringRef path) {
  if (isDirectory(fileSystem, path)) {
    hasWalked = true;
    return walk(path);
  }
  std::optional<StringRef> directory = dialect::triton::modelDirectoryOf(path);
  ModelDirectory *model =
      directory && findsRepositories ? addModel(*directory) : nullptr;
  if (model)
    for (std::string &config : model->configs)
      if (absolutePath(fileSystem, config) == absolutePath(fileSystem, path)) {
        if (modelConfigs.contains(config))
          return;
        modelConfigs.insert(config = path);
      }
  files.push_back(path.str());
}

std::vector<std::string> frontend::findConfigs(StringRef path,
                                               const Language *language,
                                               DiagnosticEngine &diags) {
  Walker walker(language, /*findsRepositories=*/false, diags);
  walker.add(path);
  return std::move(walker.files);
}
