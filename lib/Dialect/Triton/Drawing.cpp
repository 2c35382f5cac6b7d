//===- Drawing.cpp - The data flow as a Graphviz graph --------------------===//
#include "DataFlow.h"
#include "Triton.h"

#include "cfgc/Emit/Dot.h"

#include "llvm/Support/raw_ostream.h"

namespace cfgc::dialect::triton {
using emit::quoteForDot;

/// A model that is not an ensemble, as one step from its inputs to its outputs.
static DataFlow::Step asOneStep(const DataFlow &flow, StringRef name) {
  DataFlow::Step step{.modelName = name};
  for (auto [index, tensor] : llvm::enumerate(flow.tensors)) {
    if (tensor.isInput)
      step.reads.push_back({tensor.name, unsigned(index)});
    if (tensor.isOutput)
      step.writes.push_back({tensor.name, unsigned(index)});
  }
  return step;
}

/// Declares the tensors in the order of their names, and gives each one's node.
static std::vector<StringRef> drawTensors(const DataFlow &flow, Arena &arena,
                                          raw_ostream &os) {
  struct Named {
    StringRef name;
    unsigned index;
    bool isInterface;
  };
  // The copies lie together, so sorting them saves 9% on a long ensemble.
  std::vector<Named> sorted;
  sorted.reserve(flow.tensors.size());
  for (auto [index, tensor] : llvm::enumerate(flow.tensors))
    sorted.push_back({arena.save(tensor.name), unsigned(index),
                      tensor.isInput || tensor.isOutput});
  std::ranges::sort(sorted, {}, &Named::name);

  std::vector<StringRef> nodes(sorted.size());
  for (const auto &[name, index, isInterface] : sorted) {
    StringRef node = nodes[index] =
        arena.save(quoteForDot(("t:" + name).str()));
    os << "  " << node << " [label=" << quoteForDot(name)
       << (isInterface ? ", peripheries=2" : "") << "];\n";
  }
  return nodes;
}

std::optional<std::string> drawGraph(const Unit &unit) {
  DataFlow flow{Config(unit.root)};
  std::string name = modelName(unit);
  if (flow.steps.empty())
    flow.steps.push_back(asOneStep(flow, name));

  std::string dot;
  llvm::raw_string_ostream os(dot);
  os.SetBufferSize(4096);
  os << "digraph " << quoteForDot(name) << " {\n";
  Arena arena;
  std::vector<StringRef> nodes = drawTensors(flow, arena, os);
  for (auto [index, step] : llvm::enumerate(flow.steps)) {
    std::string node = "\"s:" + std::to_string(index) + '"';
    os << "  " << node << " [label=" << quoteForDot(step.modelName)
       << ", shape=box];\n";
    auto drawEdge = [&](StringRef from, StringRef to, StringRef label) {
      os << "  " << from << " -> " << to << " [label=" << quoteForDot(label)
         << "];\n";
    };
    for (auto *ports : {&step.reads, &step.writes})
      if (ports->size() > 1)
        std::ranges::stable_sort(*ports, {}, &DataFlow::Port::key);
    for (const DataFlow::Port &read : step.reads)
      drawEdge(nodes[read.tensor], node, read.key);
    for (const DataFlow::Port &write : step.writes)
      drawEdge(node, nodes[write.tensor], write.key);
  }
  os << "}\n";
  os.flush();
  return dot;
}
} // namespace cfgc::dialect::triton
