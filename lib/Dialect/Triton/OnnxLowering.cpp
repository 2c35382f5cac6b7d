//===- OnnxLowering.cpp - A starting config for an ONNX model -------------===//
#include "Onnx.h"
#include "Patch.h"
#include "Repository.h"

#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

namespace cfgc::dialect::triton {
static std::optional<onnx::Signature> readOnnxInput(const SourceBuffer &buffer,
                                                    DiagnosticEngine &diags) {
  std::optional<FileWindow> file =
      FileWindow::open(buffer.unreadPath, diags, buffer.name());
  if (!file)
    return std::nullopt;
  StringRef other = onnx::isOrtFormat(*file) ? "in ONNX Runtime's own format"
                                             : describeStandIn(*file, ".onnx");
  if (other.empty())
    return onnx::readSignature(*file, rule::OnnxFile, diags);
  diags.report(PresumedLoc{file->name()}, rule::OnnxFile,
               "the file is not an ONNX model: it is {}", other);
  return std::nullopt;
}

/// A config must state each output exactly as ONNX Runtime infers it. Returns
/// whether the file declares a type and a shape for all.
static bool checkOutputsDeclared(const OnnxModel &model,
                                 DiagnosticEngine &diags) {
  for (const onnx::Value &output : model.signature.outputs)
    if (!output.elementType || !hasUsableShape(output)) {
      diags.report(model.location, rule::OnnxUndeclared,
                   "output '{}' has no {}, so the config leaves all "
                   "tensors to the server",
                   output.name,
                   !output.elementType ? "declared type"
                   : output.shape      ? "usable shape"
                                       : "declared shape");
      return false;
    }

  // A size that comes from the request cannot be inferred.
  llvm::DenseSet<StringRef> symbols;
  for (const onnx::Value &input : model.signature.requiredInputs)
    for (const onnx::Dimension &dimension : input.dimensions())
      symbols.insert(dimension.symbol);
  symbols.erase("");
  for (const onnx::Value &output : model.signature.outputs)
    for (auto [axis, dimension] : llvm::enumerate(output.dimensions()))
      if (dimension.size == variableDim &&
          !symbols.contains(dimension.symbol)) {
        diags.report(model.location, rule::OnnxUndeclared,
                     "axis {} of output '{}' is variable, but is not named "
                     "like an axis of an input; if ONNX Runtime infers a size "
                     "for it, the config must have that size",
                     axis, output.name);
        break;
      }
  return true;
}

ir::Message lowerOnnxModel(SourceBuffer &buffer,
                           const schema::MessageType &type,
                           const sema::Context &context) {
  DiagnosticEngine &diags = context.diags;
  std::optional<onnx::Signature> signature = readOnnxInput(buffer, diags);
  if (!signature)
    return ir::Message();
  OnnxModel model{*signature, "the model", {buffer.name().str()}};

  ir::Builder builder(context.arena, diags);
  Patch patch(builder, ir::Message(&type), buffer.start());
  patch.fillText("backend", "onnxruntime");
  StringRef file = llvm::sys::path::filename(buffer.name());
  if (!isUtf8(file)) {
    diags.report(model.location, rule::OnnxUnsupported,
                 "the file has a name that no config can hold");
    return ir::Message();
  }
  if (buffer.name() != standardInputName && file != "model.onnx")
    patch.fillText("default_model_filename", file);
  Config bare(patch.close());

  std::optional<Completion> completion =
      completeConfig(bare, model, context.arena, diags);
  if (!completion)
    return ir::Message();
  return checkOutputsDeclared(model, diags) ? completion->config.root
                                            : bare.root;
}
} // namespace cfgc::dialect::triton
