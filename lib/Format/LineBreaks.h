//===- LineBreaks.h - Looking ahead for what takes several lines ----------===//
#pragma once

#include "cfgc/Syntax/Token.h"

namespace cfgc::format {

/// Whether another string is joined to \p string, which lies in \p text.
bool isContinued(syntax::Token string, StringRef text);

/// Tells which messages and lists take several lines. It looks at no token
/// twice, however deeply they nest.
class LineBreaks {
public:
  explicit LineBreaks(StringRef text) : text(text) {}

  /// Whether a line break or adjacent strings lie between \p opener and its
  /// closer. The calls must follow the order of the text.
  bool isBroken(syntax::Token opener);

private:
  void scanFrom(syntax::Token opener);

  StringRef text;
  const char *scannedEnd = text.begin();
  const char *lineEnd = text.begin();
  /// The brackets that were open where the last scan stopped, outermost last.
  SmallVector<const char *> broken;
};

} // namespace cfgc::format
