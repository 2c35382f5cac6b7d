//===- Builder.cpp - Building the typed tree ------------------------------===//
#include "cfgc/IR/Builder.h"
#include "Repeats.h"

#include <numeric>

using namespace cfgc;
using namespace cfgc::ir;

static constexpr size_t smallestStack = 128;

/// Up to here, insertion is the quickest sort.
static constexpr size_t fewSlots = 32;

/// From here on, a message takes the stack with it rather than a copy.
static constexpr size_t hugeMessage = 1 << 15;

static bool isByField(const Slot &left, const Slot &right) {
  return left.field < right.field;
}

static bool isPlainList(const schema::Field &field) {
  return field.isRepeated && !field.isMap();
}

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
/// whether a field that is no plain list has several.
static bool sortFew(const schema::MessageType &type, ArrayRef<Slot> slots,
                    Slot *sorted) {
  if (slots.empty())
    return false;
  bool hasRepeats = false;
  Slot *end = sorted;
  end++->assign(slots.front());
  for (const Slot &slot : slots.drop_front()) {
    uint32_t field = slot.field;
    Slot *place = end++;
    for (; place != sorted && place[-1].field >= field; --place) {
      if (place[-1].field == field) {
        hasRepeats |= !isPlainList(type.fields[field]);
        break;
      }
      place->assign(place[-1]);
    }
    place->assign(slot);
  }
  return hasRepeats;
}

/// Whether two of \p slots may belong to one oneof.
static bool hasRivals(const schema::MessageType &type, ArrayRef<Slot> slots) {
  return !type.oneofs.empty() && llvm::count_if(slots, [&](const Slot &slot) {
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
  // Long strides save copies, while the address space that they take is modest.
  size_t stride = used < (1 << 20) ? 8 : 2;
  moveStack(used, std::max(stride * used, smallestStack));
}

void Builder::pushLongSpan(const schema::Field &field, SourceLoc loc,
                           uint8_t flags, Slot::Span span) {
  push(field, loc, flags, 0);
  top[-1].setSpan(span, arena);
}

bool Builder::hasAllRequired(const schema::MessageType &type,
                             ArrayRef<Slot> slots) {
  return size_t(llvm::count_if(slots, [&](const Slot &slot) {
           return type.fields[slot.field].isRequired;
         })) == type.required.size();
}

/// Gives \p slots, which have just left the stack, a sorted place in the arena.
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

[[gnu::flatten]] ArrayRef<Slot> Builder::closeFrame() {
  const Frame &frame = frames.back();
  const schema::MessageType &type = *frame.type;
  if (Slot *first = bottom() + frame.first;
      type.isMapEntry && (top - first != 2 || first[0].field == first[1].field))
      [[unlikely]]
    completeMapEntry(frame);

  MutableArrayRef<Slot> slots(bottom() + frame.first, top);
  top = slots.begin();
  bool mayHaveRepeats = true;
  if (slots.size() <= fewSlots) [[likely]] {
    Slot *sorted = arena.allocate<Slot>(slots.size());
    mayHaveRepeats = sortFew(type, slots, sorted);
    slots = {sorted, slots.size()};
  } else {
    slots = keepMany(slots, frame);
  }
  if (mayHaveRepeats || frame.hasEmptyList || hasRivals(type, slots))
      [[unlikely]]
    slots =
        slots.take_front(settleRepeats(type, slots, onRepeat, arena, diags));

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
           Slot::Unpacked | (any.message ? completeness(any.message.type(),
                                                        any.message.slots())
                                         : 0),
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
