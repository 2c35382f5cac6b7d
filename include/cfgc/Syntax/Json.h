//===- Json.h - Parsing strict JSON ---------------------------------------===//
#pragma once

#include "cfgc/Syntax/AST.h"

namespace cfgc::syntax {
/// An object is a Message, an array a List, and the root any value.
void parseJson(SourceBuffer &buffer, NodeSink &sink, ParseContext context);

/// Calls back with each string of a buffer's text, quotes included.
void scanJsonStrings(StringRef text, function_ref<void(StringRef)> onString);

/// Whether \p body, which lies between two quotes, is UTF-8 and has neither a
/// control character nor a bad escape.
bool isValidInJsonString(StringRef body);
} // namespace cfgc::syntax
