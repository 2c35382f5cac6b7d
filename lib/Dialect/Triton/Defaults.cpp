//===- Defaults.cpp - What the server fills in ----------------------------===//
#include "Triton.h"

#include "cfgc/IR/Builder.h"

namespace cfgc::dialect::triton {
namespace {
/// Builds a copy of a message with some fields replaced. A field that a fork's
/// schema lacks, or gives another type, is left as it is. Patches nest: the
/// innermost one is written to until it is closed.
class Patch {
public:
  /// \p base may be absent. What is added counts as written at \p loc.
  Patch(ir::Builder &builder, ir::Message base, SourceLoc loc)
      : builder(builder), base(base), loc(loc) {
    builder.open(base.type(), loc);
  }

  ir::Message original() const { return base; }
  ir::Value operator[](StringRef name) const { return base[name]; }

  /// Sets a string that is empty.
  void fillText(StringRef name, StringRef text) {
    ir::Value old = base[name];
    if (!text.empty() && isEmpty(old) && replace(old))
      builder.addString(*old.field(), loc, builder.storage().save(text));
  }

  /// Sets an integer or a bool, or makes it the only element of a list.
  void setNumber(StringRef name, schema::Bits bits) {
    ir::Value old = base[name];
    bool isBool = old.field() && old.field()->kind == schema::Kind::Bool;
    if ((isInteger(old.field()) || (isBool && bits <= 1)) && replace(old))
      builder.addNumber(*old.field(), loc, bits);
  }

  /// Patches each message of a field, or a new one if the field has none.
  void edit(StringRef name, function_ref<void(Patch &)> editor) {
    ir::Values old = base.all(name);
    const schema::Field *field = old.field();
    if (!field || !field->isMessage() || field->isMap() || field->isOpaque() ||
        !replace(old.front()))
      return;
    auto patch = [&](ir::Message message) {
      Patch inner(builder, message, message ? message.loc() : loc);
      editor(inner);
      builder.addMessage(*field, inner.close());
    };
    if (old.empty())
      patch(ir::Message(field->message));
    for (ir::Value value : old)
      patch(value.asMessage());
  }

  ir::Message close() {
    builder.setFilling(!base);
    for (ir::Values values : base.fields())
      if (!llvm::is_contained(replaced, values.field()))
        builder.addAll(values);
    return builder.close();
  }

private:
  /// Returns false for a field that could push a written one out of its oneof.
  bool replace(ir::Value old) {
    if (old.field()->inOneof() && base && !old)
      return false;
    replaced.push_back(old.field());
    builder.setFilling(true);
    return true;
  }

  ir::Builder &builder;
  ir::Message base;
  SourceLoc loc;
  SmallVector<const schema::Field *, 8> replaced;
};
} // namespace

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
