//===- Signature.cpp - The inputs and outputs of an ONNX model ------------===//
#include "cfgc/Onnx/Signature.h"
#include "FieldScanner.h"

#include "cfgc/Basic/Limits.h"

#include "llvm/ADT/StringSet.h"

namespace cfgc::onnx {
namespace {
/// Each function reads one message of `onnx.proto`. A message that occurs twice
/// merges, as in protobuf.
class SignatureReader {
public:
  explicit SignatureReader(FileWindow &file) : file(file), scanner(file) {}

  void readModel();
  /// Empty if the file is a model.
  std::string describeDamage() const;
  bool isOverLimit() const {
    return entries > limits::onnxEntries || nameBytes > limits::onnxNameBytes;
  }
  Signature takeSignature();

private:
  void readGraph(Extent graph);
  void readInitializer(Extent tensor);
  void readSparseInitializer(Extent sparseTensor);
  Value readValueInfo(Extent info);
  void readType(Extent type, Value &value);
  void readTensorType(Extent tensorType, Value &value);
  void readShape(Extent shape, std::vector<Dimension> &dimensions);
  Dimension readDimension(Extent dimension);
  std::string readName(Extent name);

  bool next(Extent &message, Field &field) {
    return !isOverLimit() && scanner.next(message, field);
  }

  FileWindow &file;
  FieldScanner scanner;
  uint64_t entries = 0, nameBytes = 0;

  int64_t irVersion = 0;
  bool hasGraph = false, hasOperatorSet = false;
  std::vector<Value> inputs, outputs;
  llvm::StringSet<> initializers;
};
} // namespace

void SignatureReader::readModel() {
  enum : uint8_t { IrVersion = 1, Graph = 7, OpsetImport = 8 };
  Extent model{0, file.size()};
  for (Field field; next(model, field);) {
    if (field.isInteger(IrVersion))
      irVersion = int64_t(field.integer);
    if (field.isDelimited(Graph))
      readGraph(field.content);
    hasGraph |= field.isDelimited(Graph);
    hasOperatorSet |= field.isDelimited(OpsetImport);
  }
}

void SignatureReader::readGraph(Extent graph) {
  enum : uint8_t {
    Initializer = 5,
    Input = 11,
    Output = 12,
    SparseInitializer = 15
  };
  for (Field field; next(graph, field);)
    if (field.isDelimited(Initializer))
      readInitializer(field.content);
    else if (field.isDelimited(SparseInitializer))
      readSparseInitializer(field.content);
    else if (field.isDelimited(Input))
      inputs.push_back(readValueInfo(field.content));
    else if (field.isDelimited(Output))
      outputs.push_back(readValueInfo(field.content));
}

void SignatureReader::readInitializer(Extent tensor) {
  enum : uint8_t { Name = 8 };
  ++entries;
  std::string name;
  for (Field field; next(tensor, field);)
    if (field.isDelimited(Name))
      name = readName(field.content);
  initializers.insert(name);
}

void SignatureReader::readSparseInitializer(Extent sparseTensor) {
  enum : uint8_t { Values = 1 };
  for (Field field; next(sparseTensor, field);)
    if (field.isDelimited(Values))
      readInitializer(field.content);
}

Value SignatureReader::readValueInfo(Extent info) {
  enum : uint8_t { Name = 1, Type = 2 };
  ++entries;
  Value value;
  for (Field field; next(info, field);)
    if (field.isDelimited(Name))
      value.name = readName(field.content);
    else if (field.isDelimited(Type))
      readType(field.content, value);
  return value;
}

void SignatureReader::readType(Extent type, Value &value) {
  enum : uint8_t { TensorType = 1 };
  static constexpr std::pair<uint32_t, StringRef> otherKinds[] = {
      {4, "a sequence"},
      {5, "a map"},
      {7, "an opaque value"},
      {8, "a sparse tensor"},
      {9, "an optional value"}};
  // The kinds are the members of a oneof, so the last one counts.
  for (Field field; next(type, field);) {
    if (field.isDelimited(TensorType)) {
      value.otherKind = {};
      readTensorType(field.content, value);
    }
    for (auto [number, kind] : otherKinds)
      if (field.isDelimited(number))
        value = {std::move(value.name), kind};
  }
}

void SignatureReader::readTensorType(Extent tensorType, Value &value) {
  enum : uint8_t { ElemType = 1, Shape = 2 };
  for (Field field; next(tensorType, field);)
    if (field.isInteger(ElemType))
      value.elementType = int32_t(field.integer);
    else if (field.isDelimited(Shape))
      readShape(field.content,
                value.shape ? *value.shape : value.shape.emplace());
}

void SignatureReader::readShape(Extent shape,
                                std::vector<Dimension> &dimensions) {
  enum : uint8_t { Dim = 1 };
  for (Field field; next(shape, field);)
    if (field.isDelimited(Dim))
      dimensions.push_back(readDimension(field.content));
}

/// ONNX Runtime takes any negative size for one that is not fixed.
Dimension SignatureReader::readDimension(Extent dimension) {
  enum : uint8_t { DimValue = 1, DimParam = 2 };
  ++entries;
  Dimension result;
  for (Field field; next(dimension, field);)
    if (field.isInteger(DimValue))
      result = {.size = std::max<int64_t>(int64_t(field.integer), -1)};
    else if (field.isDelimited(DimParam))
      result = {.symbol = readName(field.content)};
  return result;
}

std::string SignatureReader::readName(Extent name) {
  nameBytes += name.size();
  return isOverLimit() ? "" : file.read(name.begin, name.size()).str();
}

std::string SignatureReader::describeDamage() const {
  if (scanner.fault != syntax::WireFault::None)
    return formatText("at byte {}, {}", scanner.faultOffset,
                      syntax::describe(scanner.fault));
  if (!hasGraph)
    return "it has no graph";
  return hasOperatorSet ? "" : "it imports no operator set";
}

static void dropRepeatedNames(std::vector<Value> &values) {
  llvm::StringSet<> seen;
  llvm::erase_if(values, [&](const Value &value) {
    return !seen.insert(value.name).second;
  });
}

Signature SignatureReader::takeSignature() {
  // Before this version, a graph had to list every initializer as an input.
  constexpr int64_t firstWithOverridableInputs = 4;
  dropRepeatedNames(inputs);
  dropRepeatedNames(outputs);
  Signature signature{.outputs = std::move(outputs)};
  for (Value &input : inputs)
    if (!initializers.contains(input.name))
      signature.requiredInputs.push_back(std::move(input));
    else if (irVersion >= firstWithOverridableInputs)
      signature.overridableInputs.push_back(std::move(input));
  return signature;
}

std::optional<Signature> readSignature(FileWindow &file, const Rule &damaged,
                                       DiagnosticEngine &diags) {
  PresumedLoc location{file.name()};
  if (file.size() > INT32_MAX) {
    diags.report(location, damaged,
                 "the file has {} bytes, but protobuf reads no model of 2 GiB "
                 "or more; save its weights as external data",
                 file.size());
    return std::nullopt;
  }

  SignatureReader reader(file);
  reader.readModel();
  if (file.reportFailure(diags))
    return std::nullopt;
  if (reader.isOverLimit())
    diags.report(location, rule::Limit,
                 "the model has more than {} inputs, outputs, dimensions and "
                 "initializers, or more than {} MiB of their names",
                 limits::onnxEntries, limits::onnxNameBytes >> 20);
  else if (std::string damage = reader.describeDamage(); !damage.empty())
    diags.report(location, damaged,
                 "the file is damaged, or is not an ONNX model: {}", damage);
  else
    return reader.takeSignature();
  return std::nullopt;
}

bool isOrtFormat(FileWindow &file) {
  return file.read(0, 8).substr(4) == "ORTM";
}

std::string elementTypeName(int32_t elementType) {
  static constexpr StringRef names[] = {
      "UNDEFINED",      "FLOAT",      "UINT8",
      "INT8",           "UINT16",     "INT16",
      "INT32",          "INT64",      "STRING",
      "BOOL",           "FLOAT16",    "DOUBLE",
      "UINT32",         "UINT64",     "COMPLEX64",
      "COMPLEX128",     "BFLOAT16",   "FLOAT8E4M3FN",
      "FLOAT8E4M3FNUZ", "FLOAT8E5M2", "FLOAT8E5M2FNUZ",
      "UINT4",          "INT4",       "FLOAT4E2M1",
      "FLOAT8E8M0",     "UINT2",      "INT2"};
  return uint32_t(elementType) < std::size(names)
             ? names[elementType].str()
             : formatText("number {}", elementType);
}
} // namespace cfgc::onnx
