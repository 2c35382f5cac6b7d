//===- NetRules.cpp - The rules for a net as a whole ----------------------===//
#include "Caffe.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

/// The oldest form nests a `layer` in each, and has other fields throughout.
static bool isV0(ir::Values legacy) {
  return llvm::any_of(legacy,
                      [](ir::Value each) { return bool(each["layer"]); });
}

/// Caffe upgrades a net that it reads from a file, but not one in a solver.
static void checkLegacyLayers(ir::Values legacy, const Unit &unit) {
  if (legacy.empty())
    return;
  unit.context.diags
      .report(legacy.loc(), rule::CaffeLegacyLayers, "'layers' is deprecated{}",
              isSolver(unit)
                  ? ", and Caffe does not upgrade a net inside a solver; "
                    "write 'layer'"
                  : "; Caffe's upgrade_net_proto_text rewrites it as "
                    "'layer'")
      .advise(
          isV0(legacy)
              ? "until then this net, which is in the V0 form, is not checked"
              : "");
}

static void checkInputs(const Net &net, DiagnosticEngine &diags) {
  ir::Values shapes = net.message.all("input_shape");
  ir::Values dims = net.message.all("input_dim");
  size_t inputs = net.inputs.size();
  if (!shapes.empty() && shapes.size() < inputs) {
    Port input = net.inputs[shapes.size()];
    diags.report(input.loc, rule::CaffeInputShape,
                 "input '{}' has no 'input_shape': there are {} but only {}",
                 net.blobs[input.blob].name, countOrNo(inputs, "input"),
                 countOrNo(shapes.size(), "shape"));
  }
  if (shapes.empty() && inputs && dims.size() != 4 * inputs) {
    bool hasExtra = dims.size() > 4 * inputs;
    diags.report(hasExtra ? dims[4 * inputs].loc() : dims.loc(),
                 rule::CaffeInputDim,
                 "the net has {} 'input_dim' for {}; Caffe takes 4 for each "
                 "and {}",
                 dims.size(), countOrNo(inputs, "input"),
                 hasExtra ? "ignores the rest" : "reads past the end");
  }
}

void caffe::checkNet(ir::Message message, const Unit &unit,
                     std::optional<Phase> phase) {
  DiagnosticEngine &diags = unit.context.diags;
  bool isLinting = unit.context.isLinting;
  if (!isLinting && !diags.isEnabled(rule::CaffeDuplicateLayer))
    return;
  std::unique_ptr<Net> net =
      Net::build(message, isLinting ? &diags : nullptr, phase);
  if (!net)
    return;

  ir::Values legacy = message.all("layers");
  if (isLinting)
    checkLegacyLayers(legacy, unit);
  if (isV0(legacy))
    return;

  checkLayerNames(*net, diags);
  if (!isLinting)
    return;
  checkInputs(*net, diags);
  checkLayers(*net, unit);
}
