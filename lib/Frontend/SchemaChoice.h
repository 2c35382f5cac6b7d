//===- SchemaChoice.h - Finding the schema of an input --------------------===//
#pragma once

#include "cfgc/Frontend/Document.h"

namespace cfgc::frontend {

/// Goes by the language, the settings, the header comments and the file's name,
/// in that order. After a failure the result has no type and is not inferred.
SchemaChoice findSchema(Document &document);

} // namespace cfgc::frontend
