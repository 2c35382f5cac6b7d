//===- TensorRules.cpp - Rules on inputs and outputs ----------------------===//
#include "Triton.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MathExtras.h"

namespace cfgc::dialect::triton {
/// Reports what \p tensor lacks. It is a warning if a backend may supply that.
static DiagnosticBuilder reportGap(const Config &config, ir::Value tensor,
                                   SourceLoc loc, const Rule &rule,
                                   StringRef gap, DiagnosticEngine &diags) {
  ir::Values list = config.root.all(*tensor.field());
  return diags
      .report(loc, rule, config.gapSeverity(list), "{} has {}",
              describe(tensor), gap)
      .advise(config.mayComplete(list) ? "the backend will have to supply it"
                                       : "");
}

/// A backend matches tensors to the model's by name, so cannot supply that.
static void checkNameAndType(const Config &config, ir::Value tensor,
                             DiagnosticEngine &diags) {
  if (isEmpty(tensor["name"]))
    diags.report(locOr(tensor["name"], tensor), rule::TensorName,
                 "{} has no 'name'", describe(tensor));
  if (ir::Value type = tensor["data_type"]; type.enumName() == "TYPE_INVALID")
    reportGap(config, tensor, locOr(type, tensor), rule::MissingDataType,
              "no 'data_type'", diags);
}

// These three return whether the shape is fit to be compared with another.

/// Even a scalar has `dims: [1]`, which `reshape` then takes away.
static bool checkHasDims(const Config &config, ir::Value tensor,
                         DiagnosticEngine &diags) {
  ir::Values dims = integers(tensor.all("dims"));
  if (!isEmpty(dims))
    return !dims.empty();
  if (!dims.isWritten()) {
    reportGap(config, tensor, tensor.loc(), rule::MissingDims, "no 'dims'",
              diags);
    return false;
  }
  // Without a batch dimension, the server refuses that `reshape`.
  StringRef scalar = config.batches() && !tensor["reshape"]
                         ? "[ 1 ] reshape { shape: [ ] }"
                         : "[ 1 ]";
  reportGap(config, tensor, dims.loc(), rule::MissingDims, "empty 'dims'",
            diags)
      .advise(formatText("a scalar is written 'dims: {}'", scalar))
      .suggestFix(Editor(diags, dims.loc()).setValue(scalar));
  return false;
}

static bool checkDimValues(ir::Value tensor, ir::Values dims,
                           DiagnosticEngine &diags) {
  bool isValid = true;
  for (ir::Value dim : integers(dims)) {
    if (dim.asInt() > 0 || dim.asInt() == variableDim)
      continue;
    diags
        .report(dim.loc(), rule::BadDim,
                "{} has a dimension of {}; it must be positive, or -1 for any "
                "size",
                describe(tensor), dim.asInt())
        .suggestFix(Editor(diags, dim.loc()).setValue("-1"));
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
  diags.report(reshape.loc(), rule::ScalarReshape,
               config.isFinal() ? Severity::Error : Severity::Warning,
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

/// The server counts elements in 63 bits, and stops at a variable dimension.
static bool checkCountable(ir::Value tensor, ir::Values dims,
                           DiagnosticEngine &diags) {
  if (countPieces(integers(dims)).front() <= INT64_MAX)
    return true;
  diags.report(dims.loc(), rule::BadDim,
               "{} has the shape {}, whose elements are too many for the "
               "server to count",
               describe(tensor), formatList(toNumbers(dims)));
  return false;
}

/// The server pairs the variable dimensions in order, so a reshape may regroup
/// only the fixed ones between two of them.
static void checkReshape(ir::Value tensor, DiagnosticEngine &diags) {
  ir::Value reshape = tensor["reshape"];
  ir::Values dims = tensor.all("dims"), shape = reshape.all("shape");
  if (!isInteger(shape.field()) || !checkCountable(tensor, dims, diags) ||
      !checkCountable(tensor, shape, diags))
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
               formatList(toNumbers(dims)), formatList(toNumbers(shape)),
               reason);
}

static void checkShape(const Config &config, ir::Value tensor,
                       DiagnosticEngine &diags) {
  bool isValid = checkHasDims(config, tensor, diags);
  isValid &= checkDimValues(tensor, tensor.all("dims"), diags);
  isValid &= checkDimValues(tensor, tensor["reshape"].all("shape"), diags);
  isValid &= checkNotScalar(config, tensor, diags);
  if (!isValid)
    return;
  if (tensor["reshape"])
    checkReshape(tensor, diags);
  else if (tensor.field() == config.inputs.field() && !config.isEnsemble() &&
           !tensor["is_shape_tensor"].asBool())
    checkCountable(tensor, tensor.all("dims"), diags);
}

/// Image and non-linear layouts arrange channels, height and width; the batch
/// dimension is not written.
static void checkHasThreeDims(const Config &config, ir::Value tensor,
                              ir::Value setting, StringRef layout,
                              const Rule &rule, DiagnosticEngine &diags) {
  ir::Values dims = integers(tensor.all("dims"));
  if (dims.empty() || dims.size() == 3)
    return;
  DiagnosticBuilder error =
      diags.report(setting.loc(), rule, "{} needs 3 dimensions, but {} has {}",
                   layout, describe(tensor), dims.size());
  if (dims.size() != 4)
    return;
  if (config.batches())
    error
        .advise("leave out the batch dimension, which 'max_batch_size' implies")
        .suggestFix(Editor(diags, dims.loc()).remove());
  else
    error
        .advise(formatText(
            "give the batch dimension as 'max_batch_size', or remove '{}'",
            setting.field()->name))
        .suggestFix(Editor(diags, setting.loc()).remove());
}

static void checkLayout(const Config &config, ir::Value tensor,
                        DiagnosticEngine &diags) {
  ir::Value format = tensor["format"];
  ir::Value isShape = tensor["is_shape_tensor"];
  ir::Value isNonLinear = tensor["is_non_linear_format_io"];
  for (ir::Value setting : {isShape, isNonLinear})
    if (setting.asBool())
      checkTensorRTOnly(config, tensor, setting, diags);

  if (StringRef name = format.enumName();
      name == "FORMAT_NHWC" || name == "FORMAT_NCHW")
    checkHasThreeDims(config, tensor, format, name, rule::ImageFormat, diags);
  if (isNonLinear.asBool())
    checkHasThreeDims(config, tensor, isNonLinear, "a non-linear format",
                      rule::NonLinearDims, diags);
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
  StringRef name = type.enumName();
  if (isEnum(type.field()) && name != "TYPE_INT32" && name != "TYPE_FP32")
    diags
        .report(locOr(type, input), rule::BatchInputType,
                "{} must be TYPE_INT32 or TYPE_FP32, not {}",
                describe(input, "target_name"), toString(type))
        .suggestFix(
            Editor(diags, type.loc())
                .setValue(name.contains("INT") ? "TYPE_INT32" : "TYPE_FP32"));
}

static void checkTargetsDiffer(ir::Value output, DiagnosticEngine &diags) {
  ir::Values targets = strings(output.all("target_name"));
  forEachRepeat(targets, &ir::Value::asString,
                [&](ir::Value target, ir::Value first) {
                  diags
                      .report(target.loc(), rule::BatchTargetTwice,
                              "this batch_output already has the target '{}'",
                              target.asString())
                      .note(first.loc(), "first listed here")
                      .fix(Editor(diags, target.loc()).remove());
                });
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
  if (llvm::any_of(names, hasPlaceholder))
    return;
  for (ir::Value batchTensor : batchTensors)
    for (ir::Value name : strings(batchTensor.all(nameField)))
      if (!names.contains(name.asString()) && !hasPlaceholder(name.asString()))
        diags
            .report(name.loc(), rule::BatchUnknownTensor,
                    config.gapSeverity(tensors), "the config lists no {} '{}'",
                    tensors.field()->name, name.asString())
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
