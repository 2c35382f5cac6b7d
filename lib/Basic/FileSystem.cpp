//===- FileSystem.cpp - The one way in which the compiler reads files -----===//
#include "cfgc/Basic/FileSystem.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <deque>
#include <filesystem>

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

void DirectoryCache::clear() {
  std::lock_guard lock(mutex);
  listings.clear();
}

const Listing &DirectoryCache::list(StringRef path) {
  std::lock_guard lock(mutex);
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

bool TreeWalk::hasVisited(StringRef directory) const {
  auto id = identify(directories.files, directory.empty() ? "." : directory);
  return id && visited.contains(*id);
}

void TreeWalk::run(
    StringRef root, function_ref<void(StringRef, const Listing &)> enter,
    function_ref<bool(const std::string &, const DirectoryEntry &)> visit) {
  for (std::deque<std::string> pending{root.str()}; !pending.empty();) {
    std::string directory = std::move(pending.front());
    pending.pop_front();
    if (auto id =
            identify(directories.files, directory.empty() ? "." : directory);
        id && !visited.insert(*id).second)
      continue;
    const Listing &listing = directories.list(directory);
    enter(directory, listing);
    size_t added = 0;
    for (const DirectoryEntry &entry : listing.entries) {
      if (entry.isHidden() ||
          (entry.isLink && entry.name.starts_with("bazel-")))
        continue;
      std::string path = joinPath(directory, entry.name);
      if (!visit(path, entry) || entry.kind != DirectoryEntry::Directory)
        continue;
      if (entry.isLink) {
        pending.push_back(std::move(path));
      } else {
        pending.push_front(std::move(path));
        ++added;
      }
    }
    std::reverse(pending.begin(), pending.begin() + ptrdiff_t(added));
  }
}

std::string cfgc::simplifyPath(FileSystem &files, StringRef path) {
  llvm::SmallString<128> simple(path);
  llvm::sys::path::remove_dots(simple, /*remove_dot_dot=*/true);
  if (simple.empty())
    simple = ".";
  // After a symbolic link, `..` leads somewhere else.
  if (simple != path && path.contains("..") &&
      identify(files, path) != identify(files, simple))
    return exists(files, path) ? realPath(files, path) : path.str();
  return simple.str().str();
}

std::string cfgc::joinPath(StringRef directory, StringRef name) {
  bool needsSlash = !directory.empty() && !directory.ends_with("/");
  return (directory + (needsSlash ? "/" : "") + name).str();
}

std::string cfgc::resolvePath(StringRef directory, StringRef path) {
  llvm::SmallString<128> joined(llvm::sys::path::is_absolute(path)
                                    ? path.str()
                                    : joinPath(directory, path));
  llvm::sys::path::remove_dots(joined);
  return joined.empty() ? "." : joined.str().str();
}

std::string cfgc::relativePath(StringRef directory, StringRef path) {
  std::string relative =
      std::filesystem::path(path.str()).lexically_relative(directory.str());
  return relative == "." ? "" : relative;
}

std::string cfgc::displayPath(FileSystem &files, StringRef path) {
  std::string relative = relativePath(absolutePath(files, "."), path);
  StringRef rest = relative;
  while (rest.consume_front("../")) {
  }
  // After a symbolic link, `..` leads somewhere else.
  bool isNear = rest.size() == relative.size() ||
                (!rest.contains('/') &&
                 identify(files, relative) == identify(files, path));
  return isNear ? relative : path.str();
}
