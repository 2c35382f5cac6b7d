//===- Overviews.cpp - The tuning summary and the data flow graph ---------===//
#include "DataFlow.h"
#include "Triton.h"

#include "cfgc/Emit/Dot.h"

namespace cfgc::triton {
static int64_t instanceCount(ir::Message root) {
  uint64_t sum = 0;
  for (ir::Value group : root.all("instance_group"))
    sum += std::max<int64_t>(group["count"].asInt(), 1);
  return std::max<int64_t>(sum, 1);
}

static ir::Array preferredSizes(ir::Message root) {
  Numbers sizes =
      toNumbers(root["dynamic_batching"].all("preferred_batch_size"));
  return {sizes.begin(), sizes.end()};
}

/// The name and the precision of the last accelerators that have them.
static std::pair<StringRef, StringRef> acceleration(ir::Message root) {
  StringRef name = "CUDA", precision = "FP32";
  ir::Value lists = root["optimization"]["execution_accelerators"];
  for (StringRef list :
       {"gpu_execution_accelerator", "cpu_execution_accelerator"})
    for (ir::Value accelerator : lists.all(list)) {
      name = accelerator["name"].asString();
      if (ir::Value mode =
              lookUp(accelerator.all("parameters"), "precision_mode"))
        precision = mode.asString();
    }
  return {name, precision};
}

emit::Report summarize(ArrayRef<dialect::Unit> units, StringRef) {
  static constexpr StringRef notSet = "NA";
  static constexpr StringRef parameters[] = {
      "execution_mode", "inter_op_thread_count", "intra_op_thread_count"};

  emit::Report report;
  report.columns = {{"file"},       {"name"},
                    {"count"},      {"preferred_batch_size", " "},
                    {"back_end"},   {"precision"},
                    {"graph_level"}};
  for (StringRef key : parameters)
    report.columns.push_back({key});

  std::vector<ir::Datum> &cells = report.cells;
  cells.reserve(units.size() * report.columns.size());
  for (const dialect::Unit &unit : units) {
    auto [accelerator, precision] = acceleration(unit.root);
    ir::Value graph = unit.root["optimization"]["graph"];
    cells.emplace_back(unit.path);
    cells.emplace_back(modelName(unit.root, unit.path));
    cells.emplace_back(instanceCount(unit.root));
    cells.emplace_back(preferredSizes(unit.root));
    cells.emplace_back(accelerator);
    cells.emplace_back(precision);
    cells.push_back(graph ? ir::Datum(graph["level"].asInt())
                          : ir::Datum(notSet));
    for (StringRef key : parameters) {
      ir::Value parameter = lookUp(unit.root.all("parameters"), key);
      cells.emplace_back(parameter ? parameter["string_value"].asString()
                                   : notSet);
    }
  }
  return report;
}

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

std::optional<std::string> drawGraph(const dialect::Unit &unit) {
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
} // namespace cfgc::triton
