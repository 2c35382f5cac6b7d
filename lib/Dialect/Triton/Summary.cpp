//===- Summary.cpp - The table of tuning settings -------------------------===//
#include "Triton.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace cfgc::dialect::triton {
static constexpr StringRef notKnown = "NA";

static ir::Datum orNotKnown(StringRef text) {
  return ir::Datum(text.empty() ? notKnown : text);
}

/// Without a group, the server makes one that has only defaults.
static ir::Datum countInstances(const Config &config) {
  ir::Values groups = config.all("instance_group");
  if (!isInteger(groups.front()["count"].field()) ||
      (groups.empty() && config["ensemble_scheduling"]))
    return ir::Datum(notKnown);
  SmallVector<ir::Value> counted(groups.begin(), groups.end());
  if (groups.empty())
    counted.push_back(groups.front());
  int64_t sum = 0;
  for (ir::Value group : counted)
    if (int64_t count = config.instanceCount(group.asMessage());
        count == 0 || llvm::AddOverflow(sum, count, sum))
      return ir::Datum(notKnown);
  return ir::Datum(sum);
}

static std::string listKinds(const Config &config) {
  llvm::SetVector<std::string, SmallVector<std::string>, std::set<std::string>>
      kinds;
  for (ir::Value group : config.all("instance_group"))
    if (ir::Value kind = group["kind"]; isEnum(kind.field()))
      kinds.insert(toString(kind));
  return kinds.empty() ? "KIND_AUTO" : llvm::join(kinds, " ");
}

static ir::Array preferredSizes(ir::Message root) {
  Numbers sizes =
      toNumbers(root["dynamic_batching"].all("preferred_batch_size"));
  return {sizes.begin(), sizes.end()};
}

/// Those of the CPU come after those of the GPU. Absent if there is none.
static ir::Value lastAccelerator(ir::Message root) {
  ir::Value lists = root["optimization"]["execution_accelerators"], last;
  for (StringRef list :
       {"gpu_execution_accelerator", "cpu_execution_accelerator"})
    for (ir::Value accelerator : lists.all(list))
      last = accelerator;
  return last;
}

emit::Report summarize(ArrayRef<Unit> units, ArrayRef<StringRef>) {
  static constexpr StringRef parameters[] = {
      "execution_mode", "inter_op_thread_count", "intra_op_thread_count"};

  emit::Report report;
  report.columns = {{"file"},       {"name"},
                    {"count"},      {"preferred_batch_size", " "},
                    {"back_end"},   {"precision"},
                    {"graph_level"}};
  for (StringRef key : parameters)
    report.columns.push_back({key});
  for (StringRef key : {"backend", "kind", "max_batch_size"})
    report.columns.push_back({key});

  std::vector<ir::Datum> &cells = report.cells;
  cells.reserve(units.size() * report.columns.size());
  for (const Unit &unit : units) {
    Config config(unit.root);
    ir::Value accelerator = lastAccelerator(unit.root);
    ir::Value graph = unit.root["optimization"]["graph"];
    cells.emplace_back(unit.path);
    cells.emplace_back(modelName(unit));
    cells.push_back(countInstances(config));
    cells.emplace_back(preferredSizes(unit.root));
    cells.push_back(orNotKnown(accelerator["name"].asString()));
    cells.push_back(orNotKnown(
        accelerator.all("parameters").lookUp("precision_mode").asString()));
    cells.push_back(graph ? ir::Datum(graph["level"].asInt())
                          : ir::Datum(notKnown));
    for (StringRef key : parameters) {
      ir::Value parameter = unit.root.all("parameters").lookUp(key);
      cells.emplace_back(parameter ? parameter["string_value"].asString()
                                   : notKnown);
    }
    cells.push_back(orNotKnown(config.backend));
    cells.emplace_back(listKinds(config));
    cells.push_back(config.maxBatchSize ? ir::Datum(*config.maxBatchSize)
                                        : ir::Datum(notKnown));
  }
  return report;
}
} // namespace cfgc::dialect::triton
