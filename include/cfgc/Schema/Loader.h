//===- Loader.h - Loading `.proto` files and descriptor sets --------------===//
#pragma once

#include "cfgc/Schema/FileCache.h"
#include "cfgc/Schema/ImportPaths.h"
#include "cfgc/Schema/Schema.h"

namespace cfgc::schema {
/// The files that make up a schema.
struct Sources {
  std::vector<std::string> protoFiles; ///< Paths.
  std::vector<ImportDirectory>
      importDirectories;                   ///< In order, defaults included.
  std::vector<std::string> descriptorSets; ///< Paths.

  bool hasFiles() const {
    return !protoFiles.empty() || !descriptorSets.empty();
  }
  auto operator<=>(const Sources &) const = default;
};

struct LoadedSchema {
  Sources sources;
  std::unique_ptr<Pool> pool; ///< Null after errors.
  /// After errors, the full names of the messages that it would have had.
  std::vector<std::string> messageNames;
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> filesRead;
};

LoadedSchema load(const Sources &sources, FileCache &cache);

/// Loads a `.proto` file that is embedded in the binary, and so has no errors.
std::unique_ptr<Pool> loadEmbedded(StringRef name, StringRef text);

/// Whether a file can be imported by \p name without any root.
bool isBuiltinFile(StringRef name);

/// A message of the built-in `google/protobuf/` files, or null. Thread-safe.
const MessageType *findWellKnownMessage(StringRef fullName);

/// The usual URL for an `Any` that holds the message \p fullName.
inline std::string typeUrlOf(StringRef fullName) {
  return "type.googleapis.com/" + fullName.str();
}

/// The type that the URL of an `Any` names: one of \p pool, or a well-known one
/// even if that was never imported. Null if there is none. Thread-safe.
const MessageType *resolveTypeUrl(const Pool &pool, StringRef url);
} // namespace cfgc::schema
