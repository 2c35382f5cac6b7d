//===- Walk.h - Finding the configs in a directory ------------------------===//
#pragma once

#include "cfgc/Dialect/Dialect.h"

namespace cfgc::driver {
/// The configs at any depth below \p folder, in the order of their paths, less
/// what \p claim skips. Reports a folder that cannot be read or has none.
std::vector<std::string> walk(StringRef folder, DiagnosticEngine &diags,
                              const dialect::DirectoryCheck *claim = nullptr);

bool isFolder(StringRef path);
} // namespace cfgc::driver
