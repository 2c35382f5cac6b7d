//===- SourceShapes.cpp - The shapes of layers without bottoms ------------===//
#include "ShapeQuery.h"

namespace cfgc::dialect::caffe {
/// Whether \p list has one value for all tops, or one for each.
static bool coversTops(ir::Values list, const ShapeQuery &query) {
  return list.size() == 1 || list.size() == query.topCount;
}

static void takeShapes(ir::Values shapes, ShapeQuery &query) {
  if (coversTops(shapes, query))
    for (ir::Value shape : shapes)
      query.tops.push_back(readBlobShape(shape));
}

static void inferInput(ShapeQuery &query) {
  takeShapes(query.layer.message["input_param"].all("shape"), query);
}

static void inferDummyData(ShapeQuery &query) {
  ir::Value param = query.layer.message["dummy_data_param"];
  if (param["shape"])
    return takeShapes(param.all("shape"), query);
  query.tops.resize(query.topCount);
  for (StringRef name : {"num", "channels", "height", "width"}) {
    ir::Values sizes = param.all(name);
    if (!coversTops(sizes, query))
      return query.tops.clear();
    auto size = sizes.begin();
    for (Dims &top : query.tops) {
      top.push_back((*size).asInt());
      if (std::next(size) != sizes.end())
        ++size;
    }
  }
}

static void inferParameter(ShapeQuery &query) {
  query.tops = {readBlobShape(query.setting("parameter_param", "shape"))};
  query.parameters = ifKnown(countElements(query.tops[0]));
}

/// The first top is a batch of images, and the second has their labels.
static void setImages(Dim batch, Dim channels, Dim height, Dim width,
                      ShapeQuery &query) {
  query.tops = {{batch, channels, height, width}, {batch}};
}

static void inferMemoryData(ShapeQuery &query) {
  ir::Value param = query.layer.message["memory_data_param"];
  setImages(param["batch_size"].asInt(), param["channels"].asInt(),
            param["height"].asInt(), param["width"].asInt(), query);
}

/// Caffe moves the `crop_size` of a layer's own \p param to `transform_param`
/// as it upgrades `layers`, and ignores it in a `layer`.
static Dim findCropSize(ir::Value param, const ShapeQuery &query) {
  if (ir::Value size = param["crop_size"]; size && query.layer.isLegacy())
    return size.asInt();
  return query.setting("transform_param", "crop_size").asInt();
}

/// The size of the images lies in files that cfgc does not open.
static void inferStoredImages(StringRef paramName, ShapeQuery &query) {
  ir::Value param = query.layer.message[paramName];
  auto means =
      Dim(query.layer.message["transform_param"].all("mean_value").size());
  Dim crop = findCropSize(param, query);
  setImages(param["batch_size"].asInt(), means > 1 ? means : unknownDim, crop,
            crop, query);
}

static void inferData(ShapeQuery &query) {
  inferStoredImages("data_param", query);
}

static void inferWindowData(ShapeQuery &query) {
  inferStoredImages("window_data_param", query);
}

static void inferImageData(ShapeQuery &query) {
  ir::Value param = query.layer.message["image_data_param"];
  Dim crop = findCropSize(param, query);
  for (StringRef name : {"new_height", "new_width"})
    if (Dim size = param[name].asInt(); size != unknownDim && crop > size)
      return query.refuse("its 'crop_size' of {} is above its '{}' of {}", crop,
                          name, size);
  setImages(integerOr(param["batch_size"], 1),
            integerOr(param["is_color"], 1) ? 3 : 1,
            crop ? crop : param["new_height"].asInt(),
            crop ? crop : param["new_width"].asInt(), query);
}

ArrayRef<ShapeFunction> sourceShapeFunctions() {
  static constexpr ShapeFunction functions[] = {
      {"Data", inferData},
      {"DummyData", inferDummyData},
      {"ImageData", inferImageData},
      {"Input", inferInput},
      {"MemoryData", inferMemoryData},
      {"Parameter", inferParameter},
      {"WindowData", inferWindowData}};
  return functions;
}
} // namespace cfgc::dialect::caffe
