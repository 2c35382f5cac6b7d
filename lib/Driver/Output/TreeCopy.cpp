//===- TreeCopy.cpp - A copy of a tree that appears whole or not at all ---===//
#include "Output/TreeCopy.h"
#include "Output/Staging.h"
#include "cfgc/Basic/SourceManager.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::driver;
namespace fs = llvm::sys::fs;

namespace {
/// Lists a tree before any of it is copied, since the copy may lie within it.
struct TreeLister {
  struct Entry {
    std::string path; ///< From the tree's root.
    bool isDirectory;
  };

  void list(const std::string &directory);
  void refuse(StringRef path, StringRef why) {
    diags.report(PresumedLoc{path.str()}, rule::Io, "cannot copy this: {}",
                 why);
  }

  StringRef root;
  std::optional<fs::UniqueID> target;
  function_ref<bool(StringRef)> isLeftOut;
  DiagnosticEngine &diags;
  DirectoryCache directories{diags.sources().files()};
  std::set<std::optional<fs::UniqueID>> ancestors;
  std::vector<Entry> entries;
};
} // namespace

void TreeLister::list(const std::string &directory) {
  std::string path = joinPath(root, directory);
  auto [own, isNew] = ancestors.insert(identify(directories.files, path));
  if (!isNew)
    return refuse(path, "a link leads back to a directory around it");
  const Listing &listing = directories.list(path);
  if (listing.error)
    refuse(path, listing.error.message());
  for (const DirectoryEntry &entry : listing.entries) {
    std::string inner = joinPath(directory, entry.name),
                source = joinPath(root, inner);
    if (entry.isHidden() || isLeftOut(source) || diags.hasErrors())
      continue;
    if (entry.kind == DirectoryEntry::File) {
      entries.push_back({inner, false});
    } else if (entry.kind != DirectoryEntry::Directory) {
      refuse(source, entry.kind == DirectoryEntry::BrokenLink
                         ? "the link leads nowhere"
                         : "it is neither a file nor a directory");
    } else if (identify(directories.files, source) != target) {
      entries.push_back({inner, true});
      list(inner);
    }
  }
  ancestors.erase(own);
}

static std::error_code copyFile(const std::string &source,
                                const std::string &copy,
                                std::optional<StringRef> text,
                                Staging &staging) {
  fs::file_status status;
  if (std::error_code error = fs::status(source, status))
    return error;
  return text ? staging.addFile(copy, *text, status)
              : staging.addCopy(copy, source, status);
}

/// A directory that exists may be a mount point or have a mode of its own, so
/// it is filled and not replaced.
static std::error_code moveEntries(StringRef staged, StringRef target,
                                   FileSystem &files) {
  DirectoryCache directories(files);
  ArrayRef<DirectoryEntry> entries = directories.list(staged).entries;
  for (auto [index, entry] : llvm::enumerate(entries))
    if (std::error_code error = fs::rename(joinPath(staged, entry.name),
                                           joinPath(target, entry.name))) {
      for (const DirectoryEntry &moved : entries.take_front(index))
        std::ignore = fs::rename(joinPath(target, moved.name),
                                 joinPath(staged, moved.name));
      return error;
    }
  return fs::remove(staged);
}

std::optional<size_t>
driver::copyTree(StringRef source, StringRef target,
                 function_ref<bool(StringRef)> isLeftOut,
                 function_ref<std::optional<StringRef>(StringRef)> findText,
                 DiagnosticEngine &diags) {
  FileSystem &files = diags.sources().files();
  TreeLister lister{source, identify(files, target), isLeftOut, diags};
  lister.list("");
  if (diags.hasErrors())
    return std::nullopt;

  auto fail = [&](StringRef path, std::error_code error) {
    diags.report(PresumedLoc{path.str()}, rule::Io, "cannot write this: {}",
                 error.message());
    return std::nullopt;
  };
  std::string directory = absolutePath(files, target);
  if (std::error_code error =
          fs::create_directories(llvm::sys::path::parent_path(directory),
                                 /*IgnoreExisting=*/true, fs::all_all))
    return fail(target, error);
  Staging staging;
  std::string staged =
      temporaryNameFor(lister.target ? directory + "/" : directory);
  if (std::error_code error = staging.addDirectory(staged))
    return fail(target, error);
  for (const auto &[path, isDirectory] : lister.entries) {
    std::string original = joinPath(source, path),
                copy = joinPath(staged, path);
    if (std::error_code error =
            isDirectory ? staging.addDirectory(copy)
                        : copyFile(original, copy, findText(original), staging))
      return fail(joinPath(target, path), error);
  }
  staging.stopIfSignalled();
  if (std::error_code error = lister.target ? moveEntries(staged, target, files)
                                            : fs::rename(staged, directory))
    return fail(target, error);
  staging.keep();
  return llvm::count_if(lister.entries, [](const TreeLister::Entry &entry) {
    return !entry.isDirectory;
  });
}
