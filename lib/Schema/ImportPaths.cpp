//===- ImportPaths.cpp - From the name of an import to a file -------------===//
#include "cfgc/Schema/ImportPaths.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::schema;

std::optional<std::string> ImportDirectory::pathOf(StringRef name) const {
  if (StringRef start = StringRef(prefix).rtrim('/');
      !start.empty() && !(name.consume_front(start) && name.consume_front("/")))
    return std::nullopt;
  // `-` alone would be standard input.
  return joinPath(path == "." && name != "-" ? "" : path, name.ltrim('/'));
}

std::optional<std::string>
schema::findImport(StringRef name, ArrayRef<ImportDirectory> directories,
                   FileSystem &files) {
  for (const ImportDirectory &directory : directories)
    if (std::optional<std::string> path = directory.pathOf(name);
        path && isRegularFile(files, *path))
      return path;
  return std::nullopt;
}

SmallVector<StringRef> schema::shorterNames(StringRef name) {
  SmallVector<StringRef> names;
  while ((name = name.split('/').second).contains('/'))
    names.push_back(name);
  return names;
}

std::optional<std::string> schema::impliedDirectory(StringRef path,
                                                    StringRef package) {
  std::string suffix = package.str();
  llvm::replace(suffix, '.', '/');
  StringRef directory = llvm::sys::path::parent_path(path);
  if (package.empty() || !directory.consume_back(suffix) ||
      !(directory.empty() || directory.ends_with("/")))
    return std::nullopt;
  return directory.empty()       ? "."
         : directory.size() == 1 ? "/"
                                 : directory.drop_back().str();
}

std::string schema::directoryOf(StringRef path) {
  StringRef directory = llvm::sys::path::parent_path(path);
  return directory.empty() ? "." : directory.str();
}
