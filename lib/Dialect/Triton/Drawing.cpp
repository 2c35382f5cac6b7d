//===- Drawing.cpp - The data flow as a Graphviz graph --------------------===//
#include "DataFlow.h"
#include "Triton.h"

#include "cfgc/Emit/Dot.h"

namespace cfgc::dialect::triton {
/// A model that is no ensemble, as one step from its inputs to its outputs.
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

std::optional<std::string> drawGraph(const Unit &unit) {
  using emit::quoteForDot;
  DataFlow flow{Config(unit.root)};
  std::string name = modelName(unit.root, unit.path);
  if (flow.steps.empty())
    flow.steps.push_back(asOneStep(flow, name));
  auto nodeOf = [](const DataFlow::Tensor &tensor) {
    return quoteForDot("t:" + tensor.name.str());
  };

  std::string dot = formatText("digraph {} {{\n", quoteForDot(name));
  auto tensors = llvm::to_vector(llvm::make_pointer_range(flow.tensors));
  std::ranges::sort(tensors, std::less(), &DataFlow::Tensor::name);
  for (const DataFlow::Tensor *tensor : tensors)
    dot += formatText(
        "  {} [label={}{}];\n", nodeOf(*tensor), quoteForDot(tensor->name),
        tensor->isInput || tensor->isOutput ? ", peripheries=2" : "");

  for (auto [index, step] : llvm::enumerate(flow.steps)) {
    dot += formatText("  \"s:{}\" [label={}, shape=box];\n", index,
                      quoteForDot(step.modelName));
    for (auto *ports : {&step.reads, &step.writes})
      std::ranges::stable_sort(*ports, std::less(), &DataFlow::Port::key);
    for (const DataFlow::Port &read : step.reads)
      dot += formatText("  {} -> \"s:{}\" [label={}];\n",
                        nodeOf(flow.tensors[read.tensor]), index,
                        quoteForDot(read.key));
    for (const DataFlow::Port &write : step.writes)
      dot += formatText("  \"s:{}\" -> {} [label={}];\n", index,
                        nodeOf(flow.tensors[write.tensor]),
                        quoteForDot(write.key));
  }
  dot += "}\n";
  return dot;
}
} // namespace cfgc::dialect::triton
