//===- Formats.h - The table of output formats ----------------------------===//
#pragma once

#include "cfgc/Driver/Options.h"

namespace cfgc::driver {

ArrayRef<OutputFormat> allFormats();

/// The row of that name, which must exist.
const OutputFormat *formatNamed(StringRef name);

/// The format of \p options, for a command that may have none.
const OutputFormat &formatOrJson(const Options &options);

/// The format that the extension of \p path names, or null.
const OutputFormat *formatOfPath(StringRef path);

/// \p path without its extension, which may be `.pb.txt`.
StringRef withoutExtension(StringRef path);

/// The header of \p value, which outlives it and has the schema of \p document.
Result prepareCpp(const ir::Datum &value, const emit::CppOptions &header,
                  frontend::Document &document);

/// Prints rows as a table, CSV or JSON.
void printReport(const emit::Report &report, const Options &options,
                 raw_ostream &os);

} // namespace cfgc::driver
