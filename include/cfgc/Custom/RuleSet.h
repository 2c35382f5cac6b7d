//===- RuleSet.h - The rules that a project file defines ------------------===//
//
// Custom rules take the three steps of their expressions:
//
//   RuleSet rules(project, buffer, context);             // Once.
//   const Plan &plan = rules.planFor(rootType, owner);   // Per schema.
//   Run run(plan, selection, config, diags);             // Per config.
//
//===----------------------------------------------------------------------===//
#pragma once

#include "cfgc/CEL/Parser.h"

#include "llvm/ADT/SmallBitVector.h"

#include <mutex>

namespace cfgc::custom {
struct Plan;

/// One `rule` of the project file, with its expressions parsed.
struct ParsedRule {
  enum Demand : uint8_t { Truth, UniqueInFile, UniqueInRun };

  /// Some text of the message, and the `{{value}}` after it, which may be null.
  struct Piece {
    StringRef text;
    const cel::Expr *value;
  };

  Rule rule;
  StringRef type;
  SourceRange typeRange;
  SmallVector<std::pair<StringRef, const cel::Expr *>, 1> lets;
  const cel::Expr *when = nullptr, *each = nullptr;
  const cel::Expr *subject = nullptr; ///< That of `require` or `unique`.
  Demand demand = Truth;
  SmallVector<Piece, 2> message; ///< Empty for the default.
  /// The extensions and types that it names, which a schema may have to load.
  std::set<std::string> qualifiedNames;
  bool readsRoot = false;
  bool isWellFormed = false;
};

/// Has a bit for each rule of a set, or fewer if the last ones are clear.
using Selection = llvm::SmallBitVector;

/// It is thread-safe.
class RuleSet {
public:
  /// \p project has passed its dialect's checks, and was read from \p buffer.
  /// From now on, only the rule set may use the sources of \p context.
  RuleSet(ir::Message project, SourceBuffer &buffer,
          syntax::ParseContext context);
  ~RuleSet();

  /// Checks the rules against the schema of \p root, once. The plan keeps
  /// \p owner, which keeps the schema alive.
  const Plan &planFor(const schema::MessageType &root,
                      std::shared_ptr<const void> owner) const;

  // These two go by the plans so far, so they are for the end of a run.

  /// The rules whose type no schema has, each with the name that may be meant.
  std::vector<std::pair<const ParsedRule *, StringRef>> findUnmatched() const;
  /// The mistakes of the rules that fit none of the schemas with their type.
  std::vector<Diagnostic> findUnfitting() const;

  /// Where a part of a rule lies in the project file.
  PresumedLoc describe(SourceRange range) const;

  std::vector<ParsedRule> rules; ///< In the order of the file.
  /// The mistakes that show without a schema.
  std::vector<Diagnostic> syntaxErrors;

private:
  std::vector<const Plan *> sortedPlans() const;

  SourceManager &sources;
  mutable std::mutex mutex;
  mutable std::map<const schema::MessageType *, std::unique_ptr<Plan>> plans;
};

/// Adds the qualified names of the \p selected rules that do not fit the schema
/// of \p plan, which may only lack the files that define them.
void addQualifiedNames(const Plan &plan, const Selection &selected,
                       std::set<std::string> &names);
} // namespace cfgc::custom
