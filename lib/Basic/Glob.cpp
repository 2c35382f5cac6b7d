//===- Glob.cpp - Path patterns, as in `.gitignore` -----------------------===//
#include "cfgc/Basic/Glob.h"
#include "cfgc/Basic/Sort.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;

static constexpr StringRef wildcards = "*?[\\";

llvm::Expected<Glob> Glob::parse(StringRef pattern) {
  Glob glob;
  glob.needsDirectory = pattern.consume_back("/");
  glob.isAnchored = pattern.contains('/');
  pattern.consume_front("./") || pattern.consume_front("/");
  if (pattern.empty())
    return llvm::createStringError("it is empty");
  if (!glob.isAnchored)
    glob.parts.emplace_back();
  glob.prefix = pattern.take_front(pattern.find_first_of(wildcards));
  for (StringRef part : llvm::split(pattern, '/')) {
    if (part == "..")
      return llvm::createStringError("it cannot leave the directory");
    std::optional<llvm::GlobPattern> &added = glob.parts.emplace_back();
    if (part != "**")
      if (llvm::Error error = llvm::GlobPattern::create(part).moveInto(added))
        return error;
  }
  // A final `**` matches what is in a directory, and not a file of that name.
  if (!glob.parts.back()) {
    glob.parts.pop_back();
    glob.needsDirectory = !glob.parts.empty();
  }
  return glob;
}

/// The usual wildcard matching, over components: on a mismatch, the last `**`
/// takes one more.
bool Glob::matches(StringRef path) const {
  size_t next = 0;
  std::optional<std::pair<size_t, StringRef>> retry;
  for (bool isDirectory = true;;) {
    if (next == parts.size() && (isDirectory || !needsDirectory))
      return true;
    if (path.empty())
      return false;
    auto [name, rest] = path.split('/');
    if (next != parts.size() && !parts[next]) {
      retry = {++next, rest};
    } else if (next != parts.size() && parts[next]->match(name)) {
      isDirectory = name.size() != path.size();
      path = rest;
      ++next;
    } else if (retry) {
      std::tie(next, path) = *retry;
      retry->second = path.split('/').second;
    } else {
      return false;
    }
  }
}

void GlobSet::add(Glob glob) {
  byPrefix[glob.prefix].push_back(globs.size());
  prefixSizes.insert(glob.prefix.size());
  globs.push_back(std::move(glob));
}

SmallVector<unsigned> GlobSet::find(StringRef path) const {
  SmallVector<unsigned> found;
  for (StringRef rest = path; !rest.empty() && !globs.empty();
       rest = rest.split('/').second)
    for (size_t size : prefixSizes) {
      bool isStart = rest.size() == path.size();
      if (size > rest.size())
        break;
      if (auto bucket = byPrefix.find(rest.take_front(size));
          bucket != byPrefix.end() && (isStart || size != 0))
        for (unsigned index : bucket->second)
          if ((isStart || !globs[index].isAnchored) &&
              globs[index].matches(path))
            found.push_back(index);
    }
  sortUnique(found);
  return found;
}

std::string cfgc::escapeGlob(StringRef name) {
  std::string escaped;
  for (char byte : name) {
    if (wildcards.contains(byte) || (escaped.empty() && byte == '!'))
      escaped += '\\';
    escaped += byte;
  }
  return escaped;
}
