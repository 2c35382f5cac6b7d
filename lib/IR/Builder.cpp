//===- Builder.cpp - Building the typed tree ------------------------------===//
#include "cfgc/IR/Builder.h"
#include "Repeats.h"

#include <numeric>

using namespace cfgc;
using namespace cfgc::ir;

static constexpr size_t smallestStack = 128;

/// From here on, a message takes the stack with it rather than a copy.
static constexpr size_t hugeMessage = 1 << 15;

static bool isByField(const Slot &left, const Slot &right) {
  return left.field < right.field;
}

LLVM_ATTRIBUTE_NOINLINE static void sortMany(ArrayRef<Slot> slots,
                                             size_t fieldCount, Slot *sorted) {
  if (fieldCount > 8 * slots.size())
    return std::stable_sort(sorted, llvm::copy(slots, sorted), isByField);
  SmallVector<uint32_t, 128> next(fieldCount + 1);
  for (const Slot &slot : slots)
    ++next[slot.field + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  for (const Slot &slot : slots)
    sorted[next[slot.field]++] = slot;
}

/// One wide load would wait for the narrower stores that wrote \p from.
static void copyByWords(const Slot &from, Slot &to) {
  std::memcpy(static_cast<void *>(&to), &from, offsetof(Slot, payload));
  to.payload = from.payload;
}

/// Copies \p slots to \p sorted, by field and otherwise in order.
static void sortByField(ArrayRef<Slot> slots, size_t fieldCount, Slot *sorted) {
  if (slots.size() > 32)
    return sortMany(slots, fieldCount, sorted);
  Slot *end = sorted;
  for (const Slot &slot : slots) {
    Slot *place = end++;
    for (; place != sorted && isByField(slot, place[-1]); --place)
      copyByWords(place[-1], *place);
    copyByWords(slot, *place);
  }
}

Block Builder::moveStack(size_t kept, size_t capacity) {
  Block old = std::exchange(stack, Block(capacity * sizeof(Slot)));
  top = std::copy_n(reinterpret_cast<Slot *>(old.data()), kept, bottom());
  limit = bottom() + stack.size() / sizeof(Slot);
  return old;
}

void Builder::growStack() {
  size_t used = top - bottom();
  moveStack(used, std::max(4 * used, smallestStack));
}

MutableArrayRef<Slot> Builder::popSorted(const Frame &frame) {
  MutableArrayRef<Slot> slots(bottom() + frame.first, top);
  top = slots.begin();
  if (slots.size() >= std::max(hugeMessage, frame.first) &&
      llvm::is_sorted(slots, isByField)) [[unlikely]] {
    arena.adopt(moveStack(frame.first, frame.first + smallestStack));
    return slots;
  }
  Slot *sorted = arena.allocate<Slot>(slots.size());
  sortByField(slots, frame.type->fields.size(), sorted);
  return {sorted, slots.size()};
}

void Builder::completeMapEntry(const Frame &frame) {
  unsigned written = 0;
  for (const Slot &slot : ArrayRef(bottom() + frame.first, top))
    written |= 1 << slot.field;
  if (written != 3) [[unlikely]]
    for (const schema::Field &field : frame.type->fields)
      if (!(written >> field.index & 1))
        addDefault(field, frame.loc);
}

/// Whether sorted \p slots may hold what settleRepeats acts on.
static bool mayHaveRepeats(const schema::MessageType &type,
                           ArrayRef<Slot> slots) {
  for (size_t i = 1; i < slots.size(); ++i)
    if (slots[i].field == slots[i - 1].field) {
      const schema::Field &field = type.fields[slots[i].field];
      if (!field.isRepeated || (type.hasMaps && field.isMap()))
        return true;
    }
  return !type.oneofs.empty() && llvm::count_if(slots, [&](const Slot &slot) {
                                   return type.fields[slot.field].inOneof();
                                 }) > 1;
}

[[gnu::flatten]] Message Builder::close() {
  const Frame &frame = frames.back();
  const schema::MessageType &type = *frame.type;
  if (type.isMapEntry)
    completeMapEntry(frame);
  MutableArrayRef<Slot> slots = popSorted(frame);
  if (frame.hasEmptyList || mayHaveRepeats(type, slots))
    slots =
        slots.take_front(settleRepeats(type, slots, onRepeat, arena, diags));
  lastRun.field = nullptr;

  Message message(type, slots, frame.loc);
  const schema::Field *field = frame.field;
  frames.pop_back();
  if (field)
    addMessage(*field, message);
  return message;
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
  push(value.slot());
}

void Builder::addAll(Values values) {
  assert(!values.isWritten() || values.field()->owner == frames.back().type);
  for (const Slot &slot : values.slots())
    push(slot);
  frames.back().hasEmptyList |= values.isWritten() && values.empty();
}

void Builder::reset() {
  frames.clear();
  top = bottom();
  lastRun.field = nullptr;
}
