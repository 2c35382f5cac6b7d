//===- Wire.h - Reading protobuf's binary wire format ---------------------===//
#pragma once

#include "cfgc/Syntax/ParseContext.h"

#include "llvm/Support/Endian.h"

namespace cfgc::syntax {
enum class WireType : uint8_t {
  Varint,
  Fixed64,
  Length,
  StartGroup,
  EndGroup,
  Fixed32
};

/// "a varint", "a group" and so on.
StringRef describe(WireType type);

/// A message set sends each extension as a group of its number and its bytes.
namespace message_set {
inline constexpr uint32_t item = 1;
inline constexpr uint32_t typeId = 2;
inline constexpr uint32_t message = 3;
} // namespace message_set

/// A tag and its value. The content of a group follows as further records.
struct Record {
  const char *begin = nullptr;
  uint32_t number = 0;
  WireType type = WireType::Varint;
  uint64_t bits = 0; ///< The value, if it is a number.
  StringRef bytes;   ///< The value, if it is length-prefixed.
};

/// The first thing that was wrong with some bytes.
struct WireFault {
  enum Kind : uint8_t {
    None,
    Truncated,
    LongVarint,
    BadTag,
    UnclosedGroup,
    StrayGroupEnd,
    TooDeep
  };

  explicit operator bool() const { return kind != None; }

  Kind kind = None;
  const char *at = nullptr;
};

/// "a tag is not valid" and so on.
StringRef describe(WireFault::Kind kind);

DiagnosticBuilder reportWireFault(WireFault::Kind kind, SourceLoc loc,
                                  DiagnosticEngine &diags);

/// Takes records off some bytes, which are followed by readPadding more. All
/// readers that share a fault stop once it is set. Forced inlining saves 9% on
/// packed floats.
class WireReader {
public:
  WireReader(StringRef bytes, WireFault &fault)
      : next(bytes.begin()), end(bytes.end()), fault(fault) {}

  /// Returns false at the end of the bytes, or else of \p group, and on a
  /// fault.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool read(Record &record,
                                         const Record *group = nullptr) {
    if (fault) [[unlikely]]
      return false;
    if (next == end)
      return group && fail(WireFault::UnclosedGroup, group->begin);
    record.begin = next;
    uint64_t tag = readVarint();
    if (tag < 8 || tag > UINT32_MAX || (tag & 7) > 5 || next - record.begin > 5)
        [[unlikely]]
      return fail(next > end ? WireFault::Truncated : WireFault::BadTag,
                  record.begin);
    record.number = tag >> 3;
    record.type = WireType(tag & 7);
    if (!readValue(record))
      return false;
    if (record.type != WireType::EndGroup) [[likely]]
      return true;
    if (!group || group->number != record.number)
      fail(WireFault::StrayGroupEnd, record.begin);
    return false;
  }

  /// Reads an element of a packed list, whose type \p record gives.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool readPacked(Record &record) {
    record.begin = next;
    return next != end && readValue(record);
  }

  /// Skips the content of \p record if it is a group, which is then
  /// \p depth messages below the root.
  void skipGroup(const Record &record, unsigned depth);

  /// Sets the fault, unless there is one already. Returns false.
  bool fail(WireFault::Kind kind, const char *at);

private:
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool readValue(Record &record) {
    using namespace llvm::support::endian;
    switch (record.type) {
    case WireType::Varint:
      record.bits = readVarint();
      break;
    case WireType::Fixed64:
      record.bits = readNext<uint64_t, llvm::endianness::little>(next);
      break;
    case WireType::Fixed32:
      record.bits = readNext<uint32_t, llvm::endianness::little>(next);
      break;
    case WireType::Length: {
      uint64_t size = readVarint();
      if (next > end || size > size_t(end - next)) [[unlikely]]
        return fail(WireFault::Truncated, record.begin);
      record.bytes = {next, size};
      next += size;
      break;
    }
    default:
      break;
    }
    return next <= end ? !fault : fail(WireFault::Truncated, record.begin);
  }

  /// May run into the padding, which the caller finds out.
  LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t readVarint() {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      auto byte = uint8_t(*next++);
      value |= uint64_t(byte & 0x7F) << shift;
      if (byte < 0x80)
        return value;
    }
    if (next <= end)
      fail(WireFault::LongVarint, next - 10);
    return value;
  }

  const char *next;
  const char *end;
  WireFault &fault;
};
} // namespace cfgc::syntax
