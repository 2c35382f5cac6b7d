//===- Summary.cpp - A net as a table of its layers -----------------------===//
#include "Caffe.h"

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

static void addRow(const Net &net, const Node &node, ir::Array &cells) {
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

emit::Report caffe::summarize(ArrayRef<Unit> units,
                              ArrayRef<StringRef> /*by*/) {
  emit::Report report;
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
    if (!namesFiles)
      report.cells.reserve(net->nodes.size() * report.columns.size());
    for (const Node &node : net->nodes) {
      if (namesFiles)
        report.cells.emplace_back(unit.path);
      addRow(*net, node, report.cells);
    }
  }
  return report;
}
