//===- ImportPaths.h - From the name of an import to a file ---------------===//
#pragma once

#include "cfgc/Basic/FileSystem.h"

namespace cfgc::schema {

/// `-I DIR`, or `-I PREFIX=DIR` for the imports that start with a prefix.
struct ImportDirectory {
  /// The path of the file that is imported as \p name, if it would lie here.
  std::optional<std::string> pathOf(StringRef name) const;

  auto operator<=>(const ImportDirectory &) const = default;

  std::string path;
  std::string prefix = {};
};

/// The first file that \p name stands for in \p directories.
std::optional<std::string> findImport(StringRef name,
                                      ArrayRef<ImportDirectory> directories,
                                      FileSystem &files);

/// \p name without its leading components, longest first, as a checkout of
/// `github.com/acme/app` has its files. Each keeps at least one directory.
SmallVector<StringRef> shorterNames(StringRef name);

/// The directory that a file at \p path is imported from, if its path ends in
/// its \p package.
std::optional<std::string> impliedDirectory(StringRef path, StringRef package);

/// \p path without its last component, or `.`.
std::string directoryOf(StringRef path);

} // namespace cfgc::schema
