//===- Builder.cpp - Building the typed tree ------------------------------===//
#include "cfgc/IR/Builder.h"
#include "Duplicates.h"
#include "cfgc/Basic/Sort.h"

#include <numeric>

using namespace cfgc;
using namespace cfgc::ir;

static constexpr size_t smallestStack = 128;

/// A sorted message of this many slots keeps the stack's memory and is not
/// copied.
static constexpr size_t hugeMessage = 1 << 15;

static bool isByField(const Slot &left, const Slot &right) {
  return left.field < right.field;
}

static bool isList(const schema::Field &field) {
  return field.isRepeated && !field.isMap();
}

/// A counting sort. With std::stable_sort, wide messages take 80% longer.
static void sortMany(ArrayRef<Slot> slots, size_t fieldCount, Slot *sorted) {
  if (fieldCount > 8 * slots.size())
    return std::stable_sort(sorted, llvm::copy(slots, sorted), isByField);
  SmallVector<uint32_t, 128> next(fieldCount + 1);
  for (const Slot &slot : slots)
    ++next[slot.field + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  for (const Slot &slot : slots)
    sorted[next[slot.field]++] = slot;
}

/// Copies \p slots to \p sorted, by field and otherwise in order. Returns
/// whether a singular field or a map has several slots. With std::stable_sort,
/// large files take 13% longer. Unlike insertSorted, it copies with
/// Slot::assign and notices duplicates on the way.
static bool sortFew(const schema::MessageType &type, ArrayRef<Slot> slots,
                    Slot *sorted) {
  if (slots.empty())
    return false;
  bool hasDuplicates = false;
  Slot *end = sorted;
  end++->assign(slots.front());
  for (const Slot &slot : slots.drop_front()) {
    uint32_t field = slot.field;
    Slot *at = end++;
    for (; at != sorted && at[-1].field >= field; --at) {
      if (at[-1].field == field) {
        hasDuplicates |= !isList(type.fields[field]);
        break;
      }
      at->assign(at[-1]);
    }
    at->assign(slot);
  }
  return hasDuplicates;
}

/// Whether two of \p slots may belong to one oneof.
static bool mayHaveOneofConflict(const schema::MessageType &type,
                                 ArrayRef<Slot> slots) {
  return slots.size() > 1 && !type.oneofs.empty() &&
         llvm::count_if(slots, [&](const Slot &slot) {
           return type.fields[slot.field].inOneof();
         }) > 1;
}

Block Builder::moveStack(size_t kept, size_t capacity) {
  Block old = std::exchange(stack, Block(capacity * sizeof(Slot)));
  top = std::copy_n(reinterpret_cast<Slot *>(old.data()), kept, bottom());
  limit = bottom() + stack.size() / sizeof(Slot);
  return old;
}

void Builder::growStack() {
  size_t used = top - bottom();
  // Large steps save copies, and are taken while the address space they need is
  // modest.
  size_t stride = used < (1 << 20) ? 8 : 2;
  moveStack(used, std::max(stride * used, smallestStack));
}

/// Returns Slot::Incomplete if \p message lacks a required field at any depth.
/// To find that out while its slots are in the cache saves a walk over the
/// tree.
static uint8_t completeness(Message message) {
  const schema::MessageType &type = message.type();
  if (!type.reachesRequired)
    return 0;
  size_t required = 0;
  for (const Slot &slot : message.slots()) {
    if (slot.has(Slot::Incomplete))
      return Slot::Incomplete;
    required += type.fields[slot.field].isRequired;
  }
  return required == type.required.size() ? 0 : Slot::Incomplete;
}

void Builder::pushMessage(const schema::Field &field,
                          const schema::MessageType &type, ArrayRef<Slot> slots,
                          SourceLoc loc) {
  pushSpan(field, loc, completeness({type, slots, loc}),
           {slots.data(), slots.size()});
}

/// Moves \p slots, which have just been popped, to the arena and sorts them.
MutableArrayRef<Slot> Builder::keepMany(MutableArrayRef<Slot> slots,
                                        const Frame &frame) {
  if (slots.size() >= std::max(hugeMessage, frame.first) &&
      llvm::is_sorted(slots, isByField)) {
    arena.adopt(moveStack(frame.first, frame.first + smallestStack));
    return slots;
  }
  Slot *sorted = arena.allocate<Slot>(slots.size());
  sortMany(slots, frame.type->fields.size(), sorted);
  return {sorted, slots.size()};
}

void Builder::completeMapEntry(const Frame &frame) {
  for (const schema::Field &field : frame.type->fields)
    if (llvm::none_of(
            ArrayRef(bottom() + frame.first, top),
            [&](const Slot &slot) { return slot.field == field.index; }))
      addDefault(field, frame.loc);
}

/// Inlining all but the rare cases saves 5% on large files.
[[gnu::flatten]] ArrayRef<Slot> Builder::closeFrame() {
  const Frame &frame = frames.back();
  const schema::MessageType &type = *frame.type;
  if (Slot *first = bottom() + frame.first;
      type.isMapEntry && (top - first != 2 || first[0].field == first[1].field))
      [[unlikely]]
    completeMapEntry(frame);

  MutableArrayRef<Slot> slots(bottom() + frame.first, top);
  top = slots.begin();
  bool mayHaveDuplicates = true;
  if (slots.size() <= longestInsertionSort) [[likely]] {
    Slot *sorted = arena.allocate<Slot>(slots.size());
    mayHaveDuplicates = sortFew(type, slots, sorted);
    slots = {sorted, slots.size()};
  } else {
    slots = keepMany(slots, frame);
  }
  if (mayHaveDuplicates || frame.hasEmptyList ||
      mayHaveOneofConflict(type, slots)) [[unlikely]]
    slots = slots.take_front(
        resolveDuplicates(type, slots, onDuplicate, arena, diags));

  lastRun.field = nullptr;
  const schema::Field *field = frame.field;
  Message message(type, slots, frame.loc);
  frames.pop_back();
  if (field)
    addMessage(*field, message);
  return slots;
}

void Builder::addDefault(const schema::Field &field, SourceLoc loc) {
  if (field.isRepeated)
    addEmptyList(field, loc);
  else if (field.isNumeric())
    addNumber(field, loc, field.defaultBits);
  else if (field.isText())
    addString(field, loc, field.defaultText);
  else
    addMessage(field, {*field.message, {}, loc});
}

void Builder::addInvalid(const schema::Field &field, SourceLoc loc) {
  if (!field.isRepeated && (loc || !field.inOneof()))
    push(field, loc, Slot::Invalid, 0);
}

void Builder::addUnpacked(const schema::Field &field, SourceLoc loc,
                          UnpackedAny any) {
  pushSpan(field, loc,
           Slot::Unpacked | (any.message ? completeness(any.message) : 0),
           {arena.create(any), 0});
}

void Builder::add(Value value) {
  assert(value && value.field()->owner == frames.back().type);
  claim() = value.slot();
}

void Builder::addAll(Values values) {
  assert(!values.isWritten() || values.field()->owner == frames.back().type);
  for (const Slot &slot : values.slots())
    claim() = slot;
  frames.back().hasEmptyList |= values.isWritten() && values.empty();
}

void Builder::reset() {
  frames.clear();
  top = bottom();
  lastRun.field = nullptr;
}
