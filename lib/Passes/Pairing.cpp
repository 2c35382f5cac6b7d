//===- Pairing.cpp - What belongs together in two trees -------------------===//
#include "cfgc/Passes/Pairing.h"

#include "cfgc/Basic/NameNumbers.h"
#include "cfgc/Basic/Unicode.h"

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

NamePairing::NamePairing(ir::Values leftList, ir::Values rightList) {
  NameNumbers names;
  names.reserve(leftList.size() + rightList.size());
  for (auto [list, elements] :
       {std::pair(leftList, &left), std::pair(rightList, &right)}) {
    elements->reserve(list.size());
    const schema::Field &name = *nameFieldOf(list);
    for (ir::Value element : list) {
      ir::prefetchLaterMessage(list.slots().drop_front(elements->size()));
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
  pair(names.finish());
}

void NamePairing::pair(ArrayRef<uint32_t> numbers) {
  // The elements of one name. Those on the left that wait for a partner form a
  // chain, earliest first.
  struct Group {
    uint32_t waiting = unpaired;
    bool isOnLeft = false, isOnRight = false, isRepeated = false;
  };
  SmallVector<Group, 4> groups(
      numbers.empty() ? 0 : *llvm::max_element(numbers) + 1);
  SmallVector<uint32_t, 4> nextWaiting(left.size());
  for (uint32_t index = left.size(); index--;) {
    Group &group = groups[numbers[index]];
    nextWaiting[index] = std::exchange(group.waiting, index);
    group.isRepeated |= std::exchange(group.isOnLeft, true);
  }
  for (auto [index, element] : llvm::enumerate(right)) {
    Group &group = groups[numbers[left.size() + index]];
    group.isRepeated |= std::exchange(group.isOnRight, true);
    element.partner = group.waiting;
    if (!element.isPaired())
      continue;
    left[element.partner].partner = index;
    group.waiting = nextWaiting[element.partner];
  }
  for (auto *side : {&left, &right})
    for (Element &element : *side)
      element.isNameRepeated = groups[numbers.consume_front()].isRepeated;
}
