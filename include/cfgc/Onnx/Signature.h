//===- Signature.h - The inputs and outputs of an ONNX model --------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"

namespace cfgc {
class FileWindow;
} // namespace cfgc

namespace cfgc::onnx {
struct Dimension {
  int64_t size = -1;  ///< -1 if it is not fixed.
  std::string symbol; ///< The name of one that is not fixed. May be empty.
};

/// An input or output, as the file declares it.
struct Value {
  /// None for a scalar, and none if the shape is not declared.
  ArrayRef<Dimension> dimensions() const {
    return shape ? ArrayRef(*shape) : ArrayRef<Dimension>();
  }

  std::string name;
  /// What it is if it is not a tensor, as in "a sequence". Otherwise empty.
  StringRef otherKind;
  /// A number of the enum `TensorProto.DataType`, or 0 if it is not declared.
  int32_t elementType = 0;
  std::optional<std::vector<Dimension>> shape;
};

/// Each list is in the order of the file, and has distinct names.
struct Signature {
  std::vector<Value> requiredInputs;
  /// The inputs for which an initializer gives a default.
  std::vector<Value> overridableInputs;
  std::vector<Value> outputs;
};

/// Reads a `ModelProto`, and passes over its nodes and weights without reading
/// them. On failure it reports one error, which is of the rule \p damaged if
/// the file is not a model.
std::optional<Signature> readSignature(FileWindow &file, const Rule &damaged,
                                       DiagnosticEngine &diags);

/// Whether \p file is in ONNX Runtime's own format, which is not protobuf.
bool isOrtFormat(FileWindow &file);

/// The name of a Value::elementType, such as "COMPLEX64".
std::string elementTypeName(int32_t elementType);
} // namespace cfgc::onnx
