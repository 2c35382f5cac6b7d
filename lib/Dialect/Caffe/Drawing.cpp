//===- Drawing.cpp - A net as a Graphviz graph ----------------------------===//
#include "ShapeInference.h"

#include "cfgc/Emit/Dot.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::dialect;
using namespace cfgc::dialect::caffe;

/// A reader, the index of its bottom, and a writer. Writers count the inputs
/// first and then the layers.
using Edge = std::tuple<uint32_t, uint32_t, uint32_t>;

static std::vector<Edge> findEdges(const Net &net) {
  constexpr uint32_t noWriter = ~0U;
  llvm::DenseSet<Edge> edges;
  std::vector<uint32_t> writers;
  for (size_t state : net.checkedStates.set_bits()) {
    writers.assign(net.blobs.size(), noWriter);
    for (auto [index, input] : llvm::enumerate(net.inputs))
      writers[input.blob] = index;
    for (auto [reader, node] : llvm::enumerate(net.nodes)) {
      if (!node.states.test(state))
        continue;
      for (auto [index, bottom] : llvm::enumerate(node.bottoms))
        if (writers[bottom.blob] != noWriter)
          edges.insert({reader, index, writers[bottom.blob]});
      for (Port top : node.tops)
        writers[top.blob] = net.inputs.size() + reader;
    }
  }
  std::vector<Edge> sorted(edges.begin(), edges.end());
  llvm::sort(sorted);
  return sorted;
}

static void drawNodes(const Net &net, raw_ostream &os) {
  for (auto [index, input] : llvm::enumerate(net.inputs))
    os << "  i" << index
       << " [label=" << emit::quoteForDot(net.blobs[input.blob].name)
       << ", shape=ellipse];\n";
  for (auto [index, node] : llvm::enumerate(net.nodes)) {
    std::string label =
        formatText("{}\n{}", node.name, net.read(node).typeName);
    if (node.phases != "all")
      label += formatText("\n{}", node.phases);
    os << "  l" << index << " [label=" << emit::quoteForDot(label) << "];\n";
  }
}

static void drawEdges(const Net &net, const Unit &unit, raw_ostream &os) {
  std::vector<BlobRow> rows = inferBlobs(net, unit);
  auto keyOf = [](const BlobRow &row) { return std::pair(row.node, row.blob); };
  std::ranges::stable_sort(rows, {}, keyOf);

  // A layer may read one blob several times.
  llvm::DenseSet<Edge> drawn;
  for (auto [reader, index, writer] : findEdges(net)) {
    uint32_t blob = net.nodes[reader].bottoms[index].blob;
    if (!drawn.insert({reader, blob, writer}).second)
      continue;
    const Node *node = nullptr;
    if (writer < net.inputs.size()) {
      os << "  i" << writer;
    } else {
      node = &net.nodes[writer - net.inputs.size()];
      os << "  l" << writer - net.inputs.size();
    }
    std::string label = net.blobs[blob].name.str();
    auto row = std::ranges::lower_bound(rows, std::pair(node, blob), {}, keyOf);
    if (row->shape)
      label += "\n" + formatShape(*row->shape);
    os << " -> l" << reader << " [label=" << emit::quoteForDot(label) << "];\n";
  }
}

std::optional<std::string> caffe::drawGraph(const Unit &unit) {
  std::unique_ptr<Net> net = buildNet(unit, "--emit=dot");
  if (!net)
    return std::nullopt;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "digraph " << emit::quoteForDot(unit.root["name"].asString())
     << " {\n  node [shape=box];\n";
  drawNodes(*net, os);
  drawEdges(*net, unit, os);
  os << "}\n";
  return text;
}
