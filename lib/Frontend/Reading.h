//===- Reading.h - From the file of one input to its tree -----------------===//
#pragma once

#include "cfgc/Frontend/Document.h"

namespace cfgc::frontend {

/// Adds the file at \p path to the document's inputs, unless that fails.
bool readInput(Document &document, StringRef path,
               const dialect::Language &language);

/// A schema for all inputs of \p document. Null after an error.
std::unique_ptr<schema::Pool> inferSchema(Document &document);

/// Reads \p input as a message of the document's type. Adds the extensions
/// and the types in an `Any` that its schema lacks to \p missingNames.
ir::Message bindInput(Document &document, const Input &input,
                      std::set<std::string> &missingNames);

} // namespace cfgc::frontend
