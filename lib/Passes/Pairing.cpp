//===- Pairing.cpp - What belongs together in two trees of one schema -----===//
#include "Pairing.h"

#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::passes;

static int compareKeys(ir::Value leftEntry, ir::Value rightEntry) {
  ir::Value left = leftEntry.key(), right = rightEntry.key();
  if (!left.field()->isText())
    return left.bits() == right.bits()
               ? 0
               : ir::spellMapKey(left).compare(ir::spellMapKey(right));
  if (left.asString() == right.asString())
    return 0;
  return isCanonicallyBefore(left.asString(), right.asString()) ? -1 : 1;
}

void passes::pairEntries(ir::Values left, ir::Values right,
                         function_ref<void(ir::Value, ir::Value)> onPair) {
  ArrayRef<ir::Slot> leftRest = left.slots(), rightRest = right.slots();
  zipSorted(
      left, right, compareKeys, [](ir::Value) { return ir::Value(); },
      [&](ir::Value leftEntry, ir::Value rightEntry) {
        ir::prefetchEntries(leftRest = leftRest.drop_front(bool(leftEntry)));
        ir::prefetchEntries(rightRest = rightRest.drop_front(bool(rightEntry)));
        onPair(leftEntry, rightEntry);
      });
}

const schema::Field *passes::nameFieldOf(ir::Values list) {
  if (!holdsPlainMessages(*list.field()))
    return nullptr;
  const schema::Field *name = list.field()->message->find("name");
  bool isString = name && name->kind == schema::Kind::String;
  return isString && !name->isRepeated ? name : nullptr;
}

ir::Value passes::findNameless(ir::Values list, const schema::Field &name) {
  for (ir::Value element : list)
    if (element.asMessage()[name].asString().empty())
      return element;
  return {};
}

NamePairing::NamePairing(ir::Values leftList, ir::Values rightList,
                         const schema::Field &name) {
  for (auto [list, elements] :
       {std::pair(leftList, &left), std::pair(rightList, &right)}) {
    elements->reserve(list.size());
    for (ir::Value element : list)
      elements->push_back({element.asMessage()[name].asString()});
  }

  // The elements of one name. Those on the left that wait for a partner form a
  // chain, earliest first.
  struct Group {
    uint32_t waiting = unpaired;
    uint32_t leftCount = 0, rightCount = 0;
  };
  struct Link {
    uint32_t group, next;
  };
  SmallVector<Group, 4> groups;
  llvm::SmallDenseMap<llvm::CachedHashStringRef, uint32_t, 8> groupsByName;
  groupsByName.reserve(left.size());
  auto groupOf = [&](const Element &element) {
    auto [entry, isNew] = groupsByName.try_emplace(
        llvm::CachedHashStringRef(element.name), groups.size());
    if (isNew)
      groups.emplace_back();
    return entry->second;
  };

  SmallVector<Link, 4> leftLinks(left.size());
  for (uint32_t index = left.size(); index--;) {
    uint32_t group = groupOf(left[index]);
    leftLinks[index] = {group, std::exchange(groups[group].waiting, index)};
    ++groups[group].leftCount;
  }

  SmallVector<uint32_t, 4> rightGroups;
  for (auto [index, element] : llvm::enumerate(right)) {
    Group &group = groups[rightGroups.emplace_back(groupOf(element))];
    ++group.rightCount;
    element.partner = group.waiting;
    if (!element.isPaired())
      continue;
    left[element.partner].partner = index;
    group.waiting = leftLinks[element.partner].next;
  }

  auto repeats = [&](uint32_t group) {
    return groups[group].leftCount > 1 || groups[group].rightCount > 1;
  };
  for (auto [element, link] : llvm::zip_equal(left, leftLinks))
    element.isNameRepeated = repeats(link.group);
  for (auto [element, group] : llvm::zip_equal(right, rightGroups))
    element.isNameRepeated = repeats(group);
}
