//===- Members.cpp - Which models the ensembles are made of ---------------===//
#include "Members.h"

#include "llvm/ADT/SCCIterator.h"

template <> struct llvm::GraphTraits<cfgc::dialect::triton::Member *> {
  using NodeRef = cfgc::dialect::triton::Member *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;

  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming)
  static auto child_begin(NodeRef node) { return node->members.begin(); }
  static auto child_end(NodeRef node) { return node->members.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace cfgc::dialect::triton {
MemberGraph::MemberGraph(ArrayRef<Model> models) : nodes(models.size()) {
  for (auto [node, model] : llvm::zip_equal(nodes, models)) {
    node.model = &model;
    // The server overwrites an ensemble's own flag with what its steps imply.
    node.isDecoupled = model.config && !model.config->isEnsemble() &&
                       model.config->isDecoupled();
    node.isAffected = model.directory->isChecked;
    if (!model.isAlternative)
      byName[model.name].push_back(&node);
  }
  for (Member &node : nodes)
    if (const std::optional<Config> &config = node.model->config;
        config && config->isEnsemble() && DataFlow::isKnown(*config))
      link(node);
  findCyclesAndStreams();
}

Member *MemberGraph::find(StringRef name, const Member &ensemble) const {
  auto found = byName.find(name);
  if (found == byName.end())
    return nullptr;
  for (Member *member : found->second)
    if (member->model->repository == ensemble.model->repository)
      return member;
  return found->second.front();
}

static void indexTensors(Member &member) {
  const std::optional<Config> &config = member.model->config;
  if (!config || std::exchange(member.isIndexed, true))
    return;
  for (ir::Value input : config->inputs) {
    ir::Value name = input["name"];
    if (member.inputs.insert({name.asString(), input}).second &&
        isText(name.field()) && !input["optional"].asBool())
      member.requiredInputs.push_back(name);
  }
  for (ir::Value output : config->outputs)
    member.outputs.insert({output["name"].asString(), output});
  for (const TensorsByName *tensors : {&member.inputs, &member.outputs})
    member.hasPlaceholders |=
        llvm::any_of(llvm::make_first_range(*tensors), hasPlaceholder);
}

void MemberGraph::link(Member &ensemble) {
  ensemble.flow = std::make_unique<DataFlow>(*ensemble.model->config);
  for (const DataFlow::Step &step : ensemble.flow->steps)
    if (Member *member = find(step.modelName, ensemble)) {
      ensemble.members.push_back(member);
      indexTensors(*member);
    }
}

/// Tarjan's algorithm gives the strongly connected components with members
/// first, and without recursion, however deep the ensembles nest.
void MemberGraph::findCyclesAndStreams() {
  Member everything;
  llvm::append_range(everything.members, llvm::make_pointer_range(nodes));
  unsigned cycles = 0;
  for (auto component = llvm::scc_begin(&everything); !component.isAtEnd();
       ++component) {
    auto holdsWithin = [&](bool Member::*flag) {
      return llvm::any_of(*component, [&](const Member *node) {
        return node->*flag || llvm::any_of(node->members, std::mem_fn(flag));
      });
    };
    bool isDecoupled = holdsWithin(&Member::isDecoupled);
    bool isAffected = holdsWithin(&Member::isAffected);
    unsigned cycle = component.hasCycle() ? ++cycles : 0;
    for (Member *node : *component) {
      node->isDecoupled = isDecoupled;
      node->cycle = cycle;
      node->isAffected = isAffected;
    }
  }
}
} // namespace cfgc::dialect::triton
