//===- Program.h - Expressions that are checked against a schema ----------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/CEL/Parser.h"

#include "llvm/ADT/SmallPtrSet.h"

#include <memory>

namespace cfgc::regex {
class CompiledPattern;
} // namespace cfgc::regex

namespace cfgc::cel {
/// An expression whose names are resolved and whose types are known.
struct Node;

/// The names that an expression may use, besides `root` and `file`.
struct Scope {
  /// `this` is the whole config, as for `cfgc eval`.
  bool isRoot = false;
  /// Otherwise the type of `this`, if there is one.
  const schema::MessageType *self = nullptr;
  /// The list or map whose element or key is `it`, if there is one.
  const Node *each = nullptr;
  /// Named values. An evaluator computes each only once, when it is first used.
  SmallVector<std::pair<StringRef, const Node *>, 2> lets;
};

enum class Expect : uint8_t { Anything, Bool, Collection };

/// Owns the checked expressions for configs of one type. Once it has an
/// evaluator it must not change, and then threads may share it.
class Program {
public:
  /// Without a \p root, there is no config and expressions stand alone.
  explicit Program(const schema::MessageType *root);
  ~Program();

  /// Reports the first mistake in \p expr. The result then must not be
  /// evaluated, but may be put into a scope, where it causes no more errors.
  const Node &check(const Expr &expr, const Scope &scope, Expect expect,
                    DiagnosticEngine &diags);

private:
  friend class Checker;
  friend class Evaluator;

  const schema::MessageType *root;
  Arena arena;
  std::vector<std::unique_ptr<regex::CompiledPattern>> patterns;
  unsigned variableCount = 0; ///< Of all macros.
  unsigned cacheCount = 0;    ///< Of all values that are computed only once.
};

/// The parts of a config on which some expressions depend.
struct Inputs {
  /// Adds those of an expression whose whole value is used.
  void add(const Node &expression);
  /// The same for a list or map whose elements only become `it`.
  void addIterated(const Node &expression);

  llvm::SmallPtrSet<const schema::Field *, 4> fields;
  /// Whether they may read any field, as to compare two messages does.
  bool isUnbounded = false;
};

/// A longest path of fields that an expression names, such as `probe.retries`.
struct Mention {
  StringRef text;
  const Node *node;
  bool isOfThis; ///< If not, it starts at `it`.
  bool isTest;   ///< Whether the node is the `has` around the path.
};

/// The paths from `this` and `it` in \p node, in the order of its text.
SmallVector<Mention> findMentions(const Node &node);
} // namespace cfgc::cel
