//===- Encoding.h - The checks before a text file is parsed ---------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"
#include "cfgc/Syntax/Token.h"

namespace cfgc::syntax {
/// Whether \p buffer may be UTF-8 text. If it is UTF-16, an archive, a web page
/// or something else saved in place of the real file, one error says so.
bool checkIsText(const SourceBuffer &buffer, DiagnosticEngine &diags);

/// The text of a config behind any byte order mark, which draws a warning if
/// \p warnsOfMark. Gives nothing, after one error, if checkIsText fails or the
/// config came with the wrapping of the place that it was copied from.
std::optional<StringRef> checkEncoding(const SourceBuffer &buffer,
                                       DiagnosticEngine &diags,
                                       bool warnsOfMark = true);

/// Reports the first merge conflict in \p buffer and returns whether there is
/// one. It takes the place of all that was reported since \p start.
bool reportMergeConflict(
    const SourceBuffer &buffer, DiagnosticEngine &diags,
    std::optional<DiagnosticEngine::Checkpoint> start = {});

/// The same, for a tag of a Helm or Jinja template that lies outside the
/// strings and comments of \p grammar.
bool reportTemplate(const SourceBuffer &buffer, const GrammarInfo &grammar,
                    DiagnosticEngine &diags,
                    std::optional<DiagnosticEngine::Checkpoint> start = {});
} // namespace cfgc::syntax
