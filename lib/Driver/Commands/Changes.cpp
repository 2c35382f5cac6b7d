//===- Changes.cpp - What the commands that change files share ------------===//
#include "Commands/Changes.h"
#include "Output/Rewrite.h"

using namespace cfgc;
using namespace cfgc::driver;
using edit::FileChange;

std::vector<StringRef> driver::withoutAliases(ArrayRef<std::string> paths,
                                              FileSystem &files) {
  llvm::StringSet<> seen;
  std::vector<StringRef> distinct;
  for (StringRef path : paths)
    if (std::string real = realPath(files, path);
        real.empty() || seen.insert(real).second)
      distinct.push_back(path);
  return distinct;
}

bool driver::recordChanges(MutableArrayRef<FileChange> changes,
                           Session &session) {
  for (FileChange &change : changes)
    session.record({std::move(change.diagnostics)});
  if (session.hasFailed())
    return false;

  auto holdsInAny = [&](auto member, size_t index) {
    return llvm::any_of(changes, [&](const FileChange &change) {
      return index < (change.*member).size() && (change.*member)[index];
    });
  };
  for (auto [index, rename] : llvm::enumerate(session.options.renames))
    if (!holdsInAny(&FileChange::knowsMessage, index))
      session.diags.report({}, rule::NoSuchValue,
                           "--rename: no file's schema has a message '{}'",
                           rename.message);
  for (auto [index, edit] : llvm::enumerate(session.options.settings.edits))
    if (edit.kind != passes::PathEdit::Unset &&
        !holdsInAny(&FileChange::matchCounts, index))
      session.diags.report({}, rule::NoSuchValue,
                           "the path of '{}' matches nothing in any file",
                           edit.text);
  return !session.hasFailed();
}

bool driver::saveChanges(ArrayRef<FileChange> changes, Session &session) {
  const Options &options = session.options;
  std::vector<Rewrite> rewrites;
  std::vector<std::string> printed;
  for (const FileChange &change : changes) {
    Rewrite rewrite{options.settings.nameOf(change.path).str(), change.before,
                    change.after};
    if (!options.printsPatch && change.path == "-")
      printed.push_back(change.after.str());
    else if (options.printsPatch && change.isChanged())
      printed.push_back(formatPatch(rewrite, session.files));
    else if (change.isChanged())
      rewrites.push_back(std::move(rewrite));
  }
  auto print = [&](raw_ostream &os) { llvm::interleave(printed, os, ""); };
  return writeOutput("-", print, session.diags) &&
         replaceFiles(rewrites, session.diags);
}
