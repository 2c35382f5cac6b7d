//===- SchemaChoice.h - Finding the schema of an input --------------------===//
#pragma once

#include "cfgc/Frontend/Document.h"

namespace cfgc::frontend {

/// Goes by the language, the settings, the header comments, the project and the
/// file's name, in that order. After an error the result has no type.
SchemaChoice findSchema(Document &document);

/// The files of the document's schema, with those that define some of \p names.
/// Gives nothing if that adds none. Reports a name that several files define.
std::optional<schema::Sources>
findMissingFiles(Document &document, const std::set<std::string> &names);

/// Gives the document the same message from \p sources. False after an error.
bool reloadSchema(Document &document, const schema::Sources &sources);

} // namespace cfgc::frontend
