//===- TextProtoEditor.h - Edits of one field, for fixes ------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc::syntax {
/// Edits a field or a list element for a rule, which knows only where it
/// starts. An edit has an invalid range, so that its fix is dropped, if the
/// location is invalid, the file is not in text format, or a placeholder would
/// be lost.
class TextProtoEditor {
public:
  /// Does no work until an edit is asked for.
  TextProtoEditor(const DiagnosticEngine &diags, SourceLoc loc)
      : sources(diags.sources()), loc(loc) {}

  Replacement setValue(StringRef text);
  /// Also removes its separator, and its line if nothing else is on that.
  Replacement remove();
  /// As remove, if this field was evidently pasted from the one at \p earlier.
  Replacement removeIfCopyOf(SourceLoc earlier);
  /// Turns `[x]` into `x`. The text of the result lives in the editor.
  Replacement unwrapList();
  /// Quotes the value together with the words that follow it to the end of its
  /// line, if there are any. The text of the result lives in the editor.
  Replacement quoteWords();

  /// These add \p field on a line of its own if this field has one. The text of
  /// the result lives in the editor.
  Replacement insertBefore(StringRef field);
  Replacement insertAfter(StringRef field);

private:
  bool scan();
  TextProtoEditor at(SourceLoc other) const;
  std::optional<StringRef> indentation() const;
  StringRef lineEnding() const;
  Replacement replace(const char *from, const char *to, StringRef text) const;

  const SourceManager &sources;
  SourceLoc loc;
  const SourceBuffer *buffer = nullptr;
  StringRef before, value, after; ///< A separator is not in `after`.
  bool isElement = false;
  std::string inserted;
};
} // namespace cfgc::syntax
