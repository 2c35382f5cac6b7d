//===- Writers.h - The two halves of a header -----------------------------===//
#pragma once

#include "Versions.h"

#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/Emit/Cpp.h"

namespace cfgc::emit::cpp {
/// Lets several headers define one thing, as long as they agree about it. The
/// hash comes last, so that a definition can be printed while it is made.
void openGuard(OutputBuffer &out, StringRef cppName);
void closeGuard(OutputBuffer &out, StringRef cppName, StringRef what,
                uint64_t hash);

/// Prints the declarations that come from a schema, each under a guard, and
/// returns one version for them all.
uint64_t printSharedTypes(const Model &model, OutputBuffer &out);

/// Prints the types that belong to this value alone, and returns their hash.
uint64_t printLocalTypes(const Model &model, uint64_t sharedVersion,
                         OutputBuffer &out);

/// Prints the variable \p name, the data that it points to and the \p constants
/// beside it, and returns their hash.
uint64_t printValue(const Model &model, ir::Values root, StringRef name,
                    ArrayRef<TextConstant> constants, uint64_t typesVersion,
                    OutputBuffer &out);
} // namespace cfgc::emit::cpp
