//===- Languages.h - The table of languages -------------------------------===//
#pragma once

#include "cfgc/Dialect/Language.h"

namespace cfgc::dialect {

extern const Language textProto, json, binary;

/// The three above, then those of the dialects.
ArrayRef<const Language *> allLanguages();

/// The language that a file's extension stands for, or null.
const Language *languageOfExtension(StringRef path);

/// The language that \p text has the look of, if any. In doubt, \p preferred.
const Language *guessLanguage(StringRef text, const Language &preferred);

} // namespace cfgc::dialect
