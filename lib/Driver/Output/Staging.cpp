//===- Staging.cpp - New files that appear together or not at all ---------===//
#include "Output/Staging.h"

#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::driver;
namespace fs = llvm::sys::fs;

std::error_code Staging::addDirectory(const std::string &path) {
  stopIfSignalled();
  paths.push_back(path);
  std::error_code error =
      fs::create_directory(path, /*IgnoreExisting=*/false, fs::all_all);
  if (error)
    paths.pop_back();
  return error;
}

std::error_code Staging::create(const std::string &path,
                                const fs::file_status &model,
                                function_ref<std::error_code(int)> fill) {
  stopIfSignalled();
  int file = -1;
  if (std::error_code error =
          fs::openFileForWrite(path, file, fs::CD_CreateNew, fs::OF_None, 0600))
    return error;
  paths.push_back(path);
  // Only root may give a file away, and some file systems have no modes.
  if (fs::changeFileOwnership(file, model.getUser(), model.getGroup()))
    std::ignore = fs::changeFileOwnership(file, -1, model.getGroup());
  std::ignore = fs::setPermissions(file, model.permissions() & fs::all_all);
  std::error_code error = fill(file);
  // A network file system may tell of a full disk only on closing.
  std::error_code closing = fs::closeFile(file);
  return error ? error : closing;
}

std::error_code Staging::addFile(const std::string &path, StringRef bytes,
                                 const fs::file_status &model) {
  return create(path, model, [&](int file) {
    llvm::raw_fd_ostream os(file, /*shouldClose=*/false, /*unbuffered=*/true);
    os << bytes;
    std::error_code error = os.error();
    os.clear_error();
    return error;
  });
}

std::error_code Staging::addCopy(const std::string &path,
                                 const std::string &source,
                                 const fs::file_status &model) {
  return create(path, model,
                [&](int file) { return fs::copy_file(source, file); });
}

void Staging::discard() {
  for (; !paths.empty(); paths.pop_back())
    std::ignore = fs::remove(paths.back());
  releaseSignals();
}
