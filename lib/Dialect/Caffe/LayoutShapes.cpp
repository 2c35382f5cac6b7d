//===- LayoutShapes.cpp - The shapes of layers that rearrange axes --------===//
#include "ShapeQuery.h"

namespace cfgc::dialect::caffe {
/// The `axis` of \p param, or the older setting \p alias if that is written.
static std::optional<size_t> findAxisOrAlias(ir::Value param, StringRef alias,
                                             ShapeQuery &query) {
  ir::Value older = param[alias];
  return query.findAxis(older ? older : param["axis"], 1);
}

/// \p shape with \p middle in place of the axes from \p begin up to \p end.
static Dims replaceAxes(Shape shape, size_t begin, size_t end, Shape middle) {
  Dims result(shape.take_front(begin));
  llvm::append_range(result, middle);
  llvm::append_range(result, shape.drop_front(end));
  return result;
}

static void inferConcat(ShapeQuery &query) {
  std::optional<size_t> axis =
      findAxisOrAlias(query.layer.message["concat_param"], "concat_dim", query);
  if (!axis || !query.unifyBottoms(axis))
    return;
  Dim sum = 0;
  bool isKnown = true;
  for (Shape bottom : query.bottoms) {
    sum += bottom[*axis];
    isKnown &= bottom[*axis] != unknownDim;
  }
  query.tops[0][*axis] = isKnown ? sum : unknownDim;
}

static void inferSlice(ShapeQuery &query) {
  ir::Value param = query.layer.message["slice_param"];
  std::optional<size_t> axis = findAxisOrAlias(param, "slice_dim", query);
  if (!axis)
    return;
  auto addPiece = [&](Dim size) {
    query.tops.emplace_back(query.bottoms[0])[*axis] = size;
  };
  Dim whole = query.bottoms[0][*axis];
  auto pieces = Dim(query.topCount);
  ir::Values points = param.all("slice_point");
  if (points.empty() && whole % pieces == 0)
    return addPiece(whole / pieces);
  if (points.empty() || (whole != unknownDim && pieces > whole))
    return query.refuse("the {} on axis {} does not divide into {} tops", whole,
                        *axis, pieces);

  Dim cut = 0;
  for (ir::Value point : points) {
    if (point.asInt() <= cut)
      return query.refuse("each 'slice_point' must be above the one before, "
                          "and the first above 0");
    addPiece(point.asInt() - cut);
    cut = point.asInt();
  }
  if (whole != unknownDim && cut > whole)
    return query.refuse("the 'slice_point' {} lies past the {} on axis {}", cut,
                        whole, *axis);
  addPiece(whole == unknownDim ? unknownDim : whole - cut);
}

/// Resolves the 0s and the -1 of \p dims, which replace the axes of the bottom
/// from \p begin up to \p end. An axis that is copied to its own place cancels
/// out, so that it may be unknown.
static bool resolveNewDims(Dims &dims, size_t begin, size_t end,
                           ShapeQuery &query) {
  Shape rest = query.bottoms[0].drop_front(begin);
  Dims replaced(rest.take_front(end - begin));
  Dim given = 1, *inferred = nullptr;
  for (auto [index, dim] : llvm::enumerate(dims)) {
    if (dim < -1 || (dim == -1 && inferred)) {
      query.refuse("its new shape may have one -1, and nothing lower");
      return false;
    }
    if (dim == 0 && index >= rest.size()) {
      query.refuse("it has no axis {} for a 0 to copy", begin + index);
      return false;
    }
    if (dim == -1) {
      inferred = &dim;
    } else if (dim == 0 && index < replaced.size()) {
      dim = std::exchange(replaced[index], 1);
    } else {
      if (dim == 0)
        dim = rest[index];
      given = multiply(given, dim);
    }
  }

  Dim count = countElements(replaced);
  if (inferred && given != unknownDim && count % given != 0)
    query.refuse("the {} elements to be reshaped do not divide by {}", count,
                 given);
  else if (inferred)
    *inferred = given == unknownDim ? unknownDim : count / given;
  else if (differ(count, given))
    query.refuse("{} elements cannot be reshaped to {}", count, given);
  return !query.refusal;
}

static void inferReshape(ShapeQuery &query) {
  ir::Value param = query.layer.message["reshape_param"];
  Shape bottom = query.bottoms[0];
  auto rank = int64_t(bottom.size());
  int64_t axis = param["axis"].asInt();
  int64_t axes = integerOr(param["num_axes"], -1);
  // Here an axis is a place between two others, so there is one more of them.
  int64_t begin = axis < 0 ? rank + axis + 1 : axis;
  int64_t end = axes == -1 ? rank : begin + axes;
  if (begin < 0 || end < begin || end > rank)
    return query.refuse("an 'axis' of {} and a 'num_axes' of {} do not lie "
                        "within it",
                        axis, axes);
  if (Dims dims = readBlobShape(param["shape"]);
      resolveNewDims(dims, begin, end, query))
    query.tops.push_back(replaceAxes(bottom, begin, end, dims));
}

static void inferFlatten(ShapeQuery &query) {
  ir::Value param = query.layer.message["flatten_param"];
  std::optional<size_t> first = query.findAxis(param["axis"], 1);
  std::optional<size_t> last = query.findAxis(param["end_axis"], -1);
  if (!first || !last)
    return;
  size_t end = *last + 1;
  if (end < *first)
    return query.refuse("its 'end_axis' is {}, which lies before axis {}",
                        *last, *first);
  Shape bottom = query.bottoms[0];
  Dim count = countElements(bottom.slice(*first, end - *first));
  query.tops.push_back(replaceAxes(bottom, *first, end, count));
}

static void inferCrop(ShapeQuery &query) {
  ir::Value param = query.layer.message["crop_param"];
  std::optional<size_t> first = query.findAxis(param["axis"], 2);
  if (!first)
    return;
  Dims top(query.bottoms[0]);
  Shape reference = query.bottoms[1];
  ir::Values offsets = param.all("offset");
  if (offsets.size() > 1 && *first + offsets.size() != top.size())
    return query.refuse("it has {} axes to crop, but there are {} values of "
                        "'offset'",
                        top.size() - *first, offsets.size());
  if (reference.size() < top.size())
    return query.refuseBeside(1, 0, "it has fewer axes than what it crops");
  for (size_t axis = *first; axis != top.size(); ++axis) {
    Dim offset = offsets[offsets.size() > 1 ? axis - *first : 0].asInt();
    Dim size = reference[axis];
    if (size != unknownDim && top[axis] != unknownDim &&
        size + offset > top[axis])
      return query.refuseBeside(
          1, 0, "{} from an offset of {} do not fit into the {} on axis {}",
          size, offset, top[axis], axis);
    top[axis] = size;
  }
  query.tops.push_back(std::move(top));
}

static void inferTile(ShapeQuery &query) {
  ir::Value param = query.layer.message["tile_param"];
  std::optional<size_t> axis = query.findAxis(param["axis"], 1);
  if (!axis)
    return;
  Dim tiles = param["tiles"].asInt();
  if (tiles < 1)
    return query.refuse("it needs 'tiles' of 1 or more");
  Dim &size = query.tops.emplace_back(query.bottoms[0])[*axis];
  size = multiply(size, tiles);
}

static void inferReduction(ShapeQuery &query) {
  if (std::optional<size_t> axis =
          query.findAxis(query.setting("reduction_param", "axis"), 0))
    query.tops.emplace_back(query.bottoms[0].take_front(*axis));
}

static void inferArgMax(ShapeQuery &query) {
  ir::Value param = query.layer.message["argmax_param"];
  Dims top(query.bottoms[0]);
  Dim chosen = integerOr(param["top_k"], 1), choices = unknownDim;
  if (!chosen)
    return query.refuse("it needs a 'top_k' above 0");
  if (param["axis"]) {
    if (std::optional<size_t> axis = query.findAxis(param["axis"], 0))
      choices = std::exchange(top[*axis], chosen);
  } else if (query.requireRank(1)) {
    choices = countElements(query.bottoms[0].drop_front());
    top = {top[0], param["out_max_val"].asBool() ? 2 : 1, chosen};
    top.resize(std::max(top.size(), query.bottoms[0].size()), 1);
  }
  if (choices != unknownDim && chosen > choices)
    return query.refuse("its 'top_k' of {} is above the {} values to choose "
                        "from",
                        chosen, choices);
  query.tops.push_back(std::move(top));
}

ArrayRef<ShapeFunction> layoutShapeFunctions() {
  static constexpr ShapeFunction functions[] = {
      {"ArgMax", inferArgMax},       {"Concat", inferConcat},
      {"Crop", inferCrop},           {"Flatten", inferFlatten},
      {"Reduction", inferReduction}, {"Reshape", inferReshape},
      {"Slice", inferSlice},         {"Tile", inferTile}};
  return functions;
}
} // namespace cfgc::dialect::caffe
