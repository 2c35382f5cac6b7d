//===- SchemaChoice.h - Finding the schema of an input --------------------===//
#pragma once

#include "cfgc/Driver/Options.h"
#include "cfgc/Schema/Loader.h"

#include <mutex>

namespace cfgc::driver {
struct LoadedSchema {
  std::unique_ptr<schema::Pool> pool; ///< Null after errors.
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> filesRead;
};

/// Loads each set of schema files once for all inputs. Thread-safe.
class SchemaCache {
public:
  const LoadedSchema &load(const schema::Sources &sources,
                           const Options &options);

private:
  std::mutex mutex;
  std::map<schema::Sources, LoadedSchema> loaded;
};

struct SchemaChoice {
  bool hasFailed() const { return !type && !isInferred; }

  const schema::MessageType *type = nullptr;
  bool isInferred = false;
  const LoadedSchema *loaded = nullptr;            ///< If from files.
  const dialect::BuiltinSchema *builtin = nullptr; ///< If built in.
  bool isByFileName = false;
};

/// Goes by the language, the options, the header comments and the file's name,
/// in that order.
SchemaChoice chooseSchema(StringRef path, const SourceBuffer &buffer,
                          const dialect::Language &language,
                          const Options &options, SchemaCache &cache,
                          DiagnosticEngine &diags);
} // namespace cfgc::driver
