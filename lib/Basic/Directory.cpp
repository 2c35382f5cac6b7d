//===- Directory.cpp - Listing directories, each only once ----------------===//
#include "cfgc/Basic/Directory.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
namespace fs = llvm::sys::fs;

const DirectoryEntry *Listing::find(StringRef name) const {
  auto found = llvm::partition_point(
      entries, [&](const DirectoryEntry &entry) { return entry.name < name; });
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

static DirectoryEntry describeEntry(const fs::directory_entry &entry) {
  fs::file_type type = entry.type();
  if (type == fs::file_type::type_unknown)
    type = fs::get_file_type(entry.path(), /*Follow=*/false);
  bool isLink = type == fs::file_type::symlink_file;
  if (isLink)
    type = fs::get_file_type(entry.path());
  DirectoryEntry::Kind kind =
      type == fs::file_type::regular_file     ? DirectoryEntry::File
      : type == fs::file_type::directory_file ? DirectoryEntry::Directory
      : type == fs::file_type::status_error   ? DirectoryEntry::BrokenLink
                                              : DirectoryEntry::Other;
  return {llvm::sys::path::filename(entry.path()).str(), kind, isLink};
}

const Listing &DirectoryCache::list(StringRef path) {
  auto [slot, isNew] = listings.try_emplace(path);
  auto &[entries, error] = slot->second;
  if (!isNew)
    return slot->second;
  for (fs::directory_iterator entry(path.empty() ? "." : path, error), end;
       !error && entry != end; entry.increment(error))
    entries.push_back(describeEntry(*entry));
  std::ranges::sort(entries, {}, &DirectoryEntry::name);
  return slot->second;
}

std::string cfgc::joinPath(StringRef directory, StringRef name) {
  bool needsSlash = !directory.empty() && !directory.ends_with("/");
  return (directory + (needsSlash ? "/" : "") + name).str();
}
