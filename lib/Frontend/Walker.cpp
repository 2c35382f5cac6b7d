//===- Walker.cpp - Finding the configs that some paths name --------------===//
#include "cfgc/Frontend/Walker.h"
#include "cfgc/Dialect/Languages.h"
#include "cfgc/Dialect/ProjectFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::frontend;
using dialect::Language;
using dialect::triton::ModelDirectory;
namespace path = llvm::sys::path;

Walker::Walker(Workspace &workspace, const Settings &settings,
               bool findsRepositories, DiagnosticEngine &diags)
    : workspace(workspace), settings(settings),
      findsRepositories(
          findsRepositories &&
          (!settings.language || settings.language == &dialect::textProto)),
      diags(diags), tree(workspace.directories) {}

bool Walker::isConfig(StringRef name, const ProjectPath &place) const {
  const Language *own = dialect::languageOfExtension(name);
  if (FileSettings given = place.settings();
      given.isConfig() && !name.ends_with(".proto"))
    return !settings.language ||
           settings.language == (given.language ? given.language
                                 : own          ? own
                                                : &dialect::textProto);
  return own && (settings.language ? own == settings.language : own->isWalked);
}

bool frontend::isNeverWalked(StringRef name) {
  return name.contains(".golden.") || name == dialect::projectFileName;
}

static bool isSkipped(StringRef name, const ProjectPath &place) {
  return isNeverWalked(name) || place.isExcluded();
}

bool frontend::mayHoldConfig(StringRef extension) {
  return llvm::is_contained<StringRef>(
      {".ascii", ".asciipb", ".cfg", ".conf", ".config", ".dag", ".pb_text",
       ".pbtext", ".prototext", ".textpb", ".txtproto"},
      extension.lower());
}

Walker::ProjectUse &Walker::use(const std::shared_ptr<const Project> &project) {
  for (ProjectUse &known : llvm::reverse(projects))
    if (known.project == project)
      return known;
  diags.reportShared(project->hasErrors ? project->diagnostics
                                        : workspace.applySeverities(
                                              project->diagnostics, settings));
  return projects.emplace_back(project,
                               std::vector<bool>(project->globs.size()));
}

void Walker::visitFile(const std::string &path, const DirectoryEntry &entry) {
  StringRef name = entry.name, extension = path::extension(name);
  ProjectPath inner = place / name;
  if (place.project)
    for (unsigned glob : place.project->findGlobs(inner.path))
      use(place.project).isGlobUsed[glob] = true;
  if (takesOverlays && entry.kind == DirectoryEntry::File && place.project &&
      place.project->isOverlay(inner.path))
    return files.push_back(path);
  if (isSkipped(name, inner) ||
      (name.ends_with(".pbtxt") && modelConfigs.contains(path)))
    return;
  // Reading a pipe or a device could wait forever.
  if (entry.kind != DirectoryEntry::Other && isConfig(name, inner) &&
      (!isInModel || inner.settings().isConfig()))
    files.push_back(path);
  else if (entry.kind == DirectoryEntry::BrokenLink && extension.empty() &&
           !isInModel)
    findings.push_back(
        {&rule::BrokenLink, rule::BrokenLink.severity, PresumedLoc{path},
         "the symbolic link leads nowhere, so nothing behind it is read"});
  else if (const Language *own = dialect::languageOfExtension(name);
           (own && own->isWalked) || mayHoldConfig(extension))
    ++skipped[extension.str()];
}

void Walker::enter(StringRef path, const Listing &listing, bool isNamed) {
  directories.push_back(path.empty() ? "." : path.str());
  if (listing.error)
    diags.report(PresumedLoc{directories.back()}, rule::Io,
                 "cannot read the directory: {}", listing.error.message());
  place = workspace.locateDirectory(path, settings);
  if (place.project)
    use(place.project).isWalkedWhole |= place.path.empty();
  isInModel = withinModels.contains(path);
  repository = findsRepositories && !(place.project && place.project->hasErrors)
                   ? addRepository(path, isNamed)
                   : nullptr;
}

bool Walker::visit(const std::string &path, const DirectoryEntry &entry) {
  // What a project with errors would take or exclude is not known.
  if ((place.project && place.project->hasErrors) ||
      (excludes && excludes(path)))
    return false;
  if (entry.kind != DirectoryEntry::Directory) {
    visitFile(path, entry);
    return false;
  }
  const ModelDirectory *model =
      repository ? repository->find(entry.name) : nullptr;
  if (model ? model->isComplete() : isInModel)
    withinModels.insert(path);
  if (isSkipped(entry.name, place / (entry.name + "/")))
    return false;
  if (entry.isLink)
    directoryLinks.push_back(path);
  return true;
}

void Walker::reportFindings() {
  for (ProjectUse &use : projects)
    if (std::exchange(use.isWalkedWhole, false)) {
      wholeProjects.push_back(use.project);
      for (auto [glob, isUsed] :
           llvm::zip_equal(use.project->globs, use.isGlobUsed))
        if (!isUsed)
          findings.push_back(
              {&rule::ProjectUnusedGlob, rule::ProjectUnusedGlob.severity,
               glob->location,
               formatText("the glob '{}' matches no file", glob->text)});
    }
  diags.reportShared(
      workspace.applySeverities(std::exchange(findings, {}), settings));
}

void Walker::walk(StringRef root, bool isNamed) {
  hasWalked = true;
  size_t first = files.size(), knownRepositories = repositories.size();
  unsigned errorsBefore = diags.errorCount();
  bool wasVisited = tree.hasVisited(root);

  if (findsRepositories &&
      workspace.directories.list(root).find(dialect::triton::configFileName))
    if (ModelDirectory *model = addModel(root)) {
      takeConfigs(*model, root);
      if (model->isComplete())
        withinModels.insert(root);
    }
  tree.run(
      root,
      [&](StringRef path, const Listing &listing) {
        enter(path, listing, isNamed && path == root);
      },
      [&](const std::string &path, const DirectoryEntry &entry) {
        return visit(path, entry);
      });
  std::sort(files.begin() + ptrdiff_t(first), files.end());
  reportFindings();

  if (!needsConfig || files.size() != first || wasVisited ||
      diags.errorCount() != errorsBefore ||
      repositories.size() != knownRepositories)
    return;
  std::vector<std::string> extensions;
  for (const Language *other : dialect::allLanguages())
    if (settings.language ? other == settings.language : other->isWalked)
      llvm::append_range(extensions, other->extensions);
  diags
      .report(PresumedLoc{root.empty() ? "." : root.str()}, rule::Usage,
              "the directory holds no config, which is a file that ends in {}",
              joinWords(extensions))
      .note({}, "{}",
            hasProject()
                ? formatText("a 'files' entry of {} can name others",
                             dialect::projectFileName)
                : "'cfgc init' finds the configs that have other extensions");
}

void Walker::add(StringRef path) {
  if (isDirectory(workspace.files, path))
    walk(path, /*isNamed=*/true);
  else
    addFile(path);
}

void Walker::addFile(StringRef path) {
  std::optional<StringRef> directory = dialect::triton::modelDirectoryOf(path);
  ModelDirectory *model =
      directory && findsRepositories ? addModel(*directory) : nullptr;
  if (model)
    for (std::string &config : model->configs)
      if (absolutePath(workspace.files, config) ==
          absolutePath(workspace.files, path)) {
        if (modelConfigs.contains(config))
          return;
        modelConfigs.insert(config = path);
      }
  files.push_back(path.str());
}

void Walker::addDefault() {
  ProjectPath here = workspace.locateDirectory("", settings);
  walk(here.project ? here.project->directory : "", /*isNamed=*/false);
}

static bool isHidden(StringRef file) {
  return llvm::any_of(
      llvm::make_range(path::begin(file), path::end(file)), [](StringRef part) {
        return part.starts_with(".") && part != "." && part != "..";
      });
}

void Walker::addDependents(ArrayRef<StringRef> paths) {
  for (StringRef file : paths)
    if (file.ends_with(".proto") ||
        path::filename(file) == dialect::projectFileName)
      if (auto project =
              workspace.locateDirectory(path::parent_path(file), settings)
                  .project;
          project && !tree.hasVisited(project->directory))
        walk(project->directory, /*isNamed=*/false);
}

void Walker::addChanged(ArrayRef<StringRef> paths) {
  for (StringRef file : paths) {
    StringRef name = path::filename(file);
    ProjectPath inner = workspace.locateFile(file, settings);
    if (inner.project)
      use(inner.project);
    if (!isHidden(file) && !isSkipped(name, inner) && isConfig(name, inner) &&
        !tree.hasVisited(path::parent_path(file)))
      add(file);
  }
}

std::string
frontend::describeSkipped(const std::map<std::string, size_t> &skipped) {
  size_t total = 0;
  for (size_t count : llvm::make_second_range(skipped))
    total += count;
  return total ? formatText("; skipped {} that may be configs ({})", total,
                            llvm::join(llvm::make_first_range(skipped), ", "))
               : "";
}

std::vector<std::string> frontend::findConfigs(StringRef path,
                                               Workspace &workspace,
                                               const Settings &settings,
                                               DiagnosticEngine &diags) {
  Walker walker(workspace, settings, /*findsRepositories=*/false, diags);
  walker.add(path);
  return std::move(walker.files);
}
