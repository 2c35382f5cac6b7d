//===- Json.h - Parsing strict JSON ---------------------------------------===//
#pragma once

#include "cfgc/Syntax/AST.h"

namespace cfgc::syntax {
/// An object is a Message, an array a List, and the root any value.
void parseJson(SourceBuffer &buffer, NodeSink &sink, ParseContext context);
} // namespace cfgc::syntax
