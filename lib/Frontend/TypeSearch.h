//===- TypeSearch.h - Loading the files that define missing names ---------===//
#pragma once

#include "SchemaCache.h"
#include "cfgc/Frontend/Document.h"

namespace cfgc::frontend {

/// The working directory is not searched just for being the default of `-I`.
SearchScope scopeOf(const Document &document);

SchemaCache &cacheOf(const Document &document);

/// Adds the file at \p path, and its directory for the files that it imports.
void addProtoFile(StringRef path, schema::Sources &sources);

/// Sets \p path to the file among \p definitions that defines \p name, if any.
/// Returns the error if several do, and otherwise an empty string.
std::string findRivals(ArrayRef<schema::Definition> definitions, StringRef name,
                       StringRef &path);

/// The files of the document's schema, with those that define some of \p names.
/// Gives nothing if that adds none. Reports a name that several files define.
std::optional<schema::Sources>
findMissingFiles(Document &document, const std::set<std::string> &names);

/// Gives the document the same message from \p sources. False after an error.
bool reloadSchema(Document &document, const schema::Sources &sources);

} // namespace cfgc::frontend
