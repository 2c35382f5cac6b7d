//===- Encoding.h - The checks before a text file is parsed ---------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"
#include "cfgc/Syntax/Token.h"

namespace cfgc::syntax {
/// Whether \p buffer may be UTF-8 text. If it is UTF-16, an archive, a web page
/// or something else saved in place of the real file, one error says so.
bool checkIsText(const SourceBuffer &buffer, DiagnosticEngine &diags);

/// The text of a config after any byte order mark, which draws a warning if
/// \p warnsOfMark. Returns nothing, after one error, if checkIsText fails or
/// the config was copied with a Markdown fence or terminal colour codes.
std::optional<StringRef> checkEncoding(const SourceBuffer &buffer,
                                       DiagnosticEngine &diags,
                                       bool warnsOfMark = true);

/// Reports the first merge conflict in \p buffer and returns whether there is
/// one.
bool reportMergeConflict(const SourceBuffer &buffer, DiagnosticEngine &diags);

/// The same, for a tag of a Helm or Jinja template that lies outside the
/// strings and comments of \p grammar.
bool reportTemplate(const SourceBuffer &buffer, const GrammarInfo &grammar,
                    DiagnosticEngine &diags);
} // namespace cfgc::syntax
