//===- Defaults.cpp - What the server fills in ----------------------------===//
#include "Patch.h"
#include "Triton.h"

namespace cfgc::dialect::triton {
static void fillBatchers(Patch &model, const Config &config) {
  auto preferFullBatches = [&](Patch &batcher) {
    if (config.batches() && !batcher["preferred_batch_size"])
      batcher.setNumber("preferred_batch_size", *config.maxBatchSize);
  };
  if (model["dynamic_batching"])
    model.edit("dynamic_batching", preferFullBatches);
  if (model["sequence_batching"])
    model.edit("sequence_batching", [&](Patch &batcher) {
      if (isZero(batcher["max_sequence_idle_microseconds"]))
        batcher.setNumber("max_sequence_idle_microseconds", 1'000'000);
      if (batcher["oldest"])
        batcher.edit("oldest", preferFullBatches);
    });
}

static void fillPinnedMemory(Patch &optimization) {
  for (StringRef name : {"input_pinned_memory", "output_pinned_memory"})
    if (!optimization[name])
      optimization.edit(name,
                        [](Patch &buffer) { buffer.setNumber("enable", 1); });
}

static void fillInstanceGroups(Patch &model, const Config &config,
                               StringRef name) {
  bool areWritten = bool(model["instance_group"]);
  if (!areWritten && model["ensemble_scheduling"])
    return;
  unsigned index = 0;
  model.edit("instance_group", [&](Patch &group) {
    if (!name.empty())
      group.fillText("name", areWritten ? formatText("{}_{}", name, index++)
                                        : name.str());
    if (group["count"].asDouble() < 1)
      group.setNumber("count", config.instanceCount(group.original()));
  });
}

ir::Message fillDefaults(const Unit &unit) {
  Config config(unit.root);
  std::string name = modelName(unit);
  ir::Builder builder(unit.context.arena, unit.context.diags);
  Patch model(builder, unit.root, unit.root.loc());

  model.fillText("name", name);
  model.fillText("backend", config.backend);
  model.fillText("platform", config.platform);
  model.fillText("default_model_filename", config.file);
  if (!model["version_policy"])
    model.edit("version_policy", [](Patch &policy) {
      policy.edit("latest",
                  [](Patch &latest) { latest.setNumber("num_versions", 1); });
    });
  fillBatchers(model, config);
  if (!model["ensemble_scheduling"])
    model.edit("optimization", fillPinnedMemory);
  fillInstanceGroups(model, config, name);
  return model.close();
}
} // namespace cfgc::dialect::triton
