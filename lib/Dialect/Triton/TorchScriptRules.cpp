//===- TorchScriptRules.cpp - What the PyTorch backend demands ------------===//
#include "Triton.h"

#include "llvm/ADT/StringExtras.h"

namespace cfgc::dialect::triton {
/// TorchScript does not declare its tensors, so the backend cannot fill them
/// in.
static void checkListsTensors(const Config &config, DiagnosticEngine &diags) {
  SmallVector<StringRef, 2> missing;
  for (ir::Values tensors : {config.inputs, config.outputs})
    if (isEmpty(tensors))
      missing.push_back(tensors.field()->name);
  if (!missing.empty())
    diags.report(config.backendLoc(), rule::PyTorchTensors,
                 "backend 'pytorch' needs at least one {} in the config",
                 joinQuoted(missing, "and one"));
}

/// The backend hands strings over as a list, and all else as a tensor.
static void checkTorchType(ir::Value type, Description owner, bool allowsString,
                           DiagnosticEngine &diags) {
  StringRef name = type.enumName();
  if (llvm::is_contained<StringRef>(
          {"TYPE_UINT16", "TYPE_UINT32", "TYPE_UINT64", "TYPE_BF16"}, name) ||
      (name == "TYPE_STRING" && !allowsString))
    diags.report(type.loc(), rule::PyTorchType,
                 "{} is {}, which backend 'pytorch' does not support", owner,
                 name);
}

static void checkTorchTensor(const Config &config, ir::Value tensor,
                             Description owner, DiagnosticEngine &diags) {
  ir::Value type = tensor["data_type"];
  checkTorchType(type, owner, /*allowsString=*/true, diags);
  if (type.enumName() != "TYPE_STRING")
    return;
  Numbers shape = toNumbers(modelDimsOf(tensor));
  if (shape.size() + config.batches() <= 1)
    return;
  DiagnosticBuilder error = diags.report(
      type.loc(), rule::PyTorchString,
      "backend 'pytorch' passes strings as a flat list, but {} has the shape "
      "{}{}",
      owner, formatList(shape),
      config.batches() ? " after the batch dimension" : "");
  if (ir::Value reshape = tensor["reshape"];
      shape == Numbers{1} && reshape.field() && !reshape)
    suggestScalarReshape(error, tensor, diags);
}

/// The index tells which argument or result of `forward` a tensor is.
static void checkHasIndex(ir::Value owner, StringRef nameField,
                          StringRef condition, DiagnosticEngine &diags) {
  ir::Value name = owner[nameField];
  StringRef text = name.asString();
  if (!text.empty() && !hasPlaceholder(text) &&
      (!text.contains("__") ||
       !llvm::all_of(text.split("__").second, llvm::isDigit)))
    diags.report(name.loc(), rule::PyTorchName,
                 "backend 'pytorch' needs a name of the form NAME__INDEX for "
                 "{}{}",
                 describe(owner, nameField), condition);
}

void checkTorchScript(const Config &config, DiagnosticEngine &diags) {
  checkListsTensors(config, diags);
  for (ir::Values tensors : {config.inputs, config.outputs})
    for (ir::Value tensor : tensors)
      checkTorchTensor(config, tensor, describe(tensor), diags);
  for (const Control &control : config.controls()) {
    checkHasIndex(control.input, "name", "", diags);
    if (control.isCorrelationId())
      checkTorchType(control.message["data_type"], describe(control.input),
                     /*allowsString=*/false, diags);
  }
  for (ir::Value state : config.states()) {
    checkTorchTensor(config, state, describe(state, "input_name"), diags);
    checkHasIndex(state, "output_name", "", diags);
  }
  // Inputs need no index, as the model may take them as a dictionary.
  if (!config.states().empty())
    for (ir::Value output : config.outputs)
      checkHasIndex(output, "name", ", since the model has a state", diags);
}
} // namespace cfgc::dialect::triton
