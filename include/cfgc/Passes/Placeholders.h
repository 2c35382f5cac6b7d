//===- Placeholders.h - Filling in a template -----------------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/Basic/SourceManager.h"

namespace cfgc::passes {

/// The two sides of `-D NAME=VALUE`.
using Definition = std::pair<std::string, std::string>;

/// Which placeholders some inputs have.
struct PlaceholderUse {
  void add(const PlaceholderUse &other);

  std::set<std::string, std::less<>> filled;
  /// The first location of each name that has no definition.
  std::map<std::string, PresumedLoc, std::less<>> left;
};

/// Replaces each `${NAME}` by its last definition: as exactly that text within
/// a string, not at all within a comment, and as source text elsewhere. Gives
/// \p buffer itself if nothing matches, and null after an error. \p scanStrings
/// is null for a language without strings.
SourceBuffer *expandPlaceholders(SourceBuffer &buffer,
                                 CommentScanner scanStrings,
                                 ArrayRef<Definition> definitions,
                                 PlaceholderUse &use, DiagnosticEngine &diags);

/// Reports each definition that fills nothing in a whole run. That is an error
/// if a placeholder with a near name is left.
void checkDefinitions(ArrayRef<Definition> definitions,
                      const PlaceholderUse &use, DiagnosticEngine &diags);

} // namespace cfgc::passes
