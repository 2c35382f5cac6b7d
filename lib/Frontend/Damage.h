//===- Damage.h - What errors have taken from a tree ----------------------===//
//
// A value with an error is missing from the tree, and a rule would complain of
// the gap. So after an error a finding stands only if its own part of the file
// is whole, and its rule reads no field that has lost a value. A part is the
// outermost element of a list of messages, or else a top-level field.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Sema/TextScanner.h"

namespace cfgc::frontend {

class Damage {
public:
  /// Traces the errors so far to the fields of \p buffer, which is in text
  /// format. Gives nothing if they may have affected any.
  static std::optional<Damage> assess(const SourceBuffer &buffer,
                                      const schema::MessageType &root,
                                      const DiagnosticEngine &diags);

  /// Whether a finding of \p rule at \p offset is sure to be a true one.
  bool spares(const Rule &rule, size_t offset,
              const dialect::Dialect &dialect) const;

private:
  using Scopes = ArrayRef<sema::TextScanner::Scope>;

  void enterPart(sema::TextScanner::Role role, StringRef word, size_t offset,
                 Scopes scopes);
  void markLost(Scopes scopes);
  void markMeantFields(Scopes scopes, StringRef parentPath);

  std::set<std::string> lostPaths; ///< Such as `input.dims`.
  /// A number for the part that begins, or goes on, at each offset.
  std::vector<std::pair<size_t, unsigned>> parts{{0, 0}};
  std::set<unsigned> damagedParts;

  // While the text is scanned.
  unsigned partCount = 0, topLevelPart = 0;
  size_t listDepth = 0; ///< Of the message whose list is open; 0 if none is.
};

} // namespace cfgc::frontend
