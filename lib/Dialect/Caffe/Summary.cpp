//===- Summary.cpp - A net as a table of its layers or blobs --------------===//
#include "ShapeInference.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

static ir::Array listNames(const Net &net, ArrayRef<Port> ports) {
  ir::Array names;
  for (Port port : ports)
    names.emplace_back(net.blobs[port.blob].name);
  return names;
}

static ir::Array listSizes(const Extent &extent,
                           std::optional<int64_t> otherwise = std::nullopt) {
  // A pool ignores half a pair beside `kernel_size`.
  if (extent.hasPair() && extent.sizes.empty())
    return {extent.h.asInt(), extent.w.asInt()};
  ir::Array sizes;
  for (ir::Value size : extent.sizes)
    sizes.emplace_back(size.asInt());
  if (sizes.empty() && otherwise)
    sizes.emplace_back(*otherwise);
  return sizes;
}

static void addLayerRow(const Net &net, const Node &node, ir::Array &cells) {
  Layer layer = net.read(node);
  Settings settings = net.settingsOf(layer);
  auto addIf = [&](bool applies, ir::Datum cell) {
    cells.push_back(applies ? std::move(cell) : ir::Datum(nullptr));
  };
  cells.emplace_back(node.name);
  cells.emplace_back(layer.typeName);
  cells.emplace_back(node.phases);
  cells.emplace_back(listNames(net, node.bottoms));
  cells.emplace_back(listNames(net, node.tops));
  addIf(layer.hasNumOutput() && settings.numOutput, settings.numOutput.asInt());
  addIf(layer.hasWindow() && !settings.globalPooling.asBool(),
        listSizes(settings.kernel()));
  addIf(layer.hasWindow(), listSizes(settings.stride(), 1));
  addIf(layer.hasWindow(), listSizes(settings.pad(), 0));
}

static ir::Datum listDims(Shape shape) {
  ir::Array dims;
  for (Dim dim : shape)
    dims.push_back(dim == unknownDim ? ir::Datum(nullptr) : dim);
  return dims;
}

static void addBlobRow(const Net &net, const BlobRow &row, ir::Array &cells) {
  cells.emplace_back(row.node ? row.node->name : "input");
  cells.emplace_back(net.blobs[row.blob].name);
  cells.push_back(row.shape ? listDims(*row.shape) : nullptr);
  cells.push_back(row.parameters ? ir::Datum(*row.parameters) : nullptr);
}

emit::Report caffe::summarize(ArrayRef<Unit> units, ArrayRef<StringRef> by) {
  bool isByBlob = llvm::is_contained(by, "blob");
  emit::Report report;
  if (isByBlob)
    report.columns = {{"layer"},
                      {"blob"},
                      {.name = "shape",
                       .separator = "x",
                       .nullElement = "?",
                       .emptyList = "scalar"},
                      {"parameters"}};
  else
    report.columns = {{"name"},        {"type"},        {"phase"},
                      {"bottom"},      {"top"},         {"num_output"},
                      {"kernel", "x"}, {"stride", "x"}, {"pad", "x"}};
  bool namesFiles = units.size() > 1;
  if (namesFiles)
    report.columns.insert(report.columns.begin(), {"file"});

  for (const Unit &unit : units) {
    std::unique_ptr<Net> net = buildNet(unit, "'summary'");
    if (!net)
      continue;
    auto addRows = [&](const auto &rows, auto addRow) {
      if (!namesFiles)
        report.cells.reserve(rows.size() * report.columns.size());
      for (const auto &row : rows) {
        if (namesFiles)
          report.cells.emplace_back(unit.path);
        addRow(*net, row, report.cells);
      }
    };
    if (isByBlob)
      addRows(inferBlobs(*net, unit), addBlobRow);
    else
      addRows(net->nodes, addLayerRow);
  }
  return report;
}
