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

/// Each `tensor` indexes \p names, until the constructor has numbered those.
static SmallVector<DataFlow::Port, 2> readPorts(ir::Values map,
                                                NameList &names) {
  SmallVector<DataFlow::Port, 2> ports;
  for (ir::Value entry : entries(map))
    ports.push_back({entry.key().asString(),
                     names.add(entry.mapped().asString()), entry.key().loc(),
                     entry.mapped().loc()});
  return ports;
}

DataFlow::DataFlow(const Config &config) {
  NameList names;
  for (ir::Value input : config.inputs)
    inputs.push_back(names.add(input["name"].asString()));
  for (ir::Value output : config.outputs)
    outputs.push_back(names.add(output["name"].asString()));
  steps.reserve(config.steps().size());
  for (ir::Value message : config.steps())
    steps.push_back({message, message["model_name"].asString(),
                     readPorts(message.all("input_map"), names),
                     readPorts(message.all("output_map"), names)});

  tensors.reserve(steps.size() + inputs.size());
  SmallVector<uint32_t> tensorOf =
      numberNames(names, [&](StringRef name) { tensors.push_back({name}); });
  auto renumber = [&](unsigned &index) -> Tensor & {
    index = tensorOf[index];
    return tensors[index];
  };
  for (unsigned &input : inputs)
    renumber(input).isInput = true;
  for (unsigned &output : outputs)
    renumber(output).isOutput = true;
  for (auto [index, step] : llvm::enumerate(steps)) {
    for (Port &read : step.reads)
      renumber(read.tensor).readers.push_back(index);
    for (Port &write : step.writes)
      renumber(write.tensor).writers.push_back(index);
  }
}

namespace {
/// Lists of indices, packed. A schedule jumps about, and each jump waits for
/// the one before, so what it reads must be small enough for the cache. Without
/// packing, checking a long ensemble takes 23% longer.
struct PackedLists {
  template <typename Range> void add(const Range &list) {
    llvm::copy(list, std::back_inserter(items));
    starts.push_back(items.size());
  }
  ArrayRef<unsigned> operator[](size_t index) const {
    return {items.data() + starts[index], items.data() + starts[index + 1]};
  }

  std::vector<unsigned> starts{0}, items;
};
} // namespace

DataFlow::Schedule DataFlow::schedule() const {
  Schedule result{{}, std::vector<bool>(tensors.size())};
  PackedLists readers, writes;
  std::vector<unsigned> awaitedReads;
  for (const Tensor &tensor : tensors)
    readers.add(tensor.readers);
  for (const Step &step : steps) {
    writes.add(llvm::map_range(step.writes,
                               [](const Port &port) { return port.tensor; }));
    awaitedReads.push_back(step.reads.size());
  }
  auto makeReady = [&](unsigned tensor) {
    if (result.isReady[tensor])
      return;
    result.isReady[tensor] = true;
    for (unsigned reader : readers[tensor])
      if (--awaitedReads[reader] == 0)
        result.order.push_back(reader);
  };
  for (auto [index, tensor] : llvm::enumerate(tensors))
    if (tensor.isInput || tensor.writers.empty())
      makeReady(index);
  // The order is also the queue, so it grows on the way.
  for (size_t next = 0; next != result.order.size(); ++next)
    for (unsigned tensor : writes[result.order[next]])
      makeReady(tensor);
  return result;
}
} // namespace cfgc::dialect::triton
