//===- Header.h - The comments that name a file's schema ------------------===//
#pragma once

#include "cfgc/Schema/Loader.h"

namespace cfgc::frontend {

/// The `# proto-...:` comments, as pieces of the input.
struct Header {
  std::vector<StringRef> files;
  StringRef message;
};

Header readHeader(StringRef text);

/// Adds the file that the header of \p input calls \p name to \p sources, with
/// the directory that it was found from. Returns whether there is one.
bool addHeaderFile(StringRef name, StringRef input, schema::Sources &sources,
                   FileSystem &files);

void addImportDirectory(StringRef directory, schema::Sources &sources);

} // namespace cfgc::frontend
