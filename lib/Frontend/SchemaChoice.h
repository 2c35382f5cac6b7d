//===- SchemaChoice.h - Finding the schema of an input --------------------===//
#pragma once

#include "cfgc/Frontend/Document.h"

namespace cfgc::frontend {

/// Goes by the language, the settings, the header comments, the project and the
/// file's name, in that order. After an error the result has no type.
SchemaChoice findSchema(Document &document);

} // namespace cfgc::frontend
