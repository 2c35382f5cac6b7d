//===- Directory.h - Listing directories, each only once ------------------===//
#pragma once

#include "cfgc/Basic/LLVM.h"

#include "llvm/ADT/StringMap.h"

#include <string>
#include <system_error>
#include <vector>

namespace cfgc {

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

class DirectoryCache {
public:
  /// The result stays valid as long as the cache.
  const Listing &list(StringRef path);

private:
  llvm::StringMap<Listing> listings;
};

/// \p name within \p directory, which is empty for the working directory.
std::string joinPath(StringRef directory, StringRef name);

} // namespace cfgc
