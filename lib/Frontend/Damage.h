//===- Damage.h - What errors have taken from a tree ----------------------===//
//
// A value with an error is missing from the tree, and a rule would complain of
// the gap. So after an error a finding stands only if its own part of the file
// is whole, and its rule reads no field that has lost a value. A part is the
// outermost element of a list of messages, or else a top-level field.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/CEL/Program.h"
#include "cfgc/Dialect/Dialect.h"
#include "cfgc/Sema/Scanner.h"

#include "llvm/ADT/DenseSet.h"

namespace cfgc::frontend {

class Damage {
public:
  /// Traces the errors so far to the fields of \p buffer. Gives nothing if they
  /// may have affected any.
  static std::optional<Damage> assess(const SourceBuffer &buffer,
                                      const dialect::Language &language,
                                      const schema::MessageType &root,
                                      const DiagnosticEngine &diags);

  /// Whether a finding of \p rule at \p offset is sure to be a true one.
  bool spares(const Rule &rule, size_t offset,
              const dialect::Dialect &dialect) const;
  /// Whether no value is lost that an expression with \p inputs reads.
  bool spares(const cel::Inputs &inputs) const;
  /// Whether \p offset lies in an element of a list that has lost nothing.
  bool isInWholeElement(size_t offset) const;

private:
  using Scopes = ArrayRef<sema::Scanner::Scope>;

  struct Part {
    size_t offset; ///< Where it begins, or goes on.
    unsigned number;
    bool isElement;
  };

  const Part &partAt(size_t offset) const;
  void enterPart(sema::Scanner::Role role, StringRef word, size_t offset,
                 Scopes scopes);
  void markLost(Scopes scopes);
  void markLost(Scopes outer, const schema::Field &field);
  void markMeantFields(Scopes scopes);

  std::set<std::string> lostPaths; ///< Such as `input.dims`.
  /// The last fields of those paths, and all that may lie below them.
  llvm::DenseSet<const schema::Field *> lostFields;
  bool hasLostAny = false; ///< An `Any` may have held any field.
  std::vector<Part> parts{{0, 0, false}};
  std::set<unsigned> damagedParts;

  // While the text is scanned.
  unsigned partCount = 0, topLevelPart = 0;
  size_t listDepth = 0; ///< Of the message whose list is open; 0 if none is.
};
} // namespace cfgc::frontend
