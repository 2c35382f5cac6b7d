//===- Header.cpp - The comments that name a file's schema ----------------===//
#include "cfgc/Frontend/Header.h"
#include "cfgc/Dialect/ProjectFile.h"
#include "cfgc/Syntax/TextProto.h"

#include "llvm/Support/Path.h"

using namespace cfgc;
using namespace cfgc::frontend;
namespace path = llvm::sys::path;

Header frontend::readHeader(StringRef text) {
  Header header;
  syntax::scanLeadingComments(text, [&](StringRef comment) {
    auto [key, rest] = comment.ltrim("# \t").split(':');
    StringRef value = rest.trim();
    if (value.empty())
      return;
    if (key == "proto-file" || key == "proto-import")
      header.files.push_back(value);
    else if (key == "proto-message" && header.message.empty())
      header.message = value;
  });
  return header;
}

void frontend::addImportDirectory(StringRef directory,
                                  schema::Sources &sources) {
  if (schema::ImportDirectory added{directory.str()};
      !llvm::is_contained(sources.importDirectories, added))
    sources.importDirectories.push_back(std::move(added));
}

/// Looks beside the input, in the import directories, then in each one above.
/// A name that \p isShortened is not looked for above the input's checkout.
static bool addRelativeFile(StringRef name, StringRef input, bool isRooted,
                            bool isShortened, schema::Sources &sources,
                            FileSystem &files) {
  auto tryIn = [&](StringRef directory) {
    std::string file = joinPath(directory, name);
    if (!isRegularFile(files, file))
      return false;
    sources.protoFiles.push_back(simplifyPath(files, file));
    // The root of `../../x.proto` is two directories up, wherever the input is.
    std::string root = directory.str();
    for (StringRef rest = name; rest.consume_front("../");)
      root = joinPath(root, "..");
    addImportDirectory(simplifyPath(files, root), sources);
    return true;
  };
  std::string beside = schema::directoryOf(input);
  if (!isRooted && tryIn(beside))
    return true;
  if (std::optional<std::string> file =
          findImport(name, sources.importDirectories, files)) {
    sources.protoFiles.push_back(simplifyPath(files, *file));
    return true;
  }
  bool hasLeftCheckout = false;
  auto tryUpwards = [&](StringRef directory) {
    for (; !directory.empty() && !hasLeftCheckout;
         directory = path::parent_path(directory)) {
      if (tryIn(directory))
        return true;
      hasLeftCheckout =
          isShortened &&
          (exists(files, joinPath(directory, ".git")) ||
           exists(files, joinPath(directory, dialect::projectFileName)));
    }
    return false;
  };
  // Directories within the path as given keep the names that the user knows.
  return (!input.contains("..") && tryUpwards(path::parent_path(input))) ||
         tryUpwards(absolutePath(files, beside));
}

bool frontend::addHeaderFile(StringRef name, StringRef input,
                             schema::Sources &sources, FileSystem &files) {
  if (path::is_absolute(name) && isRegularFile(files, name)) {
    sources.protoFiles.push_back(simplifyPath(files, name));
    return true;
  }
  StringRef relative = name.ltrim('/');
  auto tryName = [&](StringRef spelling) {
    return addRelativeFile(spelling, input, path::is_absolute(name),
                           spelling != relative, sources, files);
  };
  if (tryName(relative))
    return true;
  if (!schema::isBuiltinFile(relative))
    return llvm::any_of(schema::shorterNames(relative), tryName);
  sources.protoFiles.push_back(relative.str());
  return true;
}
