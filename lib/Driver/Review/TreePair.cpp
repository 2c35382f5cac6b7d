//===- TreePair.cpp - The configs of two trees, side by side --------------===//
#include "Review/TreePair.h"
#include "cfgc/Basic/Sort.h"

using namespace cfgc;
using namespace cfgc::driver;

TreePair::TreePair(Session &session)
    : session(session), settings(session.options.settings),
      workspaces{&session.workspace, &session.workspace} {
  const Options &options = session.options;
  settings.isLinting = false;
  if (options.revision.empty()) {
    addDirectory("");
  } else if ((revision = Revision::open(options.revision, session.diags))) {
    workspaces[Old] = &revisionWorkspace.emplace(*revision);
    if (options.inputs.empty())
      addDirectory("");
    for (StringRef path : options.inputs)
      addRevisionPath(path);
  }
  if (found.empty() && !session.diags.hasErrors() &&
      !session.reporter.exitStatus)
    session.diags.report({}, rule::Usage, "neither side holds a config")
        .note({}, "'cfgc init' finds the configs that have unusual extensions");
}

std::string TreePair::pathOf(Side side, StringRef name) const {
  if (!revision)
    return joinPath(session.options.inputs[side], name);
  return resolvePath("", relativePath(revision->workingDirectory,
                                      resolvePath(revision->top, name)));
}

static bool leadsOutside(StringRef relative) {
  return relative.split('/').first == "..";
}

void TreePair::addRevisionPath(StringRef path) {
  std::string name = relativePath(revision->top, absolutePath(*revision, path));
  if (std::string real = realPath(session.files, path);
      leadsOutside(name) && !real.empty())
    name = relativePath(revision->top, real);
  auto isOnEitherSide = [&](bool (*test)(FileSystem &, StringRef)) {
    return test(*revision, pathOf(Old, name)) ||
           test(session.files, pathOf(New, name));
  };

  PresumedLoc location{path.str()};
  if (leadsOutside(name))
    session.diags.report(location, rule::Usage,
                         "it lies outside the work tree '{}'", revision->top);
  else if (!isOnEitherSide(exists))
    session.diags.report(location, rule::Io,
                         "neither '{}' nor the work tree has it",
                         session.options.revision);
  else if (revision->isIgnored(pathOf(Old, name)))
    session.diags.report(location, rule::Usage,
                         "git ignores it, so it has no earlier version");
  else if (isOnEitherSide(isDirectory))
    addDirectory(name);
  else
    found.try_emplace(name);
}

/// Returns the names of the links to directories that it has met.
std::vector<std::string> TreePair::walk(StringRef directory) {
  std::vector<std::string> links;
  for (Side side : {Old, New}) {
    std::string root = pathOf(side, directory);
    if (!isDirectory(workspaces[side]->files, root))
      continue;
    DiagnosticEngine diags(session.sources, settings.diagnostics);
    frontend::Walker walker(*workspaces[side], settings,
                            /*findsRepositories=*/false, diags);
    walker.needsConfig = false;
    // With --env, an overlay shows in the files that it applies to.
    walker.takesOverlays = settings.environment.empty();
    if (revision)
      walker.excludes = [&](StringRef path) {
        return revision->isIgnored(path);
      };
    walker.add(root);

    std::vector<Diagnostic> diagnostics = diags.take();
    if (side == Old)
      renameOldFiles(diagnostics);
    session.record({std::move(diagnostics)});
    auto nameOf = [&, prefix = joinPath(root, "").size()](StringRef path) {
      return joinPath(directory, path.substr(prefix));
    };
    for (StringRef file : walker.files)
      found[nameOf(file)][side] = true;
    llvm::append_range(links, llvm::map_range(walker.directoryLinks, nameOf));
    if (side == New)
      for (const auto &[extension, count] : walker.skipped)
        skipped[extension] += count;
  }
  sortUnique(links);
  return links;
}

/// A walk visits each directory under one name alone, so it would miss that a
/// link such as `current` now leads to another.
void TreePair::addDirectory(StringRef name) {
  auto targetOf = [&](Side side, StringRef link) {
    FileSystem &files = workspaces[side]->files;
    return relativePath(realPath(files, pathOf(side, "")),
                        realPath(files, pathOf(side, link)));
  };
  for (StringRef link : walk(name))
    if (targetOf(Old, link) != targetOf(New, link))
      walk(link);
}

std::vector<std::string> TreePair::names() const {
  auto keys = llvm::make_first_range(found);
  return {keys.begin(), keys.end()};
}

/// A file that only one side's project takes is still compared. One that may
/// be there but cannot be read is opened, and so reported.
std::unique_ptr<Document> TreePair::open(Side side, StringRef name) {
  std::string path = pathOf(side, name);
  if (!found.find(name)->second[side])
    if (auto status = workspaces[side]->files.status(path);
        status ? !status->isRegularFile()
               : status.getError() == std::errc::no_such_file_or_directory ||
                     status.getError() == std::errc::not_a_directory)
      return nullptr;
  return std::make_unique<Document>(*workspaces[side], path, settings);
}

std::string TreePair::describeOld(StringRef path) const {
  return revision && !path.empty() && path != commandLineName
             ? revision->describe(path)
             : path.str();
}

void TreePair::renameOldFiles(MutableArrayRef<Diagnostic> diagnostics) const {
  for (Diagnostic &diagnostic : diagnostics) {
    diagnostic.location.file = describeOld(diagnostic.location.file);
    for (Note &note : diagnostic.notes)
      note.location.file = describeOld(note.location.file);
  }
}
