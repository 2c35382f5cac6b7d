//===- Writers.h - The two halves of a header -----------------------------===//
#pragma once

#include "Versions.h"

#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/Emit/Cpp.h"

#include "llvm/ADT/SetVector.h"

namespace cfgc::emit::cpp {
/// Lets several headers define one thing, as long as they agree about it. The
/// hash comes last, so that a definition can be printed while it is made.
void openGuard(OutputBuffer &out, StringRef cppName);
void closeGuard(OutputBuffer &out, StringRef cppName, StringRef what,
                uint64_t hash);

/// Of the declarations that come from a schema.
struct TypeVersions {
  /// A guard compares a definition without the versions and comments in it, so
  /// that its error names only the types that differ.
  Hashes own;
  Hashes deep; ///< These also cover all that a declaration reaches.
  uint64_t ofAll = 0;
};
TypeVersions findVersions(const Model &model);

/// Prints the declarations that come from a schema, each under a guard.
void printSharedTypes(const Model &model, const TypeVersions &versions,
                      OutputBuffer &out);

/// Prints those of them that only local types need: their long texts.
void printLocalTexts(const Model &model, const TypeVersions &versions,
                     OutputBuffer &out);

/// Prints the types that belong to this value alone, and returns their hash.
uint64_t printLocalTypes(const Model &model, const TypeVersions &versions,
                         OutputBuffer &out);

/// Prints the variable \p name, the data that it points to and the \p constants
/// beside it, and returns their hash. Adds the names of the extensions that it
/// sets, and of the types in its `Any`s, to \p boxed.
uint64_t printValue(const Model &model, ir::Values root, StringRef name,
                    ArrayRef<TextConstant> constants, uint64_t typesVersion,
                    llvm::SetVector<StringRef> &boxed, OutputBuffer &out);
} // namespace cfgc::emit::cpp
