//===- Imports.cpp - Finding the directories that imports start from ------===//
//
// An import and a file whose paths end alike suggest a directory for what is
// left of the file's path, under the prefix that is left of the import:
//
//   common/limits.proto    third_party/common/limits.proto  -I third_party
//   a.com/net/route.proto  routes/route.proto               -I a.com/net=routes
//
//===----------------------------------------------------------------------===//
#include "Imports.h"
#include "cfgc/Schema/Loader.h"
#include "cfgc/Schema/TypeIndex.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::init;
using schema::ImportDirectory;
namespace path = llvm::sys::path;

/// Takes the common components off the ends of two paths, and counts them.
static unsigned dropCommonEnd(StringRef &left, StringRef &right) {
  unsigned count = 0;
  for (; !left.empty() && path::filename(left) == path::filename(right);
       ++count) {
    left = path::parent_path(left);
    right = path::parent_path(right);
  }
  return count;
}

/// Whether a field of \p user names a type that \p file may define.
static bool usesTypeOf(const ProtoFile &user, const ProtoFile &file,
                       const Catalog &catalog) {
  return llvm::any_of(user.tree.fields, [&](const syntax::proto::Field &field) {
    StringRef name =
        (field.extendee ? *field.extendee : field.type).text().ltrim('.');
    return llvm::any_of(catalog.findByLastPart(name), [&](const Type *type) {
      return type->file == &file && type->isNamed(name);
    });
  });
}

/// What makes \p name lead to the likeliest of the files with its last
/// component.
static std::optional<ImportDirectory>
suggestDirectory(StringRef name, const ProtoFile &user,
                 ArrayRef<const ProtoFile *> namesakes,
                 const Catalog &catalog) {
  std::optional<ImportDirectory> best;
  std::pair<unsigned, unsigned> bestRank;
  for (const ProtoFile *file : namesakes) {
    StringRef prefix = name, directory = file->path;
    unsigned common = dropCommonEnd(prefix, directory);
    std::pair rank(common, commonDepth(file->path, user.path));
    if (file != &user && rank > bestRank &&
        (prefix.empty() || common > 2 || usesTypeOf(user, *file, catalog))) {
      best = {directory.empty() ? "." : directory.str(), prefix.str()};
      bestRank = rank;
    }
  }
  return best;
}

Imports init::findImports(const Catalog &catalog) {
  llvm::StringSet<> paths;
  llvm::StringMap<std::vector<const ProtoFile *>> byFileName;
  for (const ProtoFile &file : catalog.files)
    if (!file.path.empty()) {
      paths.insert(file.path);
      byFileName[path::filename(file.path)].push_back(&file);
    }

  Imports imports;
  std::map<ImportDirectory, size_t> votes;
  llvm::StringMap<std::optional<ImportDirectory>> suggestions;
  for (const ProtoFile &file : catalog.files)
    for (const syntax::proto::Import &statement : file.tree.imports) {
      StringRef name = statement.path;
      if (paths.contains(name) || schema::isBuiltinFile(name))
        continue;
      // The loader looks beside a file by itself, and a directory for all would
      // give every file the same one of several namesakes.
      ArrayRef<const ProtoFile *> namesakes = byFileName[path::filename(name)];
      if (namesakes.size() > 1 &&
          paths.contains(joinPath(path::parent_path(file.path), name)))
        continue;
      std::optional<ImportDirectory> &directory = suggestions[name];
      if (!directory)
        directory = suggestDirectory(name, file, namesakes, catalog);
      if (directory)
        ++votes[*directory];
    }

  for (const auto &[name, directory] : suggestions)
    if (!directory &&
        llvm::none_of(schema::shorterNames(name), [&](StringRef shorter) {
          return paths.contains(shorter);
        }))
      imports.missing.emplace(name);
  llvm::append_range(imports.directories, llvm::make_first_range(votes));
  std::ranges::stable_sort(
      imports.directories, std::greater(),
      [&](const ImportDirectory &directory) { return votes[directory]; });
  return imports;
}
