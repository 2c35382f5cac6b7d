//===- Walk.cpp - Finding the configs in a directory ----------------------===//
#include "Walk.h"
#include "Compilation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;
namespace fs = llvm::sys::fs;

bool driver::isFolder(StringRef path) {
  return path != "-" && fs::is_directory(path);
}

static bool isConfig(StringRef name) {
  const dialect::Language *language = languageOfExtension(name);
  return language && language->isWalked && !name.contains(".golden.");
}

namespace {
struct Walker {
  void visit(StringRef folder);

  DiagnosticEngine &diags;
  const dialect::DirectoryCheck *claim;
  std::vector<std::string> files;
  std::vector<fs::UniqueID> ancestors;
};
} // namespace

void Walker::visit(StringRef folder) {
  fs::UniqueID id;
  std::error_code error = fs::getUniqueID(folder, id);
  if (!error && llvm::is_contained(ancestors, id)) {
    diags.report(Place{folder.str()}, rule::Io,
                 "a symbolic link leads back to a folder above it");
    return;
  }
  std::vector<std::string> folders;
  if (!error)
    for (fs::directory_iterator entry(folder, error), end;
         !error && entry != end; entry.increment(error)) {
      const std::string &path = entry->path();
      StringRef name = llvm::sys::path::filename(path);
      fs::file_type type = entry->type();
      if (type == fs::file_type::symlink_file)
        type = fs::get_file_type(path);
      bool isInner = type == fs::file_type::directory_file;
      if ((isInner ? name.starts_with(".") : !isConfig(name)) ||
          (claim && claim->skips(path, isInner)))
        continue;
      // Reading a pipe or a device could wait forever.
      if (isInner || type == fs::file_type::regular_file || !fs::exists(path))
        (isInner ? folders : files).push_back(path);
    }
  if (error)
    diags.report(Place{folder.str()}, rule::Io, "cannot read the folder: {}",
                 error.message());

  llvm::sort(folders);
  ancestors.push_back(id);
  for (const std::string &inner : folders)
    visit(inner);
  ancestors.pop_back();
}

std::vector<std::string> driver::walk(StringRef folder, DiagnosticEngine &diags,
                                      const dialect::DirectoryCheck *claim) {
  unsigned errorsBefore = diags.errorCount();
  Walker walker{diags, claim};
  walker.visit(folder);
  if (walker.files.empty() && diags.errorCount() == errorsBefore)
    diags.report(Place{folder.str()}, rule::Usage,
                 "the folder holds no config");
  llvm::sort(walker.files);
  return std::move(walker.files);
}
