//===- Onnx.h - A config beside the signature of its ONNX model -----------===//
#pragma once

#include "Triton.h"

#include "cfgc/Onnx/Signature.h"

namespace cfgc::dialect::triton {
/// A model's signature, with what diagnostics need to speak of it.
struct OnnxModel {
  const onnx::Signature &signature;
  std::string name;     ///< "'1/model.onnx'" or "the model".
  PresumedLoc location; ///< For a finding that belongs to no field.
};

/// "TYPE_FP32" and so on. It is empty if Triton has no such type.
StringRef dataTypeOf(const onnx::Value &value);

/// A missing shape reads as a scalar's, as it does to the backend.
Numbers shapeOf(const onnx::Value &value);

/// Whether the file gives \p output a shape to go by. Some exporters write 0
/// for a size that they do not know, which inference may then replace.
bool hasUsableShape(const onnx::Value &output);

/// The first tensor without a batch dimension, or null if the model can batch.
const onnx::Value *findUnbatchable(const onnx::Signature &signature);

/// A config as the ONNX Runtime backend makes it.
struct Completion {
  Config config;
  /// Whether the config lacked inputs or outputs. If not, it is unchanged.
  bool wasNeeded = false;
  /// Whether the backend has turned batching on. It will not if ONNX Runtime
  /// infers a fixed size where the file declares none.
  bool isBatchingAssumed = false;
};

inline constexpr llvm::StringLiteral assumedBatchingAdvice =
    "the backend raises a 'max_batch_size' of 0 for a model that can batch, "
    "unless the config lists both inputs and outputs";

/// Completes \p config, whose backend is ONNX Runtime, in \p arena. Reports a
/// model that Triton cannot serve that way, and then returns nullopt.
std::optional<Completion> completeConfig(const Config &config,
                                         const OnnxModel &model, Arena &arena,
                                         DiagnosticEngine &diags);

/// Runs the rules on names, types, shapes and the number of inputs.
void checkAgainstModel(const Completion &completion, const OnnxModel &model,
                       DiagnosticEngine &diags);

/// Compares the shapes of a config's tensors with those of the model.
class OnnxShapeChecker {
public:
  /// Reports a config that cannot be completed, because it batches.
  OnnxShapeChecker(const Completion &completion, const OnnxModel &model,
                   DiagnosticEngine &diags);

  void checkTensor(ir::Value tensor, const onnx::Value &value, bool isOutput);
  void checkControl(ir::Value input, const onnx::Value &value);

private:
  void reportBatch(const onnx::Value &value, Severity severity);
  void explain(DiagnosticBuilder finding, ir::Value tensor,
               ArrayRef<int64_t> declared, bool isOutput);

  const Completion &completion;
  const Config &config;
  const OnnxModel &model;
  DiagnosticEngine &diags;
  bool hasReportedBatch = false;
};

/// What checkWarmup could not tell from the \p written config.
void checkCompletedWarmup(const Config &written, const Completion &completion,
                          DiagnosticEngine &diags);
} // namespace cfgc::dialect::triton
