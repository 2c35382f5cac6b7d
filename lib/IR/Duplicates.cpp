//===- Duplicates.cpp - Resolving what one message has twice --------------===//
#include "Duplicates.h"
#include "MapOrder.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Syntax/TextProtoEditor.h"

#include "llvm/ADT/DenseMap.h"

using namespace cfgc;
using namespace cfgc::ir;
using schema::Field;

namespace {
/// Each function moves the slots that it keeps to the front, and returns their
/// number.
struct DuplicateResolver {
  size_t resolveOneofs(MutableArrayRef<Slot> slots) const;
  size_t resolveList(const Field &field, MutableArrayRef<Slot> slots);
  size_t resolveSingular(const Field &field, MutableArrayRef<Slot> slots) const;
  void fixIfCopy(DiagnosticBuilder diagnostic, const Slot &earlier,
                 const Slot &later) const;

  const schema::MessageType &type;
  bool merges;
  Arena &arena;
  DiagnosticEngine &diags;
  size_t slotCount;
  Block scratch; ///< Shared by all maps, to reuse its pages.
};
} // namespace

void DuplicateResolver::fixIfCopy(DiagnosticBuilder diagnostic,
                                  const Slot &earlier,
                                  const Slot &later) const {
  if (diagnostic)
    diagnostic.suggestFix(
        syntax::TextProtoEditor(diags, later.loc).removeIfCopyOf(earlier.loc));
}

size_t DuplicateResolver::resolveOneofs(MutableArrayRef<Slot> slots) const {
  struct OneofState {
    Slot kept;
    SourceLoc lastOtherMember;
  };
  llvm::SmallDenseMap<int, OneofState> oneofs;
  for (const Slot &slot : slots)
    if (const Field &field = type.fields[slot.field]; field.inOneof()) {
      Slot &kept =
          oneofs.try_emplace(field.oneof, OneofState{slot}).first->second.kept;
      if (merges ? kept.loc < slot.loc : slot.loc < kept.loc)
        kept = slot;
    }
  for (const Slot &slot : slots)
    if (const Field &field = type.fields[slot.field]; field.inOneof())
      if (auto &[kept, lastOtherMember] = oneofs[field.oneof];
          slot.field != kept.field)
        lastOtherMember = std::max(lastOtherMember, slot.loc);

  auto isDropped = [&](const Slot &slot) {
    const Field &field = type.fields[slot.field];
    if (!field.inOneof())
      return false;
    auto [kept, lastOtherMember] = oneofs[field.oneof];
    // On the wire, another member clears what the kept one held before.
    if (slot.field == kept.field)
      return merges && slot.loc < lastOtherMember;
    StringRef first = type.fields[kept.field].name;
    if (!merges)
      diags
          .report(
              slot.loc, rule::OneofConflict,
              "'{}' cannot be set beside '{}': both belong to the oneof '{}'",
              field.name, first, type.oneofs[field.oneof])
          .note(kept.loc, "'{}' is set here", first);
    return true;
  };
  return llvm::remove_if(slots, isDropped) - slots.begin();
}

/// Protobuf prints maps sorted. Not sorting those again saves 5% on a graph.
static bool hasAscendingAsciiKeys(ArrayRef<Slot> entries) {
  return std::ranges::adjacent_find(entries, [](const Slot &left,
                                                const Slot &right) {
           const Slot &first = left.keyAndValue()[0],
                      &second = right.keyAndValue()[0];
           return !first.has(Slot::Verbatim) || !second.has(Slot::Verbatim) ||
                  first.text() >= second.text();
         }) == entries.end();
}

size_t DuplicateResolver::resolveList(const Field &field,
                                      MutableArrayRef<Slot> slots) {
  size_t count =
      llvm::remove_if(
          slots, [](const Slot &slot) { return slot.has(Slot::EmptyList); }) -
      slots.begin();
  if (count <= 1 || !field.isMap() ||
      hasAscendingAsciiKeys(slots.take_front(count)))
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
        fixIfCopy(
            diags
                .report(later.loc, rule::DuplicateMapKey,
                        "'{}' has the key '{}' twice; this entry replaces the "
                        "earlier one",
                        field.name, toString({keyField, key}))
                .note(earlier.loc, "the earlier entry is here"),
            earlier, later);
      });
}

size_t DuplicateResolver::resolveSingular(const Field &field,
                                          MutableArrayRef<Slot> slots) const {
  if (!merges) {
    auto isGuess = [](const Slot &slot) {
      return slot.has(Slot::Invalid) && !slot.loc;
    };
    slots = slots.take_front(
        std::max<size_t>(llvm::remove_if(slots, isGuess) - slots.begin(), 1));
    for (auto [earlier, slot] : llvm::zip(slots, slots.drop_front()))
      fixIfCopy(diags
                    .report(slot.loc, rule::DuplicateField,
                            "'{}' is given twice, but takes only one value",
                            field.name)
                    .note(slots[0].loc, "its first value is here"),
                earlier, slot);
  } else if (field.isMessage()) {
    Builder builder(arena, diags, OnDuplicate::Merge);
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

size_t ir::resolveDuplicates(const schema::MessageType &type,
                             MutableArrayRef<Slot> slots,
                             OnDuplicate onDuplicate, Arena &arena,
                             DiagnosticEngine &diags) {
  DuplicateResolver resolver{type, onDuplicate == OnDuplicate::Merge, arena,
                             diags, slots.size()};
  if (!type.oneofs.empty())
    slots = slots.take_front(resolver.resolveOneofs(slots));

  // The slots before the first field with several values stay where they are.
  Slot *kept = std::ranges::adjacent_find(
      slots, {}, [](const Slot &slot) { return slot.field; });
  for (MutableArrayRef<Slot> rest(kept, slots.end()); !rest.empty();) {
    const Field &field = type.fields[rest[0].field];
    MutableArrayRef<Slot> group = rest.take_while(
        [&](const Slot &slot) { return slot.field == field.index; });
    size_t count = group.size();
    rest = rest.drop_front(count);
    if (count > 1)
      count = field.isRepeated ? resolver.resolveList(field, group)
                               : resolver.resolveSingular(field, group);
    if (kept != group.begin())
      std::copy_n(group.begin(), count, kept);
    kept += count;
  }
  return kept - slots.begin();
}
