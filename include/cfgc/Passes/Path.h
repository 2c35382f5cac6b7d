//===- Path.h - Paths into the typed tree ---------------------------------===//
#pragma once

#include "cfgc/Sema/Sema.h"

namespace cfgc::passes {
struct Path {
  /// Whether it has a `*`, and so yields a list of what it finds.
  bool isPlural() const;
};

/// Parses a piece of the command line. One that does not parse is a wrong call.
std::optional<Path> parsePath(StringRef text, const sema::Context &context);
} // namespace cfgc::passes
