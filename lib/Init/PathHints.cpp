//===- PathHints.cpp - What a config's path says about its package --------===//
#include "PathHints.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::init;

static void addVersions(StringRef text, std::set<std::string> &versions) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, "_-./ ");
  for (StringRef word : words)
    if (llvm::isAlpha(word[0]) && llvm::any_of(word, llvm::isDigit))
      versions.insert(word.lower());
}

static std::set<std::string> versionsOf(const Type &type) {
  std::set<std::string> versions;
  addVersions(type.file->tree.package.text(), versions);
  addVersions(type.file->path, versions);
  return versions;
}

/// The name without the package, which namesakes share.
static StringRef localNameOf(const Type &type) {
  return StringRef(type.fullName)
      .substr(type.file->tree.package.text().size())
      .ltrim('.');
}

PathHints::PathHints(StringRef path) {
  addVersions(path, versions);
  llvm::SplitString(llvm::sys::path::parent_path(path), directories, "/");
}

/// How many of the versions in the path \p type has.
unsigned PathHints::countVersions(const Type &type) const {
  if (versions.empty())
    return 0;
  return llvm::count_if(versionsOf(type), [&](const std::string &version) {
    return versions.contains(version);
  });
}

/// The depth of the innermost directory that is named as a part of the package
/// of \p type, or 0.
ptrdiff_t PathHints::depthOfPackage(const Type &type) const {
  auto parts = llvm::split(type.file->tree.package.text(), '.');
  return directories.rend() -
         llvm::find_if(llvm::reverse(directories), [&](StringRef directory) {
           return llvm::is_contained(parts, directory);
         });
}

unsigned PathHints::mostVersions(ArrayRef<Fit> fits) const {
  unsigned most = 0;
  for (const Fit &fit : fits)
    most = std::max(most, countVersions(*fit.type));
  return most;
}

std::vector<const Type *>
PathHints::findRightVersions(ArrayRef<Fit> fits, const Catalog &catalog) const {
  std::vector<const Type *> found;
  unsigned most = mostVersions(fits);
  llvm::StringSet<> seen;
  for (const Fit &fit : fits)
    if (StringRef name = localNameOf(*fit.type); seen.insert(name).second)
      for (const Type *other : catalog.findByLastPart(name))
        if (!other->enumeration && localNameOf(*other) == name &&
            countVersions(*other) > most)
          found.push_back(other);
  return found;
}

void PathHints::narrow(std::vector<Fit> &fits) const {
  if (unsigned most = mostVersions(fits))
    llvm::erase_if(fits, [&](const Fit &fit) {
      return countVersions(*fit.type) < most && !versionsOf(*fit.type).empty();
    });

  auto rankOf = [&](const Type &type) {
    return std::pair(countVersions(type), depthOfPackage(type));
  };
  llvm::StringMap<std::pair<unsigned, ptrdiff_t>> bestRanks;
  for (const Fit &fit : fits) {
    auto &best = bestRanks[localNameOf(*fit.type)];
    best = std::max(best, rankOf(*fit.type));
  }
  llvm::erase_if(fits, [&](const Fit &fit) {
    return rankOf(*fit.type) < bestRanks[localNameOf(*fit.type)];
  });
}
