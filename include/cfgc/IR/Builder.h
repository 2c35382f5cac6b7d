//===- Builder.h - Building the typed tree --------------------------------===//
#pragma once

#include "cfgc/Basic/Diagnostics.h"
#include "cfgc/IR/Message.h"

namespace cfgc::ir {
/// What close() does about a singular field, oneof or map key given twice.
enum class OnRepeat : uint8_t {
  Report, ///< As in text: an error, or for a map key a warning.
  Merge   ///< As on the wire: the last one wins and messages merge, silently.
};

/// Builds messages from the inside out. Values go to the innermost open one, in
/// any order of fields. Nothing built ever changes: a pass builds a new message
/// and shares what it leaves alone, at 16 bytes a value.
class Builder {
public:
  Builder(Arena &arena, DiagnosticEngine &diags,
          OnRepeat onRepeat = OnRepeat::Report)
      : arena(arena), diags(diags), onRepeat(onRepeat) {}

  /// Opens a message that close() only returns. Others may be open.
  void open(const schema::MessageType &type, SourceLoc loc) {
    open(type, nullptr, loc);
  }
  /// Opens a message that close() also adds as a value of \p field.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void open(const schema::Field &field,
                                         SourceLoc loc) {
    open(*field.message, &field, loc);
  }
  /// Sorts the fields and maps, settles repeats, and gives a map entry the key
  /// or value that it lacks.
  Message close() {
    const Frame &frame = frames.back();
    Message opened(*frame.type, {}, frame.loc);
    return {opened.type(), closeFrame(), opened.loc()};
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void
  addNumber(const schema::Field &field, SourceLoc loc, schema::Bits bits) {
    if (field.isRepeated)
      addToRun(field, loc, bits);
    else
      push(field, loc, 0, bits);
  }
  /// \p text lies in a source buffer, a schema or the arena, and stays there
  /// unless copyStringsOutOf() has named that buffer.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void addString(const schema::Field &field,
                                              SourceLoc loc, StringRef text,
                                              bool isPlain = false) {
    if (uintptr_t(text.data()) - uintptr_t(passing.data()) < passing.size())
      text = arena.savePadded(text);
    pushSpan(field, loc, isPlain ? Slot::Plain : 0, {text.data(), text.size()});
  }
  void addMessage(const schema::Field &field, Message message) {
    pushSpan(field, message.loc(),
             completeness(message.type(), message.slots()),
             {message.slots().data(), message.slots().size()});
  }
  /// Records a `[]`, which other values of the field supersede.
  void addEmptyList(const schema::Field &field, SourceLoc loc) {
    push(field, loc, Slot::EmptyList, 0);
    frames.back().hasEmptyList = true;
  }
  /// Adds what the field reads as when absent: its default, zero, `[]` or `{}`.
  void addDefault(const schema::Field &field, SourceLoc loc);
  /// Stands in for a value with an error, so that the field is not also missed.
  /// Without a location, it is no duplicate of another value either.
  void addInvalid(const schema::Field &field, SourceLoc loc);
  /// Adds the `value` of an open `Any`.
  void addUnpacked(const schema::Field &field, SourceLoc loc, UnpackedAny any);

  /// Share what exists, with its location and its being filled.
  void add(Value value);
  void addAll(Values values);

  /// Whether new values, and the messages closed, count as filled defaults.
  void setFilling(bool isFilling) {
    origin = isFilling ? Slot::Filled : 0;
    lastRun.field = nullptr;
  }

  /// Makes addString copy what lies in \p text, which is not to stay in memory.
  void copyStringsOutOf(StringRef text) { passing = text; }

  /// How many messages are open.
  unsigned depth() const { return frames.size(); }
  /// Where a made-up string is saved.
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

  LLVM_ATTRIBUTE_ALWAYS_INLINE void open(const schema::MessageType &type,
                                         const schema::Field *field,
                                         SourceLoc loc) {
    lastRun.field = nullptr;
    frames.emplace_back(&type, field, size_t(top - bottom()), loc, false);
  }

  /// Finding it now, while it is in cache, spares a walk over the whole tree.
  static uint8_t completeness(const schema::MessageType &type,
                              ArrayRef<Slot> slots) {
    if (!type.reachesRequired)
      return 0;
    for (const Slot &slot : slots)
      if (slot.has(Slot::Incomplete))
        return Slot::Incomplete;
    return type.required.empty() || hasAllRequired(type, slots)
               ? 0
               : Slot::Incomplete;
  }
  static bool hasAllRequired(const schema::MessageType &type,
                             ArrayRef<Slot> slots);

  Slot *bottom() const { return reinterpret_cast<Slot *>(stack.data()); }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Slot &claim() {
    if (top == limit) [[unlikely]]
      growStack();
    lastRun.field = nullptr;
    return *top++;
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void push(const schema::Field &field,
                                         SourceLoc loc, uint8_t flags,
                                         uint64_t payload) {
    assert(field.owner == frames.back().type);
    claim().assign(loc, field.index, flags | origin, payload);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void pushSpan(const schema::Field &field,
                                             SourceLoc loc, uint8_t flags,
                                             Slot::Span span) {
    if (span.size > Slot::longestInlineSpan) [[unlikely]]
      return pushLongSpan(field, loc, flags, span);
    push(field, loc, flags, Slot::pack(span));
  }
  LLVM_ATTRIBUTE_NOINLINE void pushLongSpan(const schema::Field &field,
                                            SourceLoc loc, uint8_t flags,
                                            Slot::Span span);
  inline void addToRun(const schema::Field &field, SourceLoc loc,
                       schema::Bits bits);

  /// Starts a new stack with the first \p kept slots, and returns the old one.
  LLVM_ATTRIBUTE_NOINLINE Block moveStack(size_t kept, size_t capacity);
  LLVM_ATTRIBUTE_NOINLINE void growStack();
  LLVM_ATTRIBUTE_NOINLINE void completeMapEntry(const Frame &frame);
  LLVM_ATTRIBUTE_NOINLINE MutableArrayRef<Slot>
  keepMany(MutableArrayRef<Slot> slots, const Frame &frame);
  LLVM_ATTRIBUTE_NOINLINE ArrayRef<Slot> closeFrame();

  Arena &arena;
  DiagnosticEngine &diags;
  OnRepeat onRepeat;
  uint8_t origin = 0;
  StringRef passing;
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

LLVM_ATTRIBUTE_ALWAYS_INLINE void Builder::addToRun(const schema::Field &field,
                                                    SourceLoc loc,
                                                    schema::Bits bits) {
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
} // namespace cfgc::ir
