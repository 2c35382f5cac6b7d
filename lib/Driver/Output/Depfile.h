//===- Depfile.h - Make-style lists of the files read ---------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc::driver {
struct Dependencies {
  std::string target;
  std::vector<std::string> files; ///< May repeat.
};

/// The text of a depfile. Reports a path that Make cannot spell, and gives
/// nothing.
std::optional<std::string> formatDepfile(ArrayRef<Dependencies> rules,
                                         DiagnosticEngine &diags);
} // namespace cfgc::driver
