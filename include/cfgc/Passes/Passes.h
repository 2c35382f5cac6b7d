//===- Passes.h - The passes, in the order in which they run --------------===//
#pragma once

// Each reports its own errors. One that fails returns its input, or nothing.
#include "cfgc/IR/Datum.h"
#include "cfgc/Passes/Path.h"

namespace cfgc::passes {
ir::Message applyOverlay(ir::Message base, ir::Message overlay,
                         const sema::Context &context);

/// If \p matchCount is given, the number of edited values is added to it, and a
/// path with a `*` may lead to no value without an error.
ir::Message applyEdit(ir::Message root, const PathEdit &edit,
                      const sema::Context &context,
                      size_t *matchCount = nullptr);

enum class DefaultsMode : uint8_t { Declared, All };

ir::Message fillDefaults(ir::Message root, DefaultsMode mode,
                         const sema::Context &context);

/// A Message for `.`, an Array for a plural path, else a Value or Values.
std::optional<ir::Datum> select(ir::Message root, const Path &path,
                                const sema::Context &context);

struct Found {
  ir::Datum datum;
  const schema::Field *field =
      nullptr; ///< The path's last field, if it ends in one.
};

/// As select, but gives the value that a program would read where it is absent.
std::optional<Found> get(ir::Message root, const Path &path,
                         const sema::Context &context);

struct FlattenOptions {
  bool usesLastKeys = false; ///< `leaf`, `leaf-attrs`
  bool makesStrings = false; ///< `attrs`, `leaf-attrs`: see convertToAttributes
  std::vector<std::string> kept; ///< Each `--keep KEY[=TEXT]`.
};

ir::Datum flatten(const ir::Datum &datum, const FlattenOptions &options,
                  const sema::Context &context);
} // namespace cfgc::passes
