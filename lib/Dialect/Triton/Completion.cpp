//===- Completion.cpp - What the backend takes from an ONNX model ---------===//
#include "Onnx.h"
#include "Patch.h"

#include "cfgc/Basic/Unicode.h"

namespace cfgc::dialect::triton {
/// The server's `default-max-batch-size`, unless it is started with another.
static constexpr int64_t defaultMaxBatchSize = 4;

StringRef dataTypeOf(const onnx::Value &value) {
  static constexpr StringRef byElementType[] = {
      "",           "TYPE_FP32",  "TYPE_UINT8",  "TYPE_INT8",   "TYPE_UINT16",
      "TYPE_INT16", "TYPE_INT32", "TYPE_INT64",  "TYPE_STRING", "TYPE_BOOL",
      "TYPE_FP16",  "TYPE_FP64",  "TYPE_UINT32", "TYPE_UINT64", "",
      "",           "TYPE_BF16"};
  return uint32_t(value.elementType) < std::size(byElementType)
             ? byElementType[value.elementType]
             : "";
}

Numbers shapeOf(const onnx::Value &value) {
  Numbers shape;
  for (const onnx::Dimension &dimension : value.dimensions())
    shape.push_back(dimension.size);
  return shape;
}

bool hasUsableShape(const onnx::Value &output) {
  return output.shape && !llvm::is_contained(shapeOf(output), 0);
}

const onnx::Value *findUnbatchable(const onnx::Signature &signature) {
  auto canBatch = [](const onnx::Value &value) {
    Numbers shape = shapeOf(value);
    return !shape.empty() && shape[0] == variableDim;
  };
  for (const onnx::Value &input : signature.requiredInputs)
    if (!canBatch(input))
      return &input;
  // ONNX Runtime infers the shape of an output that has none.
  for (const onnx::Value &output : signature.outputs)
    if (hasUsableShape(output) && !canBatch(output))
      return &output;
  return nullptr;
}

/// Why Triton cannot serve \p value, or an empty string. The backend needs all
/// to be tensors, and the server checks those that \p isAdded to the config.
static std::string findObstacle(const onnx::Value &value, bool isInput,
                                bool isAdded) {
  if (!value.otherKind.empty())
    return formatText("is {}, but the backend takes only tensors",
                      value.otherKind);
  if (!isAdded)
    return "";
  if (value.name.empty() || !isUtf8(value.name))
    return "has a name that no config can hold";
  if (dataTypeOf(value).empty() && (isInput || value.elementType))
    return formatText("has the element type {}, which Triton lacks",
                      onnx::elementTypeName(value.elementType));
  if (isInput && llvm::is_contained(shapeOf(value), 0))
    return "has a dimension of 0, which Triton refuses";
  return "";
}

static bool checkServable(const Config &config, const OnnxModel &model,
                          DiagnosticEngine &diags) {
  auto check = [&](ArrayRef<onnx::Value> values, bool isInput) {
    bool isAdded = config.mayComplete(isInput ? config.inputs : config.outputs);
    for (const onnx::Value &value : values)
      if (std::string obstacle = findObstacle(value, isInput, isAdded);
          !obstacle.empty()) {
        diags.report(model.location, rule::OnnxUnsupported, "{} '{}' of {} {}",
                     isInput ? "input" : "output", value.name, model.name,
                     obstacle);
        return false;
      }
    return true;
  };
  return check(model.signature.requiredInputs, /*isInput=*/true) &&
         check(model.signature.outputs, /*isInput=*/false);
}

static void checkOutputSizes(const OnnxModel &model, DiagnosticEngine &diags) {
  for (const onnx::Value &output : model.signature.outputs)
    if (output.shape && !hasUsableShape(output))
      diags.report(model.location, rule::OnnxUnsupported, Severity::Warning,
                   "output '{}' of {} has a dimension of 0, which Triton "
                   "refuses unless ONNX Runtime infers another shape",
                   output.name, model.name);
}

/// What the file leaves out of an output stays unknown.
static void fillTensor(Patch &tensor, const onnx::Value &value, bool isInput,
                       bool batches) {
  tensor.fillText("name", value.name);
  tensor.setEnum("data_type", dataTypeOf(value));
  if (!isInput && !hasUsableShape(value))
    return;
  Numbers shape = shapeOf(value);
  ArrayRef<int64_t> dims =
      ArrayRef(shape).drop_front(batches && !shape.empty());
  if (!dims.empty())
    return tensor.setNumbers("dims", dims);
  tensor.setNumbers("dims", {1});
  if (batches)
    tensor.edit("reshape", [](Patch &) {});
}

std::optional<Completion> completeConfig(const Config &config,
                                         const OnnxModel &model, Arena &arena,
                                         DiagnosticEngine &diags) {
  if (!checkServable(config, model, diags))
    return std::nullopt;
  if (config.isFinal())
    return Completion{config};
  if (config.mayComplete(config.outputs))
    checkOutputSizes(model, diags);

  ir::Builder builder(arena, diags);
  Patch patch(builder, config.root, config.root.loc());
  patch.fillText("backend", config.backend);
  bool canBatch = !findUnbatchable(model.signature);
  bool assumesBatching = canBatch && !config.batches();
  if (assumesBatching)
    patch.setNumber("max_batch_size", defaultMaxBatchSize);
  if (canBatch && config.maxBatchSize != 1 && !config["sequence_batching"])
    patch.edit("dynamic_batching", [](Patch &) {});

  auto fill = [&](StringRef list, ArrayRef<onnx::Value> values) {
    if (config.mayComplete(config.all(list)))
      patch.fillList(list, values, [&](Patch &tensor, const auto &value) {
        fillTensor(tensor, value, list == "input",
                   assumesBatching || config.batches());
      });
  };
  fill("input", model.signature.requiredInputs);
  fill("output", model.signature.outputs);
  return Completion{Config(patch.close()), /*wasNeeded=*/true, assumesBatching};
}
} // namespace cfgc::dialect::triton
