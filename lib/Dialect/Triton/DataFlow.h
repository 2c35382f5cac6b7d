//===- DataFlow.h - The steps and tensors of an ensemble ------------------===//
#pragma once

#include "Config.h"

#include "llvm/ADT/CachedHashString.h"

namespace cfgc::dialect::triton {
/// An ensemble as a graph, in which steps and tensors are known by index.
class DataFlow {
public:
  /// An entry of `input_map` or `output_map`.
  struct Port {
    StringRef key; ///< The member's name for the tensor.
    unsigned tensor;
    SourceLoc keyLoc, valueLoc;
  };

  struct Step {
    ir::Value message;
    StringRef modelName;
    SmallVector<Port, 2> reads, writes;
  };

  struct Tensor {
    StringRef name;
    bool isInput = false, isOutput = false;
    /// Steps, each once for every port.
    SmallVector<unsigned, 2> readers, writers;
  };

  explicit DataFlow(const Config &config);

  /// Whether the schema has all the fields that the graph is made from.
  static bool isKnown(const Config &config);

  /// The tensor that an `input` or `output` of the ensemble stands for.
  unsigned indexOf(ir::Value declaration) const {
    return indices.at(
        llvm::CachedHashStringRef(declaration["name"].asString()));
  }

  struct Schedule {
    std::vector<unsigned> order; ///< Each step after those that it waits for.
    std::vector<bool> isReady;   ///< By tensor.
  };
  /// Runs the steps in thought, from the inputs and what no step writes.
  Schedule schedule() const;

  std::vector<Step> steps;
  std::vector<Tensor> tensors;

private:
  unsigned intern(StringRef name);
  SmallVector<Port, 2> readPorts(ir::Values map);

  llvm::DenseMap<llvm::CachedHashStringRef, unsigned> indices;
};
} // namespace cfgc::dialect::triton
