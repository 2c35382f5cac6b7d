//===- Where.h - Selecting files with `--where` ---------------------------===//
#pragma once

#include "Session.h"

namespace cfgc::driver {
/// Keeps those of \p files for which `--where` is true, or all without it.
/// Returns false after reporting an error.
bool keepSelected(std::vector<std::string> &files, Session &session);
} // namespace cfgc::driver
