//===- Cover.cpp - Few globs for a set of files ---------------------------===//
//
// This is the greedy algorithm for set cover. Each path yields the globs of a
// few usual forms that match it, so the paths that a glob matches are those
// that yield it, and no glob is ever run.
//
//===----------------------------------------------------------------------===//
#include "Cover.h"
#include "cfgc/Basic/Glob.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

#include <queue>

using namespace cfgc;
using namespace cfgc::init;
namespace path = llvm::sys::path;

/// As escapeGlob, but the result is UTF-8, as a project file must be. A class
/// stands for each byte of \p name that is not.
static std::string escapeName(StringRef name) {
  std::string glob = escapeGlob(name);
  for (size_t at; (at = findInvalidUtf8(glob)) != StringRef::npos;)
    glob.replace(at, 1, "[^ -~]");
  return glob;
}

std::string init::exactGlob(StringRef path) {
  return (path.rtrim('/').contains('/') ? "" : "/") + escapeName(path);
}

/// The patterns for a file's name, from the one that reads best.
static std::vector<std::string> namePatterns(StringRef name) {
  std::vector<std::string> patterns{escapeName(name)};
  for (StringRef starts : {".", "_-"})
    for (size_t at = 0;
         (at = name.find_first_of(starts, at)) != StringRef::npos; ++at)
      patterns.push_back("*" + escapeName(name.substr(at)));
  StringRef extension = path::extension(name),
            stem = name.drop_back(extension.size());
  for (size_t at = 0; !extension.empty() &&
                      (at = stem.find_first_of("_-", at)) != StringRef::npos;)
    patterns.push_back(escapeName(name.take_front(++at)) + "*" +
                       escapeName(extension));
  return patterns;
}

/// Calls back with the globs that match \p file, each with a rank that is lower
/// for one that reads better and lets in fewer unrelated files later.
static void
forEachGlob(StringRef file,
            function_ref<void(const std::string &, unsigned)> visit) {
  StringRef directory = path::parent_path(file);
  std::vector<std::string> scopes{
      directory.empty() ? "/" : escapeName(directory) + "/"};
  for (StringRef outer = directory; !outer.empty();
       outer = path::parent_path(outer))
    scopes.push_back(escapeName(outer) + "/**/");
  scopes.emplace_back();
  if (!directory.empty())
    scopes.push_back("**/" + escapeName(path::filename(directory)) + "/");
  unsigned rank = 0;
  for (const std::string &name : namePatterns(path::filename(file)))
    for (const std::string &scope : scopes)
      visit(scope + name, rank++);
}

std::map<int, std::vector<std::string>>
init::findGlobs(ArrayRef<LabelledPath> paths) {
  struct Candidate {
    size_t gain() const { return weight * paths.size(); }

    int label;
    unsigned rank;
    /// Of each path. It favours `*.EXT` over a glob that goes by parts of
    /// names.
    size_t weight;
    std::vector<size_t> paths;
  };
  llvm::StringMap<Candidate> candidates;
  llvm::StringSet<> extensions;
  for (auto [index, file] : llvm::enumerate(paths))
    if (file.label != LabelledPath::none) {
      extensions.insert(path::extension(file.path));
      forEachGlob(file.path, [&](const std::string &glob, unsigned rank) {
        Candidate &candidate =
            candidates
                .try_emplace(glob, file.label, rank,
                             path::filename(glob).starts_with("*.") ? 3 : 1)
                .first->second;
        candidate.paths.push_back(index);
        if (candidate.label != file.label)
          candidate.label = LabelledPath::none;
      });
    }
  for (const LabelledPath &file : paths)
    if (StringRef name = file.path.rtrim('/');
        file.label == LabelledPath::none &&
        extensions.contains(path::extension(name)))
      forEachGlob(name, [&](const std::string &glob, unsigned) {
        if (auto candidate = candidates.find(glob);
            candidate != candidates.end())
          candidate->second.label = LabelledPath::none;
      });

  // A gain in the queue may be too high, and is corrected when it comes up.
  std::priority_queue<std::tuple<size_t, int, StringRef>> queue;
  for (const auto &[glob, candidate] : candidates)
    if (candidate.label != LabelledPath::none && candidate.paths.size() > 1)
      queue.emplace(candidate.gain(), -int(candidate.rank), glob);
  std::map<int, std::vector<std::string>> globs;
  std::vector<bool> isCovered(paths.size());
  while (!queue.empty()) {
    auto [gain, rank, glob] = queue.top();
    queue.pop();
    Candidate &candidate = candidates[glob];
    llvm::erase_if(candidate.paths,
                   [&](size_t index) { return isCovered[index]; });
    if (candidate.gain() == gain) {
      globs[candidate.label].push_back(glob.str());
      for (size_t index : candidate.paths)
        isCovered[index] = true;
    } else if (candidate.paths.size() > 1) {
      queue.emplace(candidate.gain(), rank, glob);
    }
  }
  for (auto [index, file] : llvm::enumerate(paths))
    if (file.label != LabelledPath::none && !isCovered[index])
      globs[file.label].push_back(exactGlob(file.path));
  for (std::vector<std::string> &some : llvm::make_second_range(globs))
    llvm::sort(some);
  return globs;
}
