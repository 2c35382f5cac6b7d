//===- Render.cpp - `cfgc render` -----------------------------------------===//
#include "Commands/Changes.h"
#include "Commands/Commands.h"
#include "Output/TreeCopy.h"
#include "cfgc/Basic/Parallel.h"
#include "cfgc/Dialect/ProjectFile.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;
using edit::FileChange;

static bool checkDirectories(StringRef source, StringRef target,
                             Session &session) {
  if (!isDirectory(session.files, source))
    session.diags.report(PresumedLoc{source.str()}, rule::Usage,
                         "'render' takes a directory{}",
                         exists(session.files, source)
                             ? "; to compile one file, leave out 'render'"
                             : ", and there is none of this name");
  else if (exists(session.files, target) &&
           (!isDirectory(session.files, target) ||
            !DirectoryCache(session.files).list(target).entries.empty()))
    session.diags.report(PresumedLoc{target.str()}, rule::Usage,
                         "the output directory must be absent or empty, so "
                         "that nothing in it is lost or left over");
  return !session.hasFailed();
}

void driver::runRender(Session &session) {
  const Options &options = session.options;
  StringRef source = options.inputs[0], target = options.outputDirectory;
  if (!checkDirectories(source, target, session))
    return;

  // The templates are checked, so that errors point to the places to edit. Each
  // rendered text is then verified to read as its template did.
  frontend::Walker walker = session.walk(/*findsRepositories=*/true);
  checkFiles(walker, session);
  if (session.hasFailed())
    return;
  std::vector<FileChange> changes(walker.files.size());
  parallelFor(changes.size(), options.jobs, [&](size_t index) {
    changes[index] = edit::renderFile(session.workspace, walker.files[index],
                                      options.settings);
    std::erase_if(changes[index].diagnostics, [](const Diagnostic &repeated) {
      return repeated.severity != Severity::Error;
    });
  });
  if (!recordChanges(changes, session))
    return;

  // A walk visits a directory once, however many links lead to it.
  std::map<std::string, StringRef> texts;
  for (const FileChange &change : changes)
    if (!change.language->isBinary) {
      texts[absolutePath(session.files, change.path)] = change.after;
      texts.try_emplace(realPath(session.files, change.path), change.after);
    }
  auto findText = [&](StringRef path) -> std::optional<StringRef> {
    for (const std::string &key :
         {absolutePath(session.files, path), realPath(session.files, path)})
      if (auto found = texts.find(key); found != texts.end())
        return found->second;
    return std::nullopt;
  };
  auto isLeftOut = [&](StringRef path) {
    frontend::ProjectPath place =
        session.workspace.locateFile(path, options.settings);
    return llvm::sys::path::filename(path) == dialect::projectFileName ||
           (place.project && place.project->isOverlay(place.path));
  };
  if (std::optional<size_t> count =
          copyTree(source, target, isLeftOut, findText, session.diags))
    session.summarize =
        [checked = session.summarize,
         written = formatText("; wrote {} to '{}'", countOf(*count, "file"),
                              target)] { return checked() + written; };
}
