//===- Staging.h - New files that appear together or not at all -----------===//
#pragma once

#include "Output/TemporaryFile.h"

#include "llvm/Support/FileSystem.h"

#include <vector>

namespace cfgc::driver {

/// Files and directories that are removed again unless they are kept.
class Staging final : public Unfinished {
public:
  Staging() { holdSignals(); }
  ~Staging() { discard(); }

  std::error_code addDirectory(const std::string &path);

  /// The file gets the mode of \p model, and its owner where the system allows.
  std::error_code addFile(const std::string &path, StringRef bytes,
                          const llvm::sys::fs::file_status &model);
  std::error_code addCopy(const std::string &path, const std::string &source,
                          const llvm::sys::fs::file_status &model);

  /// Says that all has been renamed to where it belongs.
  void keep() { paths.clear(); }

private:
  void discard() override;
  std::error_code create(const std::string &path,
                         const llvm::sys::fs::file_status &model,
                         function_ref<std::error_code(int file)> fill);

  std::vector<std::string> paths;
};

} // namespace cfgc::driver
