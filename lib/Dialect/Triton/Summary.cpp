//===- Summary.cpp - The table of tuning settings -------------------------===//
#include "Triton.h"

namespace cfgc::dialect::triton {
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

emit::Report summarize(ArrayRef<Unit> units, StringRef) {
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
  for (const Unit &unit : units) {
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

} // namespace cfgc::dialect::triton
