//===- Versions.h - Keeping the symbols of different headers apart --------===//
// The linker keeps one definition of each inline variable and function. So each
// type and value lies in an inline namespace that is named for a hash of all
// that it means, and only definitions that agree ever share a symbol.
#pragma once

#include "Model.h"

namespace cfgc::emit::cpp {
/// The name of the inline namespace for \p version.
std::string versionNamespace(uint64_t version);

/// The macro by which a header of types says that it has \p version.
std::string versionMacro(uint64_t version);

/// By the C++ name of a shared declaration.
using Hashes = llvm::DenseMap<StringRef, uint64_t>;

/// Gives each shared enum, struct and extension a version that covers its own
/// definition, whose hash is in \p own, and the definitions that it reaches.
/// Cycles are handled as strongly connected components (Tarjan's algorithm).
Hashes computeVersions(const Model &model, const Hashes &own);

/// Unlike llvm::hash_combine, the same on every run.
inline uint64_t combineHashes(uint64_t earlier, uint64_t later) {
  return std::rotl(earlier, 27) * 0x9E3779B97F4A7C15 + later;
}

/// One hash of \p hashes, whatever their order.
uint64_t combineUnordered(std::vector<uint64_t> hashes);
} // namespace cfgc::emit::cpp
