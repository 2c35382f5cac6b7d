//===- DataFlow.cpp - The steps and tensors of an ensemble ----------------===//
#include "DataFlow.h"

namespace cfgc::dialect::triton {
static bool isMapOfNames(ir::Values map) {
  const schema::Field *field = entries(map).field();
  return field && field->message->keyField().isText() &&
         field->message->valueField().isText();
}

bool DataFlow::isKnown(const Config &config) {
  ir::Value step = config.steps().front();
  return isText(config.inputs.front()["name"].field()) &&
         isText(config.outputs.front()["name"].field()) &&
         isText(step["model_name"].field()) &&
         isMapOfNames(step.all("input_map")) &&
         isMapOfNames(step.all("output_map"));
}

DataFlow::DataFlow(const Config &config) {
  size_t stepCount = config.steps().size();
  steps.reserve(stepCount);
  tensors.reserve(stepCount + 1);
  indices.reserve(stepCount + 1);

  for (ir::Value input : config.inputs)
    tensors[intern(input["name"].asString())].isInput = true;
  for (ir::Value output : config.outputs)
    tensors[intern(output["name"].asString())].isOutput = true;
  for (ir::Value message : config.steps())
    steps.push_back({message, message["model_name"].asString(),
                     readPorts(message.all("input_map")),
                     readPorts(message.all("output_map"))});
  // In a loop of their own, the cache misses on the tensors overlap.
  for (auto [index, step] : llvm::enumerate(steps)) {
    for (const Port &read : step.reads)
      tensors[read.tensor].readers.push_back(index);
    for (const Port &write : step.writes)
      tensors[write.tensor].writers.push_back(index);
  }
}

unsigned DataFlow::intern(StringRef name) {
  auto [entry, isNew] =
      indices.try_emplace(llvm::CachedHashStringRef(name), tensors.size());
  if (isNew)
    tensors.push_back({name});
  return entry->second;
}

SmallVector<DataFlow::Port, 2> DataFlow::readPorts(ir::Values map) {
  SmallVector<Port, 2> ports;
  for (ir::Value entry : entries(map))
    ports.push_back({entry.key().asString(), intern(entry.mapped().asString()),
                     entry.key().loc(), entry.mapped().loc()});
  return ports;
}

DataFlow::Schedule DataFlow::schedule() const {
  Schedule result{{}, std::vector<bool>(tensors.size())};
  std::vector<unsigned> readyReads(steps.size());
  auto makeReady = [&](unsigned tensor) {
    if (result.isReady[tensor])
      return;
    result.isReady[tensor] = true;
    for (unsigned reader : tensors[tensor].readers)
      if (++readyReads[reader] == steps[reader].reads.size())
        result.order.push_back(reader);
  };
  for (auto [index, tensor] : llvm::enumerate(tensors))
    if (tensor.isInput || tensor.writers.empty())
      makeReady(index);
  // The order is also the queue, so it grows on the way.
  for (size_t next = 0; next != result.order.size(); ++next)
    for (const Port &write : steps[result.order[next]].writes)
      makeReady(write.tensor);
  return result;
}
} // namespace cfgc::dialect::triton
