//===- TextProto.h - Parsing protobuf's text format -----------------------===//
#pragma once

#include "cfgc/Syntax/AST.h"

namespace cfgc::syntax {
void parseTextProto(SourceBuffer &buffer, NodeSink &sink, ParseContext context);

/// Parses one scalar, message or list, which runs from \p offset to the end of
/// \p buffer. It is the root.
void parseTextProtoValue(SourceBuffer &buffer, size_t offset, NodeSink &sink,
                         ParseContext context);

/// A buffer with the value of the string field at \p field, for another
/// language to parse. Its locations map back to \p buffer, which has no syntax
/// errors, across escapes and adjacent strings. Reports failure and returns
/// null.
SourceBuffer *addStringValue(SourceBuffer &buffer, SourceLoc field,
                             DiagnosticEngine &diags);

/// Reports a list of scalars that has no colon. The parser leaves that to its
/// sink, since an empty list is one only by its field's type.
void reportMissingColon(const Node &list, DiagnosticEngine &diags);

/// A CommentScanner.
void scanTextProtoComments(StringRef text,
                           function_ref<void(StringRef)> onComment);

/// Calls back with each string of a buffer's text, quotes included.
void scanTextProtoStrings(StringRef text,
                          function_ref<void(StringRef)> onString);

/// Calls back with the comments before the first token, each with its `#`.
void scanLeadingComments(StringRef text,
                         function_ref<void(StringRef)> onComment);

/// Calls back with the name of each top-level field until the callback returns
/// false, but only within 64 KiB of the first token. It reports no errors.
void scanTopLevelNames(StringRef text, function_ref<bool(StringRef)> onName);
} // namespace cfgc::syntax
