//===- FileSystem.cpp - The one way in which the compiler reads files -----===//
#include "cfgc/Basic/FileSystem.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace cfgc;
namespace fs = llvm::sys::fs;

static fs::file_type typeOf(FileSystem &files, StringRef path) {
  llvm::ErrorOr<llvm::vfs::Status> status = files.status(path);
  return status && !path.contains('\0') ? status->getType()
                                        : fs::file_type::status_error;
}

bool cfgc::exists(FileSystem &files, StringRef path) {
  return typeOf(files, path) != fs::file_type::status_error;
}

bool cfgc::isDirectory(FileSystem &files, StringRef path) {
  return typeOf(files, path) == fs::file_type::directory_file;
}

bool cfgc::isRegularFile(FileSystem &files, StringRef path) {
  return typeOf(files, path) == fs::file_type::regular_file;
}

std::optional<fs::UniqueID> cfgc::identify(FileSystem &files, StringRef path) {
  if (llvm::ErrorOr<llvm::vfs::Status> status = files.status(path))
    return status->getUniqueID();
  return std::nullopt;
}

std::string cfgc::absolutePath(FileSystem &files, StringRef path) {
  llvm::SmallString<128> absolute(path);
  std::ignore = files.makeAbsolute(absolute);
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return absolute.str().str();
}

std::string cfgc::realPath(FileSystem &files, StringRef path) {
  llvm::SmallString<128> real;
  return files.getRealPath(path.empty() ? "." : path, real) ? ""
                                                            : real.str().str();
}

const DirectoryEntry *Listing::find(StringRef name) const {
  auto found = llvm::partition_point(
      entries, [&](const DirectoryEntry &entry) { return entry.name < name; });
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

static DirectoryEntry describeEntry(const llvm::vfs::directory_entry &entry,
                                    FileSystem &files) {
  fs::file_type type = entry.type();
  bool isLink = type == fs::file_type::symlink_file;
  if (isLink || type == fs::file_type::type_unknown)
    type = typeOf(files, entry.path());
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
  for (llvm::vfs::directory_iterator
           entry = files.dir_begin(path.empty() ? "." : path, error),
           end;
       !error && entry != end; entry.increment(error))
    entries.push_back(describeEntry(*entry, files));
  std::ranges::sort(entries, {}, &DirectoryEntry::name);
  return slot->second;
}

std::string cfgc::joinPath(StringRef directory, StringRef name) {
  bool needsSlash = !directory.empty() && !directory.ends_with("/");
  return (directory + (needsSlash ? "/" : "") + name).str();
}
