//===- OnnxShapeRules.cpp - A config's shapes against its model -----------===//
#include "Onnx.h"

namespace cfgc::dialect::triton {
namespace {
/// What the backend's `CompareDimsSupported` and its callers make of a tensor.
enum class Fit : uint8_t {
  Exact,
  IfInferred, ///< Only if ONNX Runtime infers another shape for the output.
  NoBatchDim,
  NotScalar,
  NotFlat,
  Mismatch
};
} // namespace

static bool isAllOnes(ArrayRef<int64_t> dims) {
  return llvm::all_of(dims, [](int64_t dim) { return dim == 1; });
}

/// Inference may fix a variable size, make a wrong size variable, and turn a
/// shape of the wrong rank into a scalar's.
static Fit compareOutputDims(ArrayRef<int64_t> written,
                             ArrayRef<int64_t> declared) {
  if (written == declared)
    return Fit::Exact;
  if (written.size() != declared.size())
    return isAllOnes(written) ? Fit::IfInferred : Fit::Mismatch;
  for (auto [own, other] : llvm::zip_equal(written, declared))
    if (own != other && own != variableDim && other != variableDim)
      return Fit::Mismatch;
  return Fit::IfInferred;
}

/// If one fixed size of an output is wrong, inference makes each size variable
/// that differs from the inferred one, even that of the batch.
static bool mayGainBatchDim(ArrayRef<int64_t> written,
                            ArrayRef<int64_t> declared) {
  return written.size() == declared.size() && !fitsShape(written, declared) &&
         compareOutputDims(written, declared) == Fit::IfInferred;
}

static Fit compareDims(ir::Value tensor, ArrayRef<int64_t> declared,
                       bool isOutput, bool batches) {
  Numbers written = toNumbers(modelDimsOf(tensor));
  if (tensor["allow_ragged_batch"].asBool())
    return declared.equals({variableDim}) ? Fit::Exact : Fit::NotFlat;
  if (declared.empty())
    return isAllOnes(written) ? Fit::Exact : Fit::NotScalar;
  if (batches && declared.consume_front() != variableDim)
    return isOutput && mayGainBatchDim(written, declared) ? Fit::IfInferred
                                                          : Fit::NoBatchDim;
  if (isOutput)
    return compareOutputDims(written, declared);
  return fitsShape(written, declared) ? Fit::Exact : Fit::Mismatch;
}

OnnxShapeChecker::OnnxShapeChecker(const Completion &completion,
                                   const OnnxModel &model,
                                   DiagnosticEngine &diags)
    : completion(completion), config(completion.config), model(model),
      diags(diags) {
  if (completion.wasNeeded && config.batches())
    if (const onnx::Value *value = findUnbatchable(model.signature))
      reportBatch(*value, Severity::Error);
}

void OnnxShapeChecker::reportBatch(const onnx::Value &value,
                                   Severity severity) {
  if (!std::exchange(hasReportedBatch, true))
    diags
        .report(config["max_batch_size"].loc(), rule::OnnxBatch, severity,
                "'max_batch_size' is {}, but '{}' of {} has the shape {}, "
                "which does not start with a variable batch dimension",
                config["max_batch_size"].asInt(), value.name, model.name,
                formatList(shapeOf(value)))
        .advise("export the model with one, or set 'max_batch_size' to 0");
}

/// Adds the likely cause of a mismatch, and the fix for it.
void OnnxShapeChecker::explain(DiagnosticBuilder finding, ir::Value tensor,
                               ArrayRef<int64_t> declared, bool isOutput) {
  Numbers dims = toNumbers(modelDimsOf(tensor));
  ArrayRef<int64_t> written = dims;
  ArrayRef<int64_t> wanted = declared.drop_front(config.batches());
  // A `reshape` and its `dims` would have to change together.
  bool isReshaped = bool(tensor["reshape"]);
  auto suggest = [&](ArrayRef<int64_t> shape) {
    if (!isReshaped)
      suggestDims(finding, tensor.all("dims"), shape, diags);
  };

  if (written.size() == wanted.size()) {
    suggest(isOutput ? Numbers(wanted) : withFixedSizesOf(wanted, written));
  } else if (wanted.empty() && written.equals({1}) && !isReshaped) {
    suggestScalarReshape(finding, tensor, diags);
  } else if (!written.empty() && fitsShape(written.drop_front(), wanted)) {
    finding.advise(config.batches() ? "leave out the batch dimension, which "
                                      "'max_batch_size' implies"
                                    : "the model has no batch dimension there");
    suggest(wanted);
  } else if (!wanted.empty() && fitsShape(written, wanted.drop_front())) {
    finding.advise(config.batches()
                       ? "'max_batch_size' implies only one batch dimension"
                       : "while 'max_batch_size' is 0, the config must list "
                         "the batch dimension too");
    suggest(wanted);
  }
}

void OnnxShapeChecker::checkTensor(ir::Value tensor, const onnx::Value &value,
                                   bool isOutput) {
  Numbers declared = shapeOf(value);
  Fit fit = compareDims(tensor, declared, isOutput, config.batches());
  if (fit == Fit::Exact || !modelDimsOf(tensor).field())
    return;
  bool fitsUnbatched =
      completion.isBatchingAssumed &&
      compareDims(tensor, declared, isOutput, false) <= Fit::IfInferred;
  Severity severity = fitsUnbatched || fit == Fit::IfInferred
                          ? Severity::Warning
                          : Severity::Error;
  if (fit == Fit::NoBatchDim)
    return reportBatch(value, severity);

  Numbers shape = toNumbers(modelDimsOf(tensor));
  SourceLoc loc = tensor["reshape"] ? tensor["reshape"].loc()
                                    : locOr(tensor["dims"], tensor);
  if (fit == Fit::NotFlat) {
    diags.report(tensor["allow_ragged_batch"].loc(), rule::OnnxShape,
                 "{} is ragged, so {} must take it as [-1], not {}",
                 describe(tensor), model.name, formatList(declared));
    return;
  }
  if (fit == Fit::NotScalar) {
    diags.report(loc, rule::OnnxShape,
                 "{} is a scalar in {}, so its shape may have only 1s, not {}",
                 describe(tensor), model.name, formatList(shape));
    return;
  }

  if (config.batches())
    shape.insert(shape.begin(), variableDim);
  DiagnosticBuilder finding = diags.report(
      loc, fit == Fit::IfInferred ? rule::OnnxOutputShape : rule::OnnxShape,
      severity, "{} has the shape {}{}, but {} has {}", describe(tensor),
      formatList(shape), config.batches() ? " with its batch dimension" : "",
      model.name, formatList(declared));
  if (fit == Fit::IfInferred)
    finding.advise("the server refuses that unless ONNX Runtime infers the "
                   "config's shape");
  if (fitsUnbatched)
    finding.advise(assumedBatchingAdvice);
  else
    explain(finding, tensor, declared, isOutput);
}

/// The backend does not look at the size of a control's batch dimension.
void OnnxShapeChecker::checkControl(ir::Value input, const onnx::Value &value) {
  Numbers declared = shapeOf(value);
  if (declared.size() == 1U + config.batches() && declared.back() == 1)
    return;
  diags.report(input["name"].loc(), rule::OnnxShape,
               "{} has the shape {} in {}, but a control must have {}",
               describe(input), formatList(declared), model.name,
               config.batches() ? "[-1, 1]" : "[1]");
}
} // namespace cfgc::dialect::triton
