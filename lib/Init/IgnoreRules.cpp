//===- IgnoreRules.cpp - The `.gitignore` files of a tree -----------------===//
#include "IgnoreRules.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::init;

/// No file is named `.`, so that component of a glob matches only at the end of
/// a path that has it too.
static std::string addTerminator(StringRef path) {
  return (path.rtrim('/') + "/.").str();
}

bool IgnoreRules::Line::matchesItself(StringRef path) const {
  return (!needsDirectory || path.ends_with("/")) &&
         terminated.matches(addTerminator(path));
}

IgnoreRules::IgnoreRules(FileSystem &files, ArrayRef<std::string> trackedFiles)
    : sources(&files) {
  for (StringRef path : trackedFiles)
    while (!path.empty() && tracked.insert(path).second)
      path = llvm::sys::path::parent_path(path);
}

void IgnoreRules::read(StringRef file, StringRef directory,
                       DiagnosticEngine &diags) {
  const SourceBuffer *buffer = sources.readFile(file, diags);
  StringRef text = buffer ? buffer->text() : "";
  text.consume_front(byteOrderMark);
  File &rules = byDirectory[directory];
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.starts_with("#"))
      continue;
    line = line.rtrim();
    bool isNegated = line.consume_front("!");
    bool isAnchored = line.rtrim('/').contains('/');
    std::optional<Glob> glob = llvm::expectedToOptional(Glob::parse(line));
    // A final `**` takes one component at least.
    std::string whole =
        formatText("{}{}{}", isAnchored ? "" : "**/", line.rtrim('/'),
                   line.rtrim('/').ends_with("/**") ? "/*" : "");
    std::optional<Glob> terminated = llvm::expectedToOptional(
        Glob::parse(patterns.save(addTerminator(whole))));
    if (!glob || !terminated)
      continue;
    rules.globs.add(std::move(*glob));
    rules.lines.push_back(
        {std::move(*terminated), line.ends_with("/"), isNegated});
  }
}

bool IgnoreRules::ignores(StringRef path) const {
  if (tracked.contains(path.rtrim('/')))
    return false;
  // A directory that was kept for its tracked files still hides the others.
  while (!matches(path)) {
    StringRef parent = llvm::sys::path::parent_path(path.rtrim('/'));
    if (!tracked.contains(parent))
      return false;
    path = path.take_front(parent.size() + 1);
  }
  return true;
}

/// The last line that matches, in the innermost file that has one, decides.
bool IgnoreRules::matches(StringRef path) const {
  for (StringRef directory = path.rtrim('/'); !directory.empty();) {
    directory = llvm::sys::path::parent_path(directory);
    auto file = byDirectory.find(directory);
    if (file == byDirectory.end())
      continue;
    const auto &[globs, lines] = file->second;
    StringRef relative = path.drop_front(directory.size()).ltrim('/');
    SmallVector<unsigned> candidates = globs.find(relative);
    for (unsigned index : llvm::reverse(candidates))
      if (lines[index].matchesItself(relative))
        return !lines[index].isNegated;
  }
  return false;
}
