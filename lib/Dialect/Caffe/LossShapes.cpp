//===- LossShapes.cpp - The shapes of losses and Accuracy -----------------===//
#include "ShapeQuery.h"

namespace cfgc::dialect::caffe {
/// The first two bottoms are a batch of predictions and a batch of answers.
static void inferLoss(ShapeQuery &query) {
  if (!query.requireRank(1))
    return;
  Shape predictions = query.bottoms[0], answers = query.bottoms[1];
  if (answers.empty() || differ(predictions[0], answers[0]))
    return query.refuseBeside(1, 0, "their batch sizes, on axis 0, differ");
  query.tops = {Dims(), Dims(predictions)};
}

static void inferElementwiseLoss(ShapeQuery &query) {
  inferLoss(query);
  if (query.refusal)
    return;
  Dim predictions = countElements(query.bottoms[0].drop_front());
  Dim answers = countElements(query.bottoms[1].drop_front());
  if (differ(predictions, answers))
    query.refuseBeside(1, 0, "they have {} and {} values for each sample",
                       answers, predictions);
}

/// Along \p axis the scores have one value for each class, and the labels a
/// single one. Returns the number of classes.
static std::optional<Dim> checkLabels(ir::Value axis, ShapeQuery &query) {
  std::optional<size_t> classAxis = query.findAxis(axis, 1);
  if (!classAxis)
    return std::nullopt;
  Dims scores(query.bottoms[0]);
  Dim classes = std::exchange(scores[*classAxis], 1);
  Dim wanted = countElements(scores), given = countElements(query.bottoms[1]);
  if (!differ(wanted, given))
    return classes;
  query.refuseBeside(1, 0, "the scores need {} labels, not {}", wanted, given);
  return std::nullopt;
}

static void inferSoftmaxLoss(ShapeQuery &query) {
  inferLoss(query);
  if (!query.refusal)
    checkLabels(query.setting("softmax_param", "axis"), query);
}

static void inferAccuracy(ShapeQuery &query) {
  ir::Value param = query.layer.message["accuracy_param"];
  std::optional<Dim> classes = checkLabels(param["axis"], query);
  if (!classes)
    return;
  if (Dim best = param["top_k"].asInt();
      *classes != unknownDim && best > *classes)
    return query.refuse("its 'top_k' of {} is above the {} classes", best,
                        *classes);
  query.tops = {Dims(), Dims{*classes}};
}

ArrayRef<ShapeFunction> lossShapeFunctions() {
  static constexpr ShapeFunction functions[] = {
      {"Accuracy", inferAccuracy},
      {"ContrastiveLoss", inferLoss},
      {"EuclideanLoss", inferElementwiseLoss},
      {"HingeLoss", inferLoss},
      {"InfogainLoss", inferLoss},
      {"MultinomialLogisticLoss", inferLoss},
      {"SigmoidCrossEntropyLoss", inferElementwiseLoss},
      {"SoftmaxWithLoss", inferSoftmaxLoss}};
  return functions;
}
} // namespace cfgc::dialect::caffe
