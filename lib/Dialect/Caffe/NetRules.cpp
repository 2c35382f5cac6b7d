//===- NetRules.cpp - The rules for a net as a whole ----------------------===//
#include "Caffe.h"

#include "cfgc/Basic/RepeatFilter.h"
#include "cfgc/IR/Builder.h"

#include "llvm/ADT/BitVector.h"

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

/// \p net with little more than the layers that bear on
/// `caffe-duplicate-layer`: those whose name may repeat, and those that decide
/// which states are checked.
static ir::Message keepSuspects(ir::Message net, const sema::Context &context) {
  ir::Values layers = net.all("layer");
  const schema::MessageType *type =
      layers.empty() ? nullptr : layers.field()->message;
  const schema::Field *name = type ? type->find("name") : nullptr;
  const schema::Field *bottom = type ? type->find("bottom") : nullptr;
  if (!name || !bottom)
    return net;
  const schema::Field *include = type->find("include"),
                      *exclude = type->find("exclude");

  RepeatFilter names(layers.size());
  llvm::BitVector isKept;
  for (ir::Value layer : layers) {
    ir::prefetchLaterMessage(layers.slots().drop_front(isKept.size()));
    ir::Message message = layer.asMessage();
    auto has = [&](const schema::Field *field) {
      return field && !message.all(*field).empty();
    };
    isKept.push_back(isKept.empty() || !has(bottom) || has(include) ||
                     has(exclude));
    names.add(message[*name].asString());
  }
  names.finish();

  ir::Builder builder(context.arena, context.diags);
  builder.open(net.type(), net.loc());
  for (ir::Values values : net.fields())
    if (values.field() != layers.field())
      builder.addAll(values);
  for (size_t index = 0; index != isKept.size(); ++index)
    if (isKept[index] || names.mayRepeat(index))
      builder.add(layers[index]);
  return builder.close();
}

void caffe::checkNet(ir::Message message, const Unit &unit,
                     std::optional<Phase> phase) {
  DiagnosticEngine &diags = unit.context.diags;
  bool isLinting = unit.context.isLinting;
  if (!isLinting && !diags.isEnabled(rule::CaffeDuplicateLayer))
    return;
  std::unique_ptr<Net> net =
      isLinting
          ? Net::build(message, &diags, phase)
          : Net::build(keepSuspects(message, unit.context), nullptr, phase);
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
  checkGraph(*net, diags, [&](const Node &node, const Layer &layer) {
    checkLayer(*net, node, layer, unit);
  });
}
