//===- FileSystem.h - The one way in which the compiler reads files -------===//
//
// Everything below the driver reads through an `llvm::vfs::FileSystem`, so that
// an editor's unsaved text or a commit can stand in for the disk.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include "llvm/Support/MemoryBuffer.h"

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <vector>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cfgc {

using llvm::vfs::FileSystem;

/// What a file system may return to spare the compiler a copy: text that is
/// followed by readPadding zero bytes.
class PaddedBuffer : public llvm::MemoryBuffer {
public:
  /// Whether the text is a mapping of the file, which may change. Only a reader
  /// that does not ask for a volatile file gets one.
  bool isMapped() const { return getBufferKind() == MemoryBuffer_MMap; }
  virtual bool hasChanged() const { return false; }

  /// Says that the text before \p byte is not needed soon. Returns how far a
  /// reader may go before it is worth saying again.
  virtual const char *releaseUpTo(const char * /*byte*/) {
    return getBufferEnd();
  }
};

bool exists(FileSystem &files, StringRef path);
bool isDirectory(FileSystem &files, StringRef path);
bool isRegularFile(FileSystem &files, StringRef path);

/// What all paths to one file have in common. Nothing if there is no file.
std::optional<llvm::sys::fs::UniqueID> identify(FileSystem &files,
                                                StringRef path);

/// \p path from the root, without `.` or `..`. Links are not followed.
std::string absolutePath(FileSystem &files, StringRef path);

/// \p path with all links followed. Empty if there is no file.
std::string realPath(FileSystem &files, StringRef path);

struct DirectoryEntry {
  /// A symbolic link has the kind of its target.
  enum Kind : uint8_t { File, Directory, BrokenLink, Other };

  bool isHidden() const { return name[0] == '.'; }

  std::string name;
  Kind kind;
  bool isLink = false;
};

struct Listing {
  /// Null if there is none.
  const DirectoryEntry *find(StringRef name) const;

  std::vector<DirectoryEntry> entries; ///< In the byte order of their names.
  std::error_code error;
};

/// It is thread-safe.
class DirectoryCache {
public:
  explicit DirectoryCache(FileSystem &files) : files(files) {}

  /// The result stays valid until the cache is cleared.
  const Listing &list(StringRef path);
  void clear();

  FileSystem &files;

private:
  std::mutex mutex;
  llvm::StringMap<Listing> listings;
};

/// Walks trees. It visits each directory once, those with a real path before
/// those behind links, and skips hidden entries and Bazel's links.
class TreeWalk {
public:
  explicit TreeWalk(DirectoryCache &directories) : directories(directories) {}

  /// Calls \p enter with each directory, and then \p visit with each of its
  /// entries. For a subdirectory, that returns whether to walk it.
  void run(StringRef root, function_ref<void(StringRef, const Listing &)> enter,
           function_ref<bool(const std::string &path, const DirectoryEntry &)>
               visit);

  bool hasVisited(StringRef directory) const;

private:
  DirectoryCache &directories;
  std::set<llvm::sys::fs::UniqueID> visited;
};

/// \p path without needless `.` and `..`, so that many spellings become one.
std::string simplifyPath(FileSystem &files, StringRef path);

/// The absolute \p path from the working directory, if one of them lies in the
/// other's directory.
std::string displayPath(FileSystem &files, StringRef path);

/// \p name within \p directory, which is empty for the working directory.
std::string joinPath(StringRef directory, StringRef name);

/// As joinPath, where \p path may be absolute. The result has no needless `.`.
std::string resolvePath(StringRef directory, StringRef path);

/// The way from \p directory to \p path, which are both absolute. It is empty
/// if they are the same.
std::string relativePath(StringRef directory, StringRef path);

} // namespace cfgc
