//===- Repeats.cpp - Settling what one message has twice ------------------===//
#include "Repeats.h"
#include "MapOrder.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::ir;
using schema::Field;

namespace {
/// Each function moves the slots that it keeps to the front, and counts them.
struct Settler {
  size_t settleOneofs(MutableArrayRef<Slot> slots) const;
  size_t settleList(const Field &field, MutableArrayRef<Slot> slots);
  size_t settleSingular(const Field &field, MutableArrayRef<Slot> slots) const;

  const schema::MessageType &type;
  bool merges;
  Arena &arena;
  DiagnosticEngine &diags;
  size_t slotCount;
  Block scratch; ///< All maps share it, since fresh pages are slow.
};
} // namespace

size_t Settler::settleOneofs(MutableArrayRef<Slot> slots) const {
  struct Contest {
    Slot winner;
    SourceLoc lastRival;
  };
  llvm::SmallDenseMap<int, Contest> contests;
  for (const Slot &slot : slots)
    if (const Field &field = type.fields[slot.field]; field.inOneof()) {
      Slot &winner =
          contests.try_emplace(field.oneof, Contest{slot}).first->second.winner;
      if (merges ? winner.loc < slot.loc : slot.loc < winner.loc)
        winner = slot;
    }
  for (const Slot &slot : slots)
    if (const Field &field = type.fields[slot.field]; field.inOneof())
      if (auto &[winner, lastRival] = contests[field.oneof];
          slot.field != winner.field)
        lastRival = std::max(lastRival, slot.loc);

  auto loses = [&](const Slot &slot) {
    const Field &field = type.fields[slot.field];
    if (!field.inOneof())
      return false;
    auto [winner, lastRival] = contests[field.oneof];
    // On the wire, a rival clears what the winner held before.
    if (slot.field == winner.field)
      return merges && slot.loc < lastRival;
    StringRef first = type.fields[winner.field].name;
    if (!merges)
      diags
          .report(
              slot.loc, rule::OneofConflict,
              "'{}' cannot be set beside '{}': both belong to the oneof '{}'",
              field.name, first, type.oneofs[field.oneof])
          .note(winner.loc, "'{}' is set here", first);
    return true;
  };
  return llvm::remove_if(slots, loses) - slots.begin();
}

size_t Settler::settleList(const Field &field, MutableArrayRef<Slot> slots) {
  size_t count =
      llvm::remove_if(
          slots, [](const Slot &slot) { return slot.has(Slot::EmptyList); }) -
      slots.begin();
  if (count <= 1 || !field.isMap())
    return std::max<size_t>(count, 1);
  const Field &keyField = field.message->keyField();
  if (!scratch.data())
    scratch = Block(slotCount * mapScratchBytes);
  return sortMap(
      keyField, slots.take_front(count), scratch,
      [&](const Slot &earlier, const Slot &later) {
        const Slot &key = later.children()[0];
        if (merges || key.has(Slot::Invalid) ||
            earlier.children()[0].has(Slot::Invalid))
          return;
        KeyRoom room;
        diags
            .report(later.loc, rule::DuplicateMapKey,
                    "'{}' has the key '{}' twice; this entry replaces the "
                    "earlier one",
                    field.name, spellKey(keyField, key, room))
            .note(earlier.loc, "the earlier entry is here");
      });
}

size_t Settler::settleSingular(const Field &field,
                               MutableArrayRef<Slot> slots) const {
  if (!merges) {
    auto isGuess = [](const Slot &slot) {
      return slot.has(Slot::Invalid) && !slot.loc;
    };
    slots = slots.take_front(
        std::max<size_t>(llvm::remove_if(slots, isGuess) - slots.begin(), 1));
    for (const Slot &slot : slots.drop_front())
      diags
          .report(slot.loc, rule::DuplicateField,
                  "'{}' is given twice, but takes only one value", field.name)
          .note(slots[0].loc, "its first value is here");
  } else if (field.isMessage()) {
    Builder builder(arena, diags, OnRepeat::Merge);
    builder.open(type, {});
    builder.open(field, slots.back().loc);
    for (const Slot &slot : slots)
      for (Values values : Value(field, slot).asMessage().fields())
        builder.addAll(values);
    builder.close();
    slots[0] = builder.close()[field].slot();
  } else {
    slots[0] = slots.back();
  }
  return 1;
}

size_t ir::settleRepeats(const schema::MessageType &type,
                         MutableArrayRef<Slot> slots, OnRepeat onRepeat,
                         Arena &arena, DiagnosticEngine &diags) {
  Settler settler{type, onRepeat == OnRepeat::Merge, arena, diags,
                  slots.size()};
  if (!type.oneofs.empty())
    slots = slots.take_front(settler.settleOneofs(slots));

  // What lies before the first repeat stays where it is.
  Slot *kept = std::adjacent_find(slots.begin(), slots.end(),
                                  [](const Slot &left, const Slot &right) {
                                    return left.field == right.field;
                                  });
  for (MutableArrayRef<Slot> rest(kept, slots.end()); !rest.empty();) {
    const Field &field = type.fields[rest[0].field];
    size_t count = 1;
    while (count != rest.size() && rest[count].field == field.index)
      ++count;
    MutableArrayRef<Slot> group = rest.take_front(count);
    rest = rest.drop_front(count);
    if (count > 1)
      count = field.isRepeated ? settler.settleList(field, group)
                               : settler.settleSingular(field, group);
    if (kept != group.begin())
      std::copy_n(group.begin(), count, kept);
    kept += count;
  }
  return kept - slots.begin();
}
