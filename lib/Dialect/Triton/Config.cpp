//===- Config.cpp - A model config as the server sees it ------------------===//
#include "Config.h"

#include "cfgc/Basic/Unicode.h"

#include "llvm/Support/Path.h"

namespace cfgc::dialect::triton {
ArrayRef<ModelFormat> modelFormats() {
  static constexpr ModelFormat formats[] = {
      {"tensorflow", "tensorflow_savedmodel", "model.savedmodel"},
      {"tensorflow", "tensorflow_graphdef", "model.graphdef"},
      {"tensorrt", "tensorrt_plan", "model.plan"},
      {"onnxruntime", "onnxruntime_onnx", "model.onnx"},
      {"openvino", "", "model.xml"},
      {"pytorch", "pytorch_libtorch", "model.pt"},
      {"pytorch", "torch_aoti", "model.pt2"},
      {"python", "", "model.py"}};
  return formats;
}

/// Whether what \p config writes leads the server to \p format.
static bool selects(const Config &config, const ModelFormat &format) {
  bool hasPlatform =
      !config.platform.empty() && config.platform == format.platform;
  bool hasFile = config.file == format.file;
  // The backend alone does not tell TensorFlow's two formats apart.
  if (format.backend == "tensorflow")
    return hasPlatform ||
           (hasFile && config.platform.empty() &&
            (config.backend.empty() || config.backend == format.backend));
  return config.backend.empty() ? hasPlatform || hasFile
                                : config.backend == format.backend;
}

static void complete(Config &config, ModelFormat format) {
  // PyTorch goes by the written platform alone, and leaves the file of a
  // written LibTorch platform to the backend.
  if (format.backend == "pytorch") {
    format.platform = "pytorch_libtorch";
    if (!config.platform.empty())
      format.file = config.platform == "torch_aoti" ? "model.pt2" : "";
  }
  if (config.backend.empty())
    config.backend = format.backend;
  if (config.platform.empty())
    config.platform = format.platform;
  if (config.file.empty())
    config.file = format.file;
}

Config::Config(ir::Message root)
    : root(root), inputs(root.all("input")), outputs(root.all("output")),
      backend(root["backend"].asString()),
      platform(root["platform"].asString()),
      file(root["default_model_filename"].asString()) {
  if (ir::Value max = root["max_batch_size"]; isInteger(max.field()))
    maxBatchSize = max.asInt();
  const ModelFormat *format =
      llvm::find_if(modelFormats(),
                    [&](const auto &format) { return selects(*this, format); });
  if (format != modelFormats().end())
    complete(*this, *format);
}

SourceLoc Config::backendLoc() const {
  for (StringRef name : {"backend", "platform", "default_model_filename"})
    if (!root[name].asString().empty())
      return root[name].loc();
  return {};
}

bool Config::isFinal() const {
  return !mayComplete(inputs) && !mayComplete(outputs);
}

bool Config::mayComplete(ir::Values tensors) const {
  if (isEnsemble() || backend == "pytorch")
    return false;
  // ONNX Runtime fills only an empty list, and counts batch inputs as inputs.
  return backend != "onnxruntime" ||
         (tensors.empty() &&
          (tensors.field() != inputs.field() || all("batch_input").empty()));
}

bool Config::isDecoupled() const {
  return backend == "vllm" ||
         root["model_transaction_policy"]["decoupled"].asBool();
}

/// Two backends get two instances on a CPU.
static unsigned defaultCount(const Config &config, StringRef kind) {
  if (kind != "KIND_CPU" && kind != "KIND_AUTO")
    return 1;
  if (config.backend == "onnxruntime" || config.backend == "tensorflow")
    return kind == "KIND_CPU" ? 2 : 0;
  return config.isOpen() ? 0 : 1;
}

int64_t Config::instanceCount(ir::Message group) const {
  int64_t written = group["count"].asInt();
  return written > 0 ? written : defaultCount(*this, group["kind"].enumName());
}

SmallVector<Control> Config::controls() const {
  SmallVector<Control> known;
  for (ir::Value input : root["sequence_batching"].all("control_input"))
    for (ir::Value control : input.all("control"))
      // The server looks only for the kinds that it knows.
      if (StringRef kind = control["kind"].enumName(); !kind.empty())
        known.push_back({kind, input, control});
  return known;
}

SmallVector<ir::Value> Config::warmupSamples() const {
  ir::Values groups = all("instance_group");
  auto isPassive = [](ir::Value group) { return group["passive"].asBool(); };
  if (isEnsemble() || (!groups.empty() && llvm::all_of(groups, isPassive)))
    return {};
  SmallVector<ir::Value> built;
  for (ir::Value sample : all("model_warmup"))
    if (sample["batch_size"].asInt() > 0)
      built.push_back(sample);
  return built;
}

SmallVector<ir::Value> Config::warmupInputs() const {
  SmallVector<ir::Value> built;
  for (ir::Value sample : warmupSamples())
    llvm::append_range(built, entries(sample.all("inputs")));
  return built;
}

bool fitsShape(ArrayRef<int64_t> given, ArrayRef<int64_t> declared) {
  return std::ranges::equal(given, declared, [](int64_t size, int64_t wanted) {
    return wanted == variableDim || size == wanted;
  });
}

Numbers withFixedSizesOf(ArrayRef<int64_t> declared, ArrayRef<int64_t> given) {
  Numbers shape;
  for (auto [wanted, size] : llvm::zip_equal(declared, given))
    shape.push_back(wanted == variableDim ? size : wanted);
  return shape;
}

std::string modelName(const Unit &unit) {
  namespace sys = llvm::sys;
  StringRef path = unit.path;
  StringRef written = unit.root["name"].asString();
  if (!written.empty() || sys::path::filename(path) != configFileName)
    return written.str();

  std::string directory =
      absolutePath(unit.context.files(), sys::path::parent_path(path));
  // A directory's name is any bytes, but a model's is UTF-8.
  StringRef name = sys::path::filename(directory).ltrim('/');
  return isUtf8(name) ? name.str() : "";
}
} // namespace cfgc::dialect::triton
