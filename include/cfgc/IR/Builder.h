//===- Builder.h - Building the typed tree --------------------------------===//
// The builder is a stack machine. A value is pushed as a slot, in the order of
// the input. close() pops the slots of the innermost message, copies them to
// the arena in the order of their fields, and pushes one slot that points to
// them. For `top: "a" param { lr_mult: 1 } top: "b"` the stack goes:
//
//   addString(top)       top:"a"
//   open(param)          top:"a" |
//   addNumber(lr_mult)   top:"a" | lr_mult:1
//   close()              top:"a" param:*          arena: [lr_mult:1]
//   addString(top)       top:"a" param:* top:"b"
//   close()                                       arena: [param:* top top]
//
// The sort is stable, so a list keeps its order: an insertion sort for a few
// slots, and a counting sort for more. It also brings the values of one field
// together, which is how duplicates are found (Duplicates.cpp). Consecutive
// numbers of one list share a slot, as a run (Slot.h).
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/IR/Message.h"

namespace cfgc::ir {
/// What close() does about a singular field, oneof or map key given twice.
enum class OnDuplicate : uint8_t {
  Report, ///< As in text: an error, or for a map key a warning.
  Merge   ///< As on the wire: the last one wins and messages merge, silently.
};

/// Builds messages from the inside out. Values go to the innermost open one, in
/// any order of fields. Nothing built ever changes: a pass builds a new message
/// and shares what it leaves alone, at 16 bytes per value.
class Builder {
public:
  Builder(Arena &arena, DiagnosticEngine &diags,
          OnDuplicate onDuplicate = OnDuplicate::Report)
      : arena(arena), diags(diags), onDuplicate(onDuplicate) {}

  /// Opens a message that close() only returns. Others may be open.
  void open(const schema::MessageType &type, SourceLoc loc) {
    open(type, nullptr, loc);
  }
  /// Opens a message that close() also adds as a value of \p field.
  void open(const schema::Field &field, SourceLoc loc) {
    open(*field.message, &field, loc);
  }
  /// Sorts the fields and maps, resolves duplicates, and gives a map entry the
  /// key or value that it lacks.
  Message close() {
    const Frame &frame = frames.back();
    Message opened(*frame.type, {}, frame.loc);
    return {opened.type(), closeFrame(), opened.loc()};
  }

  void addNumber(const schema::Field &field, SourceLoc loc, schema::Bits bits) {
    if (field.isRepeated)
      addToRun(field, loc, bits);
    else
      push(field, loc, 0, bits);
  }
  /// \p text lies in a source buffer, a schema or the arena, and stays there
  /// unless copyStringsOutOf() has named that buffer.
  void addString(const schema::Field &field, SourceLoc loc, StringRef text,
                 bool isVerbatim = false) {
    if (uintptr_t(text.data()) - uintptr_t(transientText.data()) <
        transientText.size())
      text = arena.savePadded(text);
    pushSpan(field, loc, isVerbatim ? Slot::Verbatim : 0,
             {text.data(), text.size()});
  }
  void addMessage(const schema::Field &field, Message message) {
    pushMessage(field, message.type(), message.slots(), message.loc());
  }
  /// Records a `[]`, which other values of the field supersede.
  void addEmptyList(const schema::Field &field, SourceLoc loc) {
    push(field, loc, Slot::EmptyList, 0);
    frames.back().hasEmptyList = true;
  }
  /// Adds what the field reads as when absent: its default, zero, `[]` or `{}`.
  void addDefault(const schema::Field &field, SourceLoc loc);
  /// Stands in for a value with an error, so that the field is not also missed.
  /// Without a location, it does not count as a duplicate either.
  void addInvalid(const schema::Field &field, SourceLoc loc);
  /// Adds the `value` of an open `Any`.
  void addUnpacked(const schema::Field &field, SourceLoc loc, UnpackedAny any);

  /// These share existing values, with their locations and flags.
  void add(Value value);
  void addAll(Values values);

  /// Whether new values, and the messages closed, count as filled defaults.
  void setFilling(bool isFilling) {
    origin = isFilling ? Slot::Filled : 0;
    lastRun.field = nullptr;
  }

  /// Makes addString copy what lies in \p text, which will not stay in memory.
  void copyStringsOutOf(StringRef text) { transientText = text; }

  /// How many messages are open.
  unsigned depth() const { return frames.size(); }
  /// The location of the open message that lies \p level below the root.
  SourceLoc locOfOpen(unsigned level) const { return frames[level].loc; }
  /// The arena for strings that do not lie in a source buffer.
  Arena &storage() const { return arena; }

  /// Drops every open message.
  void reset();

private:
  struct Frame {
    const schema::MessageType *type;
    const schema::Field *field;
    size_t first; ///< Its first slot on the stack.
    SourceLoc loc;
    bool hasEmptyList;
  };

  void open(const schema::MessageType &type, const schema::Field *field,
            SourceLoc loc) {
    lastRun.field = nullptr;
    frames.emplace_back(&type, field, size_t(top - bottom()), loc, false);
  }

  Slot *bottom() const { return reinterpret_cast<Slot *>(stack.data()); }

  Slot &claim() {
    if (top == limit) [[unlikely]]
      growStack();
    lastRun.field = nullptr;
    return *top++;
  }
  void push(const schema::Field &field, SourceLoc loc, uint8_t flags,
            uint64_t payload) {
    assert(field.owner == frames.back().type);
    claim().assign(loc, field.index, flags | origin, payload);
  }
  void pushSpan(const schema::Field &field, SourceLoc loc, uint8_t flags,
                Slot::Span span) {
    push(field, loc, flags, 0);
    top[-1].setSpan(span, arena);
  }
  /// It takes the parts of a view, which travel in registers.
  void pushMessage(const schema::Field &field, const schema::MessageType &type,
                   ArrayRef<Slot> slots, SourceLoc loc);
  void addToRun(const schema::Field &field, SourceLoc loc, schema::Bits bits) {
    size_t stride = run::strideOf(field.kind);
    uint32_t step = loc.offset - lastRun.loc.offset;
    if (&field != lastRun.field || arena.reserve(0) != lastRun.end ||
        step > run::farthestStep || uint16_t(top[-1].payload) == run::longest)
        [[unlikely]] {
      step = 0;
      lastRun.end = arena.reserve(run::longest * 9);
      push(field, loc, Slot::Run, Slot::pack({lastRun.end, 0}));
      lastRun.field = &field;
    }
    char *element = std::exchange(lastRun.end, lastRun.end + stride);
    lastRun.loc = loc;
    arena.commit(lastRun.end);
    ++top[-1].payload;
    *element = char(step);
    llvm::support::endian::write64le(element + 1, bits);
  }

  /// Starts a new stack with the first \p kept slots, and returns the old one.
  Block moveStack(size_t kept, size_t capacity);
  LLVM_ATTRIBUTE_NOINLINE void growStack();
  LLVM_ATTRIBUTE_NOINLINE void completeMapEntry(const Frame &frame);
  LLVM_ATTRIBUTE_NOINLINE MutableArrayRef<Slot>
  keepMany(MutableArrayRef<Slot> slots, const Frame &frame);
  ArrayRef<Slot> closeFrame();

  Arena &arena;
  DiagnosticEngine &diags;
  OnDuplicate onDuplicate;
  uint8_t origin = 0;
  StringRef transientText;
  SmallVector<Frame, 16> frames;

  /// The values of all open messages.
  Block stack;
  Slot *top = nullptr;
  Slot *limit = nullptr;

  /// The run on top of the stack, if the next number may extend it.
  struct {
    const schema::Field *field = nullptr;
    char *end = nullptr;
    SourceLoc loc;
  } lastRun;
};
} // namespace cfgc::ir
