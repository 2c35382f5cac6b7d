//===- ShapeInference.cpp - Following shapes through a net ----------------===//
#include "ShapeInference.h"

namespace cfgc::dialect::caffe {
ShapeInference::ShapeInference(const Net &net, const Unit &unit,
                               Reporting reporting)
    : net(net), unit(unit), reporting(reporting),
      stateCount(net.checkedStates.size()),
      lastWrites(net.blobs.size() * stateCount), shapes(unknownRank + 1) {
  addInputs();
}

ShapeInference::ShapeId ShapeInference::intern(Shape shape) {
  if (auto found = shapeIds.find(shape); found != shapeIds.end())
    return found->second;
  Dim *dims = storage.allocate<Dim>(shape.size());
  llvm::copy(shape, dims);
  shapes.emplace_back(dims, shape.size());
  return shapeIds[shapes.back()] = shapes.size() - 1;
}

void ShapeInference::addInputs() {
  ir::Values written = net.message.all("input_shape");
  ir::Values dims = net.message.all("input_dim");
  auto nextDim = dims.begin();
  for (auto [index, input] : llvm::enumerate(net.inputs)) {
    Dims shape = readBlobShape(written[index]);
    while (written.empty() && shape.size() != 4 && nextDim != dims.end())
      shape.push_back((*nextDim++).asInt());
    bool isGiven = written.empty() ? shape.size() == 4 : bool(written[index]);
    StringRef flaw = isGiven ? findFlaw(shape) : "";
    if (!flaw.empty() && reporting == Reporting::On)
      unit.context.diags.report(
          input.loc, rule::CaffeShape, "input '{}' ({}) has {}",
          net.blobs[input.blob].name, formatShape(shape), flaw);
    std::fill_n(&lastWrites[indexOf(input.blob, 0)], stateCount,
                Write{isGiven && flaw.empty() ? intern(shape) : unknownRank,
                      input.loc});
  }
}

/// Whether \p message says anything that BVLC's \p stock type cannot.
static bool usesForkFeature(ir::Message message,
                            const schema::MessageType &stock) {
  for (ir::Values values : message.fields()) {
    const schema::Field *own = values.field(), *known = stock.find(own->name);
    if (!known || known->kind != own->kind ||
        (!known->isRepeated && values.size() > 1))
      return true;
    if (known->isMessage() || known->enumeration)
      for (ir::Value value : values)
        if (known->isMessage()
                ? usesForkFeature(value.asMessage(), *known->message)
                : !known->enumeration->find(value.enumName()))
          return true;
  }
  return false;
}

/// A fork's field may change the shapes in any way, as `ceil_mode` does.
bool ShapeInference::isUnderstood(const Layer &layer) const {
  return layer.knownType && !unit.context.hasLostField(layer.message) &&
         (unit.hasBuiltinSchema ||
          !usesForkFeature(layer.message, stockLayerType(layer.isLegacy())));
}

/// Returns whether the bottoms in \p state differ from the last ones.
bool ShapeInference::updateBottoms(const Node &node, size_t state) {
  bool hasChanged = false;
  for (auto [index, bottom] : llvm::enumerate(node.bottoms)) {
    ShapeId id = lastWrites[indexOf(bottom.blob, state)].shape;
    hasChanged |= std::exchange(bottomIds[index], id) != id;
    bottomShapes[index] = shapes[id];
  }
  return hasChanged;
}

void ShapeInference::evaluate(const ShapeFunction &function,
                              ShapeQuery &query) {
  query.tops.clear();
  query.parameters.reset();
  query.refusal.reset();
  topIds.clear();
  if (llvm::is_contained(bottomIds, unknownRank))
    return;
  function.run(query);
  if (std::exchange(query.keepsShape, false))
    topIds.push_back(bottomIds[0]);
  for (Shape top : ArrayRef(query.tops).take_front(query.topCount)) {
    if (query.refusal)
      break;
    if (StringRef flaw = findFlaw(top); flaw.empty())
      topIds.push_back(intern(top));
    else
      query.refuse("its top ({}) would have {}", formatShape(top), flaw);
  }
  if (query.refusal) {
    topIds.clear();
    query.parameters.reset();
  }
}

void ShapeInference::writeTops(const Node &node, size_t state) {
  ShapeId id = unknownRank;
  for (auto [index, top] : llvm::enumerate(node.tops)) {
    if (index < topIds.size())
      id = topIds[index];
    lastWrites[indexOf(top.blob, state)] = {id, top.loc};
  }
}

void ShapeInference::forgetTops(const Node &node) {
  topIds.clear();
  for (size_t state : node.states.set_bits())
    writeTops(node, state);
}

std::optional<int64_t> ShapeInference::visit(const Node &node,
                                             const Layer &layer,
                                             const Settings &settings,
                                             bool hasError) {
  const ShapeFunction *function = !hasError && isUnderstood(layer)
                                      ? findShapeFunction(layer.typeName)
                                      : nullptr;
  if (!function) {
    forgetTops(node);
    return std::nullopt;
  }

  bottomIds.resize(node.bottoms.size());
  bottomShapes.resize(node.bottoms.size());
  ShapeQuery query(layer, settings, bottomShapes, node.tops.size());
  std::optional<int64_t> parameters;
  std::optional<Failure> failure;
  StateSet failing(stateCount);
  bool isFirst = true;
  for (size_t state : node.states.set_bits()) {
    if (updateBottoms(node, state) || isFirst)
      evaluate(*function, query);
    if (std::exchange(isFirst, false))
      parameters = query.parameters;
    else if (parameters != query.parameters)
      parameters.reset();
    if (query.refusal)
      failing.set(state);
    if (query.refusal && !failure) {
      failure = Failure{*query.refusal, state};
      for (Port bottom : node.bottoms)
        failure->bottoms.push_back(lastWrites[indexOf(bottom.blob, state)]);
    }
    writeTops(node, state);
  }

  if (failure && net.findFailure(node, failing)) {
    forgetTops(node);
    if (reporting == Reporting::On)
      report(node, layer, *failure, failing);
  }
  return parameters;
}

void ShapeInference::report(const Node &node, const Layer &layer,
                            const Failure &failure, const StateSet &failing) {
  DiagnosticEngine &diags = unit.context.diags;
  const auto &[bottom, other, reason] = failure.refusal;
  if (node.bottoms.empty()) {
    diags.report(layer.message.loc(), rule::CaffeShape,
                 "{} cannot be set up: {}", layer.describe(), reason);
    return;
  }

  auto nameOf = [&](size_t index) {
    return net.blobs[node.bottoms[index].blob].name;
  };
  auto describeBottom = [&](size_t index) {
    return formatText("'{}' ({})", nameOf(index),
                      formatShape(shapes[failure.bottoms[index].shape]));
  };
  DiagnosticBuilder error = diags.report(
      node.bottoms[bottom].loc, rule::CaffeShape, "{} cannot take {}{}{}: {}",
      layer.describe(), describeBottom(bottom),
      other ? " with " + describeBottom(*other) : "",
      failing == node.states
          ? ""
          : formatText(" in the {} phase",
                       toString(net.space->phaseOf(failure.state))),
      reason);
  for (std::optional<size_t> index : {std::optional(bottom), other})
    if (index)
      error.note(failure.bottoms[*index].loc, "'{}' is last written here",
                 nameOf(*index));
}

std::optional<Dims> ShapeInference::commonShape(uint32_t blob,
                                                const StateSet &states) const {
  std::optional<Dims> common;
  for (size_t state : states.set_bits()) {
    ShapeId id = lastWrites[indexOf(blob, state)].shape;
    if (id == unknownRank || (common && common->size() != shapes[id].size()))
      return std::nullopt;
    if (!common)
      common.emplace(shapes[id]);
    for (auto [agreed, dim] : llvm::zip_equal(*common, shapes[id]))
      if (agreed != dim)
        agreed = unknownDim;
  }
  return common;
}

std::vector<BlobRow> inferBlobs(const Net &net, const Unit &unit) {
  // Past this, a reader of JSON could not tell neighbouring numbers apart.
  constexpr int64_t maxParameters = int64_t{1} << 53;
  ShapeInference inference(net, unit, Reporting::Off);
  std::vector<BlobRow> rows;
  auto addRows = [&](const Node *node, std::optional<int64_t> parameters) {
    const StateSet &states = node ? node->states : net.checkedStates;
    for (Port top : node ? node->tops : net.inputs)
      rows.push_back({node, top.blob, inference.commonShape(top.blob, states),
                      std::exchange(parameters, std::nullopt)});
  };

  addRows(nullptr, 0);
  for (const Node &node : net.nodes) {
    if (node.states.none())
      continue;
    Layer layer = net.read(node);
    Settings settings = net.settingsOf(layer);
    bool isSound = checkLayer(net, node, layer, settings, unit, Reporting::Off);
    std::optional<int64_t> parameters =
        inference.visit(node, layer, settings, !isSound);
    if (!layer.mayHaveWeights())
      parameters = 0;
    addRows(&node, parameters > maxParameters ? std::nullopt : parameters);
  }
  return rows;
}
} // namespace cfgc::dialect::caffe
