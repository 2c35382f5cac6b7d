//===- Members.h - Which models the ensembles are made of -----------------===//
#pragma once

#include "DataFlow.h"
#include "Repository.h"

#include "llvm/ADT/MapVector.h"

namespace cfgc::dialect::triton {
/// The inputs or outputs of a model by name, in the order of its config.
using TensorsByName = llvm::MapVector<StringRef, ir::Value>;

/// A model, with what it takes to check a step of it in constant time.
struct Member {
  const Model *model = nullptr;

  // Only for a model with a config that some step names.
  bool isIndexed = false;
  TensorsByName inputs, outputs;
  bool hasPlaceholders = false; ///< In the names of those.
  SmallVector<ir::Value, 0> requiredInputs;

  // Only for an ensemble with a config.
  std::unique_ptr<DataFlow> flow;
  std::vector<Member *> members; ///< The models that its steps name.

  /// Equal for ensembles that contain each other, and 0 outside any cycle.
  unsigned cycle = 0;
  /// Whether it, or a member at any depth, is decoupled.
  bool isDecoupled = false;
  /// Whether the user asked about it, or about a member at any depth.
  bool isAffected = false;
};

/// The models of a repository by name, each linked to its members.
class MemberGraph {
public:
  explicit MemberGraph(ArrayRef<Model> models);

  ArrayRef<Member> all() const { return nodes; }
  /// The model that a step of \p ensemble names, in its own repository or else
  /// in another. Null if there is none.
  Member *find(StringRef name, const Member &ensemble) const;

private:
  void link(Member &ensemble);
  void findCyclesAndStreams();

  std::vector<Member> nodes;
  llvm::DenseMap<StringRef, SmallVector<Member *, 1>> byName;
};
} // namespace cfgc::dialect::triton
