//===- Pairing.cpp - What belongs together in two trees -------------------===//
#include "cfgc/Passes/Pairing.h"

#include "cfgc/Basic/Repeats.h"
#include "cfgc/IR/Text.h"

using namespace cfgc;
using namespace cfgc::passes;

static constexpr auto compareKeys = [](ir::Value leftEntry,
                                       ir::Value rightEntry) {
  ir::Value left = leftEntry.key(), right = rightEntry.key();
  if (left.bits() == right.bits() && left.asString() == right.asString())
    return 0;
  if (!left.field()->isText())
    return ir::toString(left).compare(ir::toString(right));
  return isCanonicallyBefore(left.asString(), right.asString()) ? -1 : 1;
};

void passes::pairEntries(ir::Values left, ir::Values right,
                         function_ref<void(ir::Value, ir::Value)> onPair) {
  zipSorted(
      left, right, compareKeys, [](ir::Value) { return ir::Value(); }, onPair);
}

const schema::Field *passes::nameFieldOf(ir::Values list) {
  if (!isStructured(*list.field()))
    return nullptr;
  const schema::Field *name = list.field()->message->find("name");
  bool isString = name && name->kind == schema::Kind::String;
  return isString && !name->isRepeated ? name : nullptr;
}

NamePairing::NamePairing(ir::Values leftList, ir::Values rightList) {
  NameList names;
  names.reserve(leftList.size() + rightList.size());
  for (auto [list, elements] :
       {std::pair(leftList, &left), std::pair(rightList, &right)}) {
    elements->reserve(list.size());
    const schema::Field &name = *nameFieldOf(list);
    for (ir::Value element : list) {
      StringRef text = element.asMessage()[name].asString();
      if (text.empty()) {
        nameless = element;
        isNamelessOnLeft = elements == &left;
        return;
      }
      names.add(text);
      elements->push_back({text});
    }
  }
  pair(findFirstOccurrences(names));
}

void NamePairing::pair(ArrayRef<uint32_t> firsts) {
  // The elements of one name. Those on the left that wait for a partner form a
  // chain, earliest first.
  struct Group {
    uint32_t waiting = unpaired;
    bool isOnLeft = false, isOnRight = false, isRepeated = false;
  };
  SmallVector<Group, 4> groups(firsts.size());
  SmallVector<uint32_t, 4> nextWaiting(left.size());
  for (uint32_t index = left.size(); index--;) {
    Group &group = groups[firsts[index]];
    nextWaiting[index] = std::exchange(group.waiting, index);
    group.isRepeated |= std::exchange(group.isOnLeft, true);
  }
  for (auto [index, element] : llvm::enumerate(right)) {
    Group &group = groups[firsts[left.size() + index]];
    group.isRepeated |= std::exchange(group.isOnRight, true);
    element.partner = group.waiting;
    if (!element.isPaired())
      continue;
    left[element.partner].partner = index;
    group.waiting = nextWaiting[element.partner];
  }
  for (auto *side : {&left, &right})
    for (Element &element : *side)
      element.isNameRepeated = groups[firsts.consume_front()].isRepeated;
}
