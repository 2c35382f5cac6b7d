//===- Triton.cpp - The table entry for Triton model configs --------------===//
#include "Triton.h"
#include "Repository.h"
#include "RuleInputs.h"

#include "llvm/Support/Path.h"

using namespace cfgc::dialect;

namespace cfgc::dialect::triton {
/// The names of Triton's own protocol, and of NumPy, PyTorch, ONNX and C.
static constexpr schema::Hints::Synonym synonyms[] = {
    {"BYTES", "TYPE_STRING"}, {"STR", "TYPE_STRING"},
    {"TEXT", "TYPE_STRING"},  {"OBJECT", "TYPE_STRING"},
    {"HALF", "TYPE_FP16"},    {"FLOAT16", "TYPE_FP16"},
    {"F16", "TYPE_FP16"},     {"BFLOAT16", "TYPE_BF16"},
    {"FLOAT", "TYPE_FP32"},   {"FLOAT32", "TYPE_FP32"},
    {"F32", "TYPE_FP32"},     {"DOUBLE", "TYPE_FP64"},
    {"FLOAT64", "TYPE_FP64"}, {"F64", "TYPE_FP64"},
    {"BYTE", "TYPE_UINT8"},   {"SHORT", "TYPE_INT16"},
    {"INT", "TYPE_INT32"},    {"INTEGER", "TYPE_INT32"},
    {"UINT", "TYPE_UINT32"},  {"LONG", "TYPE_INT64"},
    {"BOOLEAN", "TYPE_BOOL"}, {"CUDA", "KIND_GPU"},
    {"CHW", "FORMAT_NCHW"},   {"HWC", "FORMAT_NHWC"},
    {"dtype", "data_type"},   {"shape", "dims"}};

static constexpr BuiltinSchema schemas[] = {{"triton",
                                             "inference.ModelConfig",
                                             "model_config.proto",
#include "model_config.proto.inc"
                                             ,
                                             {.synonyms = synonyms}}};

static constexpr const Rule *rules[] = {
#define RULE CFGC_LIST_RULE
#include "Rules.def"
};

static constexpr const Rule *refusedWarnings[] = {&cfgc::rule::ByteOrderMark};

static const BuiltinSchema *schemaForFile(StringRef path, const SourceBuffer *,
                                          FileSystem &files) {
  // As with any extension, its letter case does not matter.
  StringRef name = llvm::sys::path::filename(path);
  if (name.starts_with("config.") && name.equals_insensitive(configFileName))
    return schemas;
  return isNamedConfig(path, files) ? schemas : nullptr;
}

static void check(const Unit &unit) {
  Config config(unit.root);
  DiagnosticEngine &diags = unit.context.diags;
  checkUniqueness(config, diags);
  if (!unit.context.isLinting)
    return;
  checkPlaceholders(unit.root, diags);
  checkBackend(config, diags);
  checkModel(config, diags);
  checkWarmup(config, diags);
  checkTensors(config, diags);
  checkScheduler(config, diags);
  checkEnsemble(config, diags);
}

/// The server prints a config as ProtoJSON and then turns the 64-bit integers
/// back into numbers, field by field. These are the ones that it skips.
static bool quotesInteger(const schema::Field &field) {
  StringRef owner = field.owner->name();
  return (field.name == "device_id" && owner == "SecondaryDevice") ||
         (field.name == "dims" && owner == "InitialState") ||
         (field.name == "dim" && owner == "Shape");
}
static constexpr Command commands[] = {
    {.name = "summary", .run = summarize, .fileName = configFileName}};
static constexpr Output outputs[] = {
    {.format = "dot",
     .prepare = [](const Unit &unit) { return printerOf(drawGraph(unit)); }},
    {"json",
     "triton",
     {.printsAbsentFields = true, .quotesInteger = quotesInteger}}};

static constexpr StringRef onnxExtensions[] = {".onnx"};
static constexpr Language onnxLanguage{.name = "onnx",
                                       .extensions = onnxExtensions,
                                       .read = lowerOnnxModel,
                                       .schema = schemas,
                                       .isBinary = true,
                                       .opensFile = true};

} // namespace cfgc::dialect::triton

constinit const Dialect cfgc::dialect::tritonDialect{
    .schemas = triton::schemas,
    .rules = triton::rules,
    .language = &triton::onnxLanguage,
    .schemaForFile = triton::schemaForFile,
    .refusedWarnings = triton::refusedWarnings,
    .check = triton::check,
    .ruleInputs = triton::inputs::table,
    .fillDefaults = triton::fillDefaults,
    .commands = triton::commands,
    .outputs = triton::outputs};
