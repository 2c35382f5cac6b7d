//===- TensorRules.cpp - Rules on inputs and outputs ----------------------===//
#include "Triton.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MathExtras.h"

namespace cfgc::dialect::triton {
/// Ends the message about a gap that is only a warning.
static StringRef unlessCompleted(const Config &config) {
  return config.isFinal() ? "" : "; the backend will have to supply it";
}

/// A backend matches tensors to the model's by name, so cannot supply that.
static void checkNameAndType(const Config &config, ir::Value tensor,
                             DiagnosticEngine &diags) {
  if (isBlank(tensor["name"]))
    diags.report(locOr(tensor["name"], tensor), rule::TensorName,
                 "{} has no 'name'", describe(tensor));
  if (ir::Value type = tensor["data_type"]; type.enumName() == "TYPE_INVALID")
    diags.report(locOr(type, tensor), rule::MissingDataType,
                 config.gapSeverity(), "{} has no 'data_type'{}",
                 describe(tensor), unlessCompleted(config));
}

// These three return whether the shape is fit to be compared with another.

/// Even a scalar has `dims: [1]`, which `reshape` then takes away.
static bool checkHasDims(const Config &config, ir::Value tensor,
                         DiagnosticEngine &diags) {
  ir::Values dims = integers(tensor.all("dims"));
  if (isEmpty(dims))
    diags.report(dims.isWritten() ? dims.loc() : tensor.loc(),
                 rule::MissingDims, config.gapSeverity(), "{} has no 'dims'{}",
                 describe(tensor), unlessCompleted(config));
  return !dims.empty();
}

static bool checkDimValues(ir::Value tensor, ir::Values dims,
                           DiagnosticEngine &diags) {
  bool isValid = true;
  for (ir::Value dim : integers(dims)) {
    if (dim.asInt() > 0 || dim.asInt() == variableDim)
      continue;
    diags.report(dim.loc(), rule::BadDim,
                 "{} has a dimension of {}; it must be positive, or -1 for any "
                 "size",
                 describe(tensor), dim.asInt());
    isValid = false;
  }
  return isValid;
}

/// Without a batch dimension, an empty shape would leave the tensor no data.
static bool checkNotScalar(const Config &config, ir::Value tensor,
                           DiagnosticEngine &diags) {
  ir::Value reshape = tensor["reshape"];
  if (!reshape || !isEmpty(reshape.all("shape")) || config.maxBatchSize != 0)
    return true;
  diags.report(reshape.loc(), rule::ScalarReshape, config.gapSeverity(),
               "{} is reshaped to a scalar, which needs a 'max_batch_size' "
               "above 0",
               describe(tensor));
  return false;
}

/// The number of elements before, between and after the variable dimensions.
static SmallVector<uint64_t, 4> countPieces(ir::Values dims) {
  SmallVector<uint64_t, 4> counts = {1};
  for (ir::Value dim : dims) {
    if (dim.asInt() == variableDim)
      counts.push_back(1);
    else
      counts.back() = llvm::SaturatingMultiply(counts.back(), dim.bits());
  }
  return counts;
}

/// The server pairs the variable dimensions in order, so a reshape may regroup
/// only the fixed ones between two of them.
static void checkReshape(ir::Value tensor, DiagnosticEngine &diags) {
  ir::Value reshape = tensor["reshape"];
  ir::Values dims = tensor.all("dims"), shape = reshape.all("shape");
  if (!reshape || !isInteger(shape.field()))
    return;
  SmallVector<uint64_t, 4> from = countPieces(dims), to = countPieces(shape);
  if (from == to)
    return;
  StringRef reason = "the element counts differ";
  if (from.size() != to.size())
    reason = "the numbers of variable dimensions differ";
  else if (from.size() > 1)
    reason = "the element counts must agree on each side of every -1";
  diags.report(reshape.loc(), rule::ReshapeMismatch,
               "{} cannot be reshaped from {} to {}: {}", describe(tensor),
               spell(toNumbers(dims)), spell(toNumbers(shape)), reason);
}

static void checkShape(const Config &config, ir::Value tensor,
                       DiagnosticEngine &diags) {
  bool isValid = checkHasDims(config, tensor, diags);
  isValid &= checkDimValues(tensor, tensor.all("dims"), diags);
  isValid &= checkDimValues(tensor, tensor["reshape"].all("shape"), diags);
  isValid &= checkNotScalar(config, tensor, diags);
  if (isValid)
    checkReshape(tensor, diags);
}

/// Image and non-linear layouts arrange channels, height and width; the batch
/// dimension is not written.
static void checkLayout(const Config &config, ir::Value tensor,
                        DiagnosticEngine &diags) {
  ir::Value format = tensor["format"];
  ir::Value isShape = tensor["is_shape_tensor"];
  ir::Value isNonLinear = tensor["is_non_linear_format_io"];
  for (ir::Value setting : {isShape, isNonLinear})
    if (setting.asBool())
      checkTensorRTOnly(config, tensor, setting, diags);

  size_t rank = integers(tensor.all("dims")).size();
  if (rank == 0 || rank == 3)
    return;
  if (format.enumName() == "FORMAT_NHWC" || format.enumName() == "FORMAT_NCHW")
    diags.report(format.loc(), rule::ImageFormat,
                 "{} needs 3 dimensions, but {} has {}", format.enumName(),
                 describe(tensor), rank);
  if (isNonLinear.asBool())
    diags.report(isNonLinear.loc(), rule::NonLinearDims,
                 "a non-linear format needs 3 dimensions, but {} has {}",
                 describe(tensor), rank);
}

/// Every kind of batch input and output is computed from a single input.
static void checkSourceCount(ir::Value batchTensor, DiagnosticEngine &diags) {
  ir::Values sources = batchTensor.all("source_input");
  if (sources.field() && sources.size() != 1)
    diags.report(locOr(sources[1], batchTensor), rule::BatchSourceCount,
                 "{} needs exactly one 'source_input', but has {}",
                 describe(batchTensor, "target_name"), sources.size());
}

/// The server writes the element counts and shapes in one of two types.
static void checkBatchInputType(ir::Value input, DiagnosticEngine &diags) {
  ir::Value type = input["data_type"];
  if (isEnum(type.field()) && type.enumName() != "TYPE_INT32" &&
      type.enumName() != "TYPE_FP32")
    diags.report(locOr(type, input), rule::BatchInputType,
                 "{} must be TYPE_INT32 or TYPE_FP32, not {}",
                 describe(input, "target_name"), spell(type));
}

static void checkTargetsDiffer(ir::Value output, DiagnosticEngine &diags) {
  RepeatFinder targets;
  for (ir::Value target : strings(output.all("target_name")))
    if (std::optional<SourceLoc> first = targets.findEarlier(target))
      diags
          .report(target.loc(), rule::BatchTargetTwice,
                  "this batch_output already has the target '{}'",
                  target.asString())
          .note(*first, "first listed here");
}

/// Reports each \p nameField of \p batchTensors that names none of \p tensors.
static void checkNamesExist(const Config &config, ir::Values batchTensors,
                            StringRef nameField, ir::Values tensors,
                            DiagnosticEngine &diags) {
  if (batchTensors.empty() || !isText(tensors.front()["name"].field()))
    return;
  llvm::SmallSetVector<StringRef, 8> names;
  for (ir::Value tensor : tensors)
    names.insert(tensor["name"].asString());
  for (ir::Value batchTensor : batchTensors)
    for (ir::Value name : strings(batchTensor.all(nameField)))
      if (!names.contains(name.asString()))
        diags
            .report(name.loc(), rule::BatchUnknownTensor, config.gapSeverity(),
                    "the config lists no {} '{}'", tensors.field()->name,
                    name.asString())
            .suggest(name.asString(), names);
}

static void checkBatchTensors(const Config &config, DiagnosticEngine &diags) {
  ir::Values inputs = config.all("batch_input");
  for (ir::Value input : inputs) {
    checkSourceCount(input, diags);
    checkBatchInputType(input, diags);
  }
  ir::Values outputs = config.all("batch_output");
  for (ir::Value output : outputs) {
    checkSourceCount(output, diags);
    checkTargetsDiffer(output, diags);
  }
  checkNamesExist(config, inputs, "source_input", config.inputs, diags);
  checkNamesExist(config, outputs, "source_input", config.inputs, diags);
  checkNamesExist(config, outputs, "target_name", config.outputs, diags);
}

void checkTensors(const Config &config, DiagnosticEngine &diags) {
  for (ir::Values tensors : {config.inputs, config.outputs})
    for (ir::Value tensor : tensors) {
      checkNameAndType(config, tensor, diags);
      checkShape(config, tensor, diags);
      checkLayout(config, tensor, diags);
    }
  checkBatchTensors(config, diags);
}
} // namespace cfgc::dialect::triton
