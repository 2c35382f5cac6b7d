//===- Versions.cpp - Keeping the symbols of different headers apart ------===//
#include "Versions.h"
#include "Support.h"

#include "cfgc/Basic/Format.h"

#include "llvm/ADT/SCCIterator.h"

using namespace cfgc;
using namespace cfgc::emit;
using namespace cfgc::emit::cpp;

namespace {
struct Node {
  StringRef cppName;
  std::vector<const Node *> uses;
};
} // namespace

template <> struct llvm::GraphTraits<const Node *> {
  using NodeRef = const Node *;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;

  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef entry) { return entry; }
  static ChildIteratorType child_begin(NodeRef of) { return of->uses.begin(); }
  static ChildIteratorType child_end(NodeRef of) { return of->uses.end(); }
  // NOLINTEND(readability-identifier-naming)
};

std::string cpp::versionNamespace(uint64_t version) {
  return formatText("v{}_{:016x}", StringRef(supportVersion), version);
}

/// It is no guard's name, since no mangled name starts with a digit.
std::string cpp::versionMacro(uint64_t version) {
  return formatText("{}{}_{:016x}", StringRef(guardPrefix),
                    StringRef(supportVersion), version);
}

uint64_t cpp::combineUnordered(std::vector<uint64_t> hashes) {
  llvm::sort(hashes);
  uint64_t combined = 0;
  for (uint64_t hash : hashes)
    combined = combineHashes(combined, hash);
  return combined;
}

Hashes cpp::computeVersions(const Model &model, const Hashes &own) {
  llvm::DenseMap<StringRef, Node> nodes;
  for (StringRef name : llvm::make_first_range(own))
    nodes[name].cppName = name;
  auto addUse = [&](const Declaration &user, StringRef name) {
    if (auto used = nodes.find(name); used != nodes.end() && !user.isLocal())
      nodes.find(user.cppName)->second.uses.push_back(&used->second);
  };
  // A struct does not use its extensions, as headers may load different ones.
  for (const Struct &structure : model.structs) {
    for (const Member &member : structure.members)
      if (!member.field->isExtension())
        addUse(structure, member.valueType);
    for (const Alias &alias : structure.aliases)
      addUse(structure, alias.target->cppName);
  }
  for (const Extension &extension : model.extensions) {
    addUse(extension, extension.extendee->cppName);
    addUse(extension, extension.member->valueType);
  }
  Node entry;
  for (const Node &node : llvm::make_second_range(nodes))
    entry.uses.push_back(&node);

  // Types that reach each other share a version, and come after all others that
  // they reach. So no version depends on the root.
  Hashes versions;
  for (auto cycle = llvm::scc_begin<const Node *>(&entry);
       cycle->front() != &entry; ++cycle) {
    std::vector<uint64_t> parts;
    for (const Node *node : *cycle) {
      parts.push_back(own.at(node->cppName));
      for (const Node *used : node->uses)
        parts.push_back(versions.lookup(used->cppName));
    }
    uint64_t version = combineUnordered(std::move(parts));
    for (const Node *node : *cycle)
      versions[node->cppName] = version;
  }
  return versions;
}
