//===- Config.h - A model config as the server sees it --------------------===//
#pragma once

#include "cfgc/Basic/Repeats.h"
#include "cfgc/Basic/Rules.h"
#include "cfgc/Dialect/Support/Fields.h"
#include "cfgc/Dialect/TritonRepository.h"

namespace cfgc::dialect::triton {
/// A dimension whose size varies between requests.
inline constexpr int64_t variableDim = -1;

/// A model format that the server recognises by its platform or its file.
struct ModelFormat {
  StringRef backend;
  StringRef platform; ///< Empty for a backend that has none.
  StringRef file;
};

/// In the order in which the server tries them.
ArrayRef<ModelFormat> modelFormats();

/// One signal of `sequence_batching`, and the tensor that carries it.
struct Control {
  bool isCorrelationId() const { return kind == "CONTROL_SEQUENCE_CORRID"; }

  StringRef kind;
  ir::Value input;   ///< The `control_input`.
  ir::Value message; ///< Its `control`.
};

/// A root message, with what the server derives from it before any check.
struct Config {
  explicit Config(ir::Message root);

  ir::Value operator[](StringRef name) const { return root[name]; }
  ir::Values all(StringRef name) const { return root.all(name); }

  /// Whether the server has to pick the backend by the model's directory.
  bool isOpen() const {
    return backend.empty() && platform.empty() && file.empty();
  }
  bool isEnsemble() const { return platform == "ensemble"; }
  /// The field that chooses the backend. It is invalid for an open config.
  SourceLoc backendLoc() const;
  /// Whether `runtime` puts other code in the place of the backend's own.
  bool hasRuntime() const { return !root["runtime"].asString().empty(); }
  /// Whether no backend will complete the config from the model file.
  bool isFinal() const;
  /// Whether a backend may add to \p tensors, the inputs or the outputs.
  bool mayComplete(ir::Values tensors) const;
  /// The severity of a gap in \p tensors.
  Severity gapSeverity(ir::Values tensors) const {
    return mayComplete(tensors) ? Severity::Warning : Severity::Error;
  }

  bool batches() const { return maxBatchSize > 0; }
  /// As written, or as the backend makes it. An ensemble's steps play no part.
  bool isDecoupled() const;
  /// The `count` of an instance group, or else the server's default. It is 0
  /// where that depends on the machine or on the model's directory.
  int64_t instanceCount(ir::Message group) const;
  ir::Values steps() const { return root["ensemble_scheduling"].all("step"); }
  ir::Values states() const { return root["sequence_batching"].all("state"); }

  /// The two messages that can have a `preferred_batch_size`.
  std::array<ir::Value, 2> batchers() const {
    return {root["dynamic_batching"], root["sequence_batching"]["oldest"]};
  }

  /// Those that the server adds to each request of a sequence.
  SmallVector<Control> controls() const;

  /// The warmup samples that the server really builds.
  SmallVector<ir::Value> warmupSamples() const;
  /// The map entries of their inputs.
  SmallVector<ir::Value> warmupInputs() const;

  ir::Message root;
  ir::Values inputs, outputs;
  /// Each as written, or as the other two imply.
  StringRef backend, platform, file;
  /// Unknown if the schema lacks it.
  std::optional<int64_t> maxBatchSize;
};

/// The shape of \p tensor in the model, apart from a batch dimension.
inline ir::Values modelDimsOf(ir::Value tensor) {
  ir::Value reshape = tensor["reshape"];
  return integers(reshape ? reshape.all("shape") : tensor.all("dims"));
}

/// Whether \p given has the rank of \p declared, and each of its fixed sizes.
bool fitsShape(ArrayRef<int64_t> given, ArrayRef<int64_t> declared);

/// \p given with the fixed sizes of \p declared, which has the same rank.
Numbers withFixedSizesOf(ArrayRef<int64_t> declared, ArrayRef<int64_t> given);

/// `name`, or else the directory of a \p path that ends in `config.pbtxt`.
std::string modelName(const Unit &unit);
} // namespace cfgc::dialect::triton
