//===- Slot.h - How the IR lies in memory ---------------------------------===//
#pragma once

#include "cfgc/Basic/SourceLocation.h"
#include "cfgc/Schema/Schema.h"

// Only the IR, Sema and the emitters look at slots, as test/layering.test
// checks. The other layers use the views of Message.h.
namespace cfgc::ir {
/// One value of a field, or a run of repeated numbers. A message's slots lie
/// together, sorted by field, and never change once it is built.
struct Slot {
  enum Flags : uint8_t {
    Run = 1,       ///< The span holds packed numbers.
    EmptyList = 2, ///< No value: the field was written as `[]`.
    Filled = 4,    ///< A default that a pass filled in.
    Verbatim = 8,  ///< Padded ASCII that JSON need not escape.
    Unpacked = 16, ///< The `value` of an Any; the span holds an UnpackedAny.
    Invalid = 32,  ///< Stands in for a value that had an error.
    Long = 64, ///< The span is too long for the payload, which points to it.
    Incomplete =
        128, ///< A message in it, at any depth, lacks a required field.
  };

  /// The bytes of a string, the slots of a message or the elements of a run.
  struct Span {
    const void *data;
    size_t size;
  };
  static constexpr size_t longestInlineSpan = 0xFFFF;

  /// User addresses have 48 bits, which leaves 16 for the size.
  static uint64_t pack(Span span) {
    return reinterpret_cast<uintptr_t>(span.data) << 16 | span.size;
  }
  /// Sets the payload. A span that is too long to be packed goes to \p arena.
  void setSpan(Span span, Arena &arena) {
    if (span.size > longestInlineSpan) [[unlikely]] {
      flags |= Long;
      span = {arena.create(span), 0};
    }
    payload = pack(span);
  }
  const void *address() const {
    return reinterpret_cast<const void *>(payload >> 16);
  }
  Span span() const {
    if (has(Long)) [[unlikely]]
      return *static_cast<const Span *>(address());
    return {address(), payload & longestInlineSpan};
  }
  StringRef text() const {
    auto [data, size] = span();
    return {static_cast<const char *>(data), size};
  }
  ArrayRef<Slot> children() const {
    auto [data, size] = span();
    return {static_cast<const Slot *>(data), size};
  }

  /// The two children of a map entry.
  ArrayRef<Slot> keyAndValue() const {
    return {static_cast<const Slot *>(address()), 2};
  }

  /// Prefetches what a span points to. It is harmless for a number. GCC drops a
  /// call to a function that only prefetches, so all such are inlined.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void prefetch(ptrdiff_t offset = 0) const {
    __builtin_prefetch(
        reinterpret_cast<const void *>(uintptr_t(address()) + offset));
  }

  bool has(Flags flag) const { return flags & flag; }

  /// Assigning to the bit-fields would read them, and storing less than a word
  /// would stall the copy that follows.
  void assign(SourceLoc loc, uint64_t field, uint64_t flags, uint64_t payload) {
    static_assert(std::endian::native == std::endian::little);
    uint64_t head = loc.offset | field << 32 | flags << 56;
    std::memcpy(static_cast<void *>(this), &head, sizeof head);
    this->payload = payload;
  }
  void assign(const Slot &other) {
    std::memcpy(static_cast<void *>(this), &other, offsetof(Slot, payload));
    payload = other.payload;
  }

  SourceLoc loc;
  uint32_t field : 24; ///< Indexes the message type's fields.
  uint32_t flags : 8;
  uint64_t payload; ///< A number's schema::Bits, or a packed Span.
};
static_assert(sizeof(Slot) == 16, "large inputs are bound by memory traffic");

/// A loop over the messages or map entries of \p field calls this with those
/// that remain, to fetch later ones into the cache. More than prefetchDistance
/// must remain.
void prefetchAhead(const schema::Field &field, ArrayRef<Slot> rest);
inline constexpr ptrdiff_t prefetchDistance = 8;

/// The elements of a run: each is a byte that says how far it was written from
/// the one before, then the number in 4 or 8 bytes.
namespace run {
inline constexpr size_t longest = 256;
inline constexpr size_t farthestStep = 255;

inline uint32_t stepOf(const char *element) { return uint8_t(*element); }

/// The size of an element: 9 or 5 bytes, chosen without a branch.
inline size_t strideOf(schema::Kind kind) {
  using enum schema::Kind;
  constexpr unsigned wide =
      1 << int(Int64) | 1 << int(UInt64) | 1 << int(Double);
  return 5 + (4 * wide >> int(kind) & 4);
}

inline schema::Bits load(const char *element, schema::Kind kind) {
  using namespace llvm::support::endian;
  if (strideOf(kind) == 9)
    return read64le(element + 1);
  uint32_t word = read32le(element + 1);
  bool isSigned = kind == schema::Kind::Int32 || kind == schema::Kind::Enum;
  return isSigned ? int64_t(int32_t(word)) : int64_t(word);
}
} // namespace run
} // namespace cfgc::ir
