//===- NeuronShapes.cpp - The shapes of elementwise and dense layers ------===//
#include "ShapeQuery.h"

namespace cfgc::dialect::caffe {
static void keepShape(ShapeQuery &query) { query.keepsShape = true; }

static void inferLrn(ShapeQuery &query) {
  if (query.requireRank(4, 4))
    keepShape(query);
}

static void inferSoftmax(ShapeQuery &query) {
  if (query.findAxis(query.setting("softmax_param", "axis"), 1))
    keepShape(query);
}

/// It stores a mean and a variance for each channel, and one scale factor.
static void inferBatchNorm(ShapeQuery &query) {
  if (!query.requireRank(2))
    return;
  keepShape(query);
  if (Dim channels = query.bottoms[0][1]; channels != unknownDim)
    query.parameters = 2 * channels + 1;
}

static void inferPRelu(ShapeQuery &query) {
  if (!query.requireRank(2, 4))
    return;
  keepShape(query);
  bool isShared = query.setting("prelu_param", "channel_shared").asBool();
  query.parameters = ifKnown(isShared ? 1 : query.bottoms[0][1]);
}

static void inferMvn(ShapeQuery &query) {
  if (query.requireRank(0, 4))
    query.tops.emplace_back(query.bottoms[0]).resize(4, 1);
}

static void inferEltwise(ShapeQuery &query) { query.unifyBottoms(); }

/// The number of elements of the operand that a Scale or Bias learns.
static std::optional<Dim> countLearnedOperand(ShapeQuery &query) {
  std::optional<size_t> axis = query.findAxis(query.settings.axis, 1);
  if (!axis)
    return std::nullopt;
  Shape rest = query.bottoms[0].drop_front(*axis);
  int64_t axes = integerOr(query.settings.message["num_axes"], 1);
  if (axes >= -1 && axes <= int64_t(rest.size()))
    return countElements(axes == -1 ? rest : rest.take_front(axes));
  query.refuse("it does not have the {} axes of 'num_axes' from axis {} on",
               axes, *axis);
  return std::nullopt;
}

/// The same for the second bottom, which Caffe does not broadcast.
static std::optional<Dim> countGivenOperand(ShapeQuery &query) {
  Shape operand = query.bottoms[1];
  if (operand.empty() && !query.settings.biasTerm.asBool())
    return 1;
  std::optional<size_t> axis = query.findAxis(query.settings.axis, 1);
  if (!axis)
    return std::nullopt;
  Shape covered = query.bottoms[0].drop_front(*axis).take_front(operand.size());
  if (std::ranges::equal(covered, operand, std::not_fn(differ)))
    return countElements(operand);
  query.refuseBeside(1, 0, "it must match the other from axis {} on", *axis);
  return std::nullopt;
}

static void inferScaleOrBias(ShapeQuery &query) {
  bool learnsOperand = query.bottoms.size() == 1;
  std::optional<Dim> count =
      learnsOperand ? countLearnedOperand(query) : countGivenOperand(query);
  if (!count)
    return;
  keepShape(query);
  int blobs = learnsOperand + query.settings.biasTerm.asBool();
  query.parameters = blobs ? ifKnown(blobs * *count) : 0;
}

static void inferInnerProduct(ShapeQuery &query) {
  std::optional<size_t> axis = query.findAxis(query.settings.axis, 1);
  if (!axis)
    return;
  Shape bottom = query.bottoms[0];
  Dim outputs = query.settings.numOutput.asInt();
  query.tops.emplace_back(bottom.take_front(*axis)).push_back(outputs);
  query.setWeights(multiply(countElements(bottom.drop_front(*axis)), outputs));
}

static void inferEmbed(ShapeQuery &query) {
  Dim words = query.settings.message["input_dim"].asInt();
  if (!words)
    return query.refuse("it needs an 'input_dim' above 0");
  Dim outputs = query.settings.numOutput.asInt();
  query.tops.emplace_back(query.bottoms[0]).push_back(outputs);
  query.setWeights(multiply(words, outputs));
}

/// The bottoms are T x N inputs, and as many markers of where a sequence goes
/// on. Further bottoms and tops are a static input and the hidden state.
static void inferRecurrent(ShapeQuery &query) {
  Dim outputs = query.setting("recurrent_param", "num_output").asInt();
  if (query.bottoms.size() != 2 || query.topCount != 1 || !outputs ||
      !query.requireRank(3))
    return;
  Shape steps = query.bottoms[0].take_front(2);
  if (!std::ranges::equal(steps, query.bottoms[1], std::not_fn(differ)))
    return query.refuseBeside(1, 0, "the sequence markers must be {}",
                              formatShape(steps));
  query.tops.emplace_back(steps).push_back(outputs);
  Dim inputs = countElements(query.bottoms[0].drop_front(2));
  if (inputs != unknownDim)
    query.parameters = query.layer.typeName == "LSTM"
                           ? multiply(4 * outputs, inputs + outputs + 1)
                           : multiply(outputs, inputs + 2 * outputs + 2);
}

ArrayRef<ShapeFunction> neuronShapeFunctions() {
  static constexpr ShapeFunction functions[] = {
      {"AbsVal", keepShape},
      {"BatchNorm", inferBatchNorm},
      {"Bias", inferScaleOrBias},
      {"BNLL", keepShape},
      {"Clip", keepShape},
      {"Dropout", keepShape},
      {"Eltwise", inferEltwise},
      {"ELU", keepShape},
      {"Embed", inferEmbed},
      {"Exp", keepShape},
      {"InnerProduct", inferInnerProduct},
      {"Log", keepShape},
      {"LRN", inferLrn},
      {"LSTM", inferRecurrent},
      {"MVN", inferMvn},
      {"Power", keepShape},
      {"PReLU", inferPRelu},
      {"ReLU", keepShape},
      {"RNN", inferRecurrent},
      {"Scale", inferScaleOrBias},
      {"Sigmoid", keepShape},
      {"Softmax", inferSoftmax},
      {"Split", keepShape},
      {"Swish", keepShape},
      {"TanH", keepShape},
      {"Threshold", keepShape}};
  return functions;
}
} // namespace cfgc::dialect::caffe
