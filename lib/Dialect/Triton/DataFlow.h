//===- DataFlow.h - The steps and tensors of an ensemble ------------------===//
#pragma once

#include "Config.h"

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

  struct Schedule {
    std::vector<unsigned> order; ///< Each step after those that it waits for.
    std::vector<bool> isReady;   ///< By tensor.
  };
  /// Sorts the steps topologically (Kahn's algorithm), starting from the inputs
  /// and the tensors that no step writes.
  Schedule schedule() const;

  std::vector<Step> steps;
  std::vector<Tensor> tensors;
  /// The tensor that each `input` and `output` of the ensemble stands for.
  SmallVector<unsigned> inputs, outputs;
};
} // namespace cfgc::dialect::triton
