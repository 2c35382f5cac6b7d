//===- TextProto.h - Parsing protobuf's text format -----------------------===//
#pragma once

#include "cfgc/Syntax/AST.h"

namespace cfgc::syntax {
void parseTextProto(SourceBuffer &buffer, NodeSink &sink, ParseContext context);

/// Parses one scalar, message or list, which runs from \p offset to the end of
/// \p buffer. It is the root.
void parseTextProtoValue(SourceBuffer &buffer, size_t offset, NodeSink &sink,
                         ParseContext context);

/// A CommentScanner.
void scanTextProtoComments(StringRef text,
                           function_ref<void(StringRef)> onComment);

/// Calls back with the comments before the first token, each with its `#`.
void scanLeadingComments(StringRef text,
                         function_ref<void(StringRef)> onComment);

/// Calls back with the name of each top-level field until told to stop, but
/// only within 64 KiB of the first token. Says nothing of errors.
void scanTopLevelNames(StringRef text, function_ref<bool(StringRef)> goesOn);
} // namespace cfgc::syntax
