//===- Layer.cpp - Caffe's layer types, and reading a layer ---------------===//
#include "Layer.h"

#include "cfgc/Basic/Format.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

static constexpr unsigned any = LayerType::any;
static constexpr LayerType::Range none{0, 0}, one{1, 1}, two{2, 2};
static constexpr LayerType::Range some{1, any}, several{2, any};
/// Caffe makes up the top of a loss layer that has none.
static constexpr LayerType::Range loss{0, 1};

static constexpr LayerType notInPlace(LayerType type) {
  type.refusesInPlace = true;
  return type;
}

static constexpr LayerType allTypes[] = {
    notInPlace({"AbsVal", one, one}),
    {"Accuracy", two, {1, 2}},
    {"ArgMax", one, one},
    {"BatchNorm", one, one, Family::Other, 3},
    {"BatchReindex", two, one},
    {"Bias", {1, 2}, one, Family::Bias},
    {"BNLL", one, one},
    {"Clip", one, one},
    {"Concat", some, one, Family::Concat},
    {"ContrastiveLoss", {3, 3}, loss},
    {"Convolution", some, some, Family::Convolution, 1},
    {"Crop", two, one},
    {"Data", none, {1, 2}, Family::Transforming},
    {"Deconvolution", some, some, Family::Deconvolution, 1},
    {"Dropout", one, one},
    {"DummyData", none, some},
    {"Eltwise", several, one, Family::Eltwise},
    {"ELU", one, one},
    {"Embed", one, one, Family::Embed, 1},
    {"EuclideanLoss", two, loss},
    {"Exp", one, one},
    {"Filter", several, some},
    notInPlace({"Flatten", one, one}),
    {"HDF5Data", none, some},
    {"HDF5Output", two, none},
    {"HingeLoss", two, loss},
    {"Im2col", one, one},
    {"ImageData", none, two, Family::Transforming},
    {"InfogainLoss", {2, 3}, {0, 2}},
    {"InnerProduct", one, one, Family::InnerProduct, 1},
    {"Input", none, some, Family::Input},
    {"Log", one, one},
    {"LRN", one, one, Family::Lrn},
    {"LSTM", several, some, Family::Other, any},
    {"LSTMUnit", {3, 3}, two},
    {"MemoryData", none, two, Family::Transforming},
    {"MultinomialLogisticLoss", two, loss},
    {"MVN", one, one},
    {"Parameter", none, one, Family::Other, 1},
    {"Pooling", one, one, Family::Pooling},
    {"Power", one, one},
    {"PReLU", one, one, Family::Other, 1},
    {"Python", {0, any}, {0, any}, Family::Other, any},
    {"Reduction", one, one},
    {"ReLU", one, one},
    notInPlace({"Reshape", one, one}),
    {"RNN", several, some, Family::Other, any},
    {"Scale", {1, 2}, one, Family::Scale},
    {"Sigmoid", one, one},
    {"SigmoidCrossEntropyLoss", two, loss},
    {"Silence", some, none},
    {"Slice", one, some, Family::Slice},
    {"Softmax", one, one},
    {"SoftmaxWithLoss", two, {0, 2}},
    notInPlace({"Split", one, some}),
    {"SPP", one, one},
    {"Swish", one, one},
    {"TanH", one, one},
    {"Threshold", one, one},
    {"Tile", one, one},
    {"WindowData", none, two, Family::Transforming}};

ArrayRef<LayerType> dialect::caffe::layerTypes() { return allTypes; }

/// The type that a value of the old `LayerType` enum stands for.
static const LayerType *upgradeType(StringRef enumName) {
  std::string name =
      enumName == "SOFTMAX_LOSS" ? "SoftmaxWithLoss" : enumName.str();
  llvm::erase(name, '_');
  for (const LayerType &type : allTypes)
    if (type.name.equals_insensitive(name))
      return &type;
  return nullptr;
}

std::string Layer::describe() const {
  return name.asString().empty() ? "the unnamed layer"
                                 : formatText("layer '{}'", name.asString());
}

static constexpr RecordField<Layer> layerMembers[] = {
    {"name", &Layer::name},
    {"type", &Layer::type},
    {"bottom", &Layer::bottoms},
    {"top", &Layer::tops},
    {"include", &Layer::includes},
    {"exclude", &Layer::excludes},
    {"param", &Layer::params},
    {"blobs", &Layer::blobs},
    {"loss_weight", &Layer::lossWeights},
    {"propagate_down", &Layer::propagateDown},
    {"blob_share_mode", &Layer::shareModes},
    {"blobs_lr", &Layer::blobsLr},
    {"weight_decay", &Layer::weightDecays}};

static constexpr RecordField<Settings> settingsMembers[] = {
    {"num_output", &Settings::numOutput},
    {"group", &Settings::group},
    {"bias_term", &Settings::biasTerm},
    {"weight_filler", &Settings::weightFiller},
    {"bias_filler", &Settings::biasFiller},
    {"axis", &Settings::axis},
    {"dilation", &Settings::dilations},
    {"pool", &Settings::pool},
    {"global_pooling", &Settings::globalPooling},
    {"kernel_size", &Settings::kernelSizes},
    {"kernel_h", &Settings::kernelH},
    {"kernel_w", &Settings::kernelW},
    {"stride", &Settings::strides},
    {"stride_h", &Settings::strideH},
    {"stride_w", &Settings::strideW},
    {"pad", &Settings::pads},
    {"pad_h", &Settings::padH},
    {"pad_w", &Settings::padW}};

static constexpr std::pair<Family, StringRef> settingsNames[] = {
    {Family::Convolution, "convolution_param"},
    {Family::Deconvolution, "convolution_param"},
    {Family::Pooling, "pooling_param"},
    {Family::InnerProduct, "inner_product_param"},
    {Family::Embed, "embed_param"},
    {Family::Scale, "scale_param"},
    {Family::Bias, "bias_param"}};

LayerReader::LayerReader(const schema::MessageType *type)
    : layers(type, layerMembers) {
  if (!type)
    return;
  for (auto [family, name] : settingsNames)
    if (const schema::Field *field = type->find(name))
      settingsByFamily[size_t(family)] = {field,
                                          {field->message, settingsMembers}};

  const schema::Field *typeField = type->find("type");
  if (typeField && typeField->enumeration) {
    for (const schema::EnumValue &value : typeField->enumeration->values)
      if (const LayerType *upgraded = upgradeType(value.name))
        types.insert(value.name, upgraded);
    return;
  }
  for (const LayerType &layerType : allTypes)
    types.insert(layerType.name, &layerType);
}

Layer LayerReader::read(ir::Message message) const {
  Layer layer = layers.read(message);
  if (!layer.type)
    return layer;
  bool isEnum = layer.isLegacy();
  StringRef written = isEnum ? layer.type.enumName() : layer.type.asString();
  layer.knownType = types.find(written);
  if (layer.knownType)
    layer.typeName = layer.knownType->name;
  else if (!isEnum || written != "NONE")
    layer.typeName = written;
  return layer;
}

Settings LayerReader::settingsOf(const Layer &layer) const {
  if (layer.family() > Family::Bias)
    return {};
  const auto &[field, reader] = settingsByFamily[size_t(layer.family())];
  return field ? reader.read(layer.message[*field].asMessage()) : Settings();
}
