//===- Binary.cpp - Printing the wire format ------------------------------===//
#include "WireOrder.h"
#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/Emit/Protobuf.h"
#include "cfgc/Syntax/Wire.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::schema;
using syntax::WireType;
namespace message_set = syntax::message_set;

namespace {
/// Writes forwards into a buffer, and leaves one byte for each length that is
/// not known yet. The further bytes of a larger length, and any long string,
/// become insertions, which are spliced in as the buffer is printed. So nothing
/// is measured beforehand or moved afterwards.
///
/// Each function writes at \p out and returns the end, which keeps that pointer
/// in a register.
class Encoder {
public:
  explicit Encoder(raw_ostream &os) : output(os) {}

  void printRoot(ir::Message root);

private:
  /// The most that one slot writes directly: a run of numbers with their tags.
  static constexpr size_t slotRoom = ir::run::longest * 16;

  struct Insertion {
    size_t offset;
    uint64_t restOfLength; ///< If it is 0, the insertion is the text.
    StringRef text;
  };

  size_t offsetOf(const char *out) const { return out - buffer.data(); }
  char *reserve(char *out) {
    return offsetOf(out) + slotRoom <= buffer.size() ? out : grow(out);
  }
  LLVM_ATTRIBUTE_NOINLINE char *grow(const char *out);
  LLVM_ATTRIBUTE_NOINLINE char *drain(const char *out);

  template <typename Write> char *writeDelimited(char *out, Write writeContent);
  LLVM_ATTRIBUTE_NOINLINE void insertLength(size_t index, size_t offset,
                                            uint64_t length);

  LLVM_ATTRIBUTE_ALWAYS_INLINE char *writeText(const ir::Slot &slot, char *out);
  LLVM_ATTRIBUTE_NOINLINE char *writeOtherText(const ir::Slot &slot, char *out);
  LLVM_ATTRIBUTE_NOINLINE char *
  writeNumbers(const Field &field, ArrayRef<ir::Slot> slots, char *out);
  LLVM_ATTRIBUTE_NOINLINE char *writeGroup(ir::Value value, char *out);
  LLVM_ATTRIBUTE_ALWAYS_INLINE char *
  writeValue(const Field &field, const ir::Slot &slot, char *out);
  char *writeField(ir::Values values, char *out);
  LLVM_ATTRIBUTE_NOINLINE char *
  writeMessage(const MessageType &type, ArrayRef<ir::Slot> slots, char *out);

  OutputBuffer output;
  Block buffer{2 * slotRoom};
  std::vector<Insertion> insertions; ///< By offset.
  size_t insertedBytes = 0;
};
} // namespace

static char *writeVarint(uint64_t value, char *out) {
  for (; value >= 0x80; value >>= 7)
    *out++ = char(value | 0x80);
  *out++ = char(value);
  return out;
}

static char *writeTag(uint32_t number, WireType type, char *out) {
  return writeVarint(uint64_t{number} << 3 | uint64_t(type), out);
}

static char *writeWireNumber(const Field &field, Bits bits, char *out) {
  if (field.wireType == WireType::Varint)
    return writeVarint(
        field.encoding == Encoding::ZigZag ? bits << 1 ^ -(bits >> 63) : bits,
        out);
  llvm::support::endian::write64le(out, bits);
  return out + (field.wireType == WireType::Fixed32 ? 4 : 8);
}

char *Encoder::grow(const char *out) {
  Block old = std::exchange(buffer, Block(2 * buffer.size()));
  return std::copy<const char *>(old.data(), out, buffer.data());
}

char *Encoder::drain(const char *out) {
  StringRef bytes(buffer.data(), offsetOf(out));
  size_t printed = 0;
  for (const auto &[offset, restOfLength, text] : insertions) {
    output << bytes.slice(std::exchange(printed, offset), offset);
    if (restOfLength)
      output.commit(writeVarint(restOfLength, output.reserve(10)));
    else
      output << text;
  }
  output << bytes.substr(printed);
  insertions.clear();
  return buffer.data();
}

/// The byte at \p offset has the low bits of \p length. The insertions from
/// \p index on lie behind it.
void Encoder::insertLength(size_t index, size_t offset, uint64_t length) {
  buffer.data()[offset] |= char(0x80);
  insertions.insert(insertions.begin() + ptrdiff_t(index),
                    {offset + 1, length >> 7});
  insertedBytes += llvm::getULEB128Size(length >> 7);
}

template <typename Write>
char *Encoder::writeDelimited(char *out, Write writeContent) {
  size_t offset = offsetOf(out), index = insertions.size();
  size_t start = offset + 1 + insertedBytes;
  out = writeContent(out + 1);
  size_t length = offsetOf(out) + insertedBytes - start;
  buffer.data()[offset] = char(length);
  if (length >= 0x80)
    insertLength(index, offset, length);
  return out;
}

char *Encoder::writeText(const ir::Slot &slot, char *out) {
  StringRef text = slot.text();
  if (!slot.has(ir::Slot::Verbatim) || text.size() > 2 * readPadding)
    return writeOtherText(slot, out);
  *out++ = char(text.size());
  std::memcpy(out, text.data(), readPadding);
  if (text.size() > readPadding)
    std::memcpy(out + readPadding, text.data() + readPadding, readPadding);
  return out + text.size();
}

char *Encoder::writeOtherText(const ir::Slot &slot, char *out) {
  StringRef text = slot.text();
  if (slot.has(ir::Slot::Unpacked)) {
    const ir::UnpackedAny &any = ir::unpackedIn(slot);
    if (!any.bytes)
      return writeDelimited(out, [&](char *out) {
        return writeMessage(any.message.type(), any.message.slots(), out);
      });
    text = *any.bytes;
  }
  out = writeVarint(text.size(), out);
  if (text.size() <= 2 * readPadding)
    return llvm::copy(text, out);
  insertions.push_back({offsetOf(out), 0, text});
  insertedBytes += text.size();
  return out;
}

char *Encoder::writeNumbers(const Field &field, ArrayRef<ir::Slot> slots,
                            char *out) {
  auto writeAll = [&](char *out) {
    auto write = [&](Bits bits) {
      if (!field.isPacked)
        out = writeTag(field.number, field.wireType, out);
      out = writeWireNumber(field, bits, out);
    };
    size_t stride = ir::run::strideOf(field.kind);
    for (const ir::Slot &slot : slots) {
      out = reserve(out);
      if (!slot.has(ir::Slot::Run))
        write(slot.payload);
      else
        for (StringRef run = slot.text(); size_t index : llvm::seq(run.size()))
          write(ir::run::load(run.data() + index * stride, field.kind));
    }
    return out;
  };
  if (!field.isPacked)
    return writeAll(out);
  return writeDelimited(writeTag(field.number, WireType::Length, reserve(out)),
                        writeAll);
}

/// Writes a group, or an item of a message set.
char *Encoder::writeGroup(ir::Value value, char *out) {
  const Field &field = *value.field();
  auto writeContent = [&](char *out) {
    return writeMessage(*field.message, value.slot().children(), out);
  };
  if (!field.owner->isMessageSet) {
    out = writeContent(writeTag(field.number, WireType::StartGroup, out));
    return writeTag(field.number, WireType::EndGroup, reserve(out));
  }
  out = writeTag(message_set::item, WireType::StartGroup, out);
  out = writeTag(message_set::typeId, WireType::Varint, out);
  out = writeVarint(field.number, out);
  out = writeTag(message_set::message, WireType::Length, out);
  out = writeDelimited(out, writeContent);
  return writeTag(message_set::item, WireType::EndGroup, reserve(out));
}

char *Encoder::writeValue(const Field &field, const ir::Slot &slot, char *out) {
  out = reserve(out);
  if (field.isMessage() && (field.wireType != WireType::Length ||
                            field.owner->isMessageSet)) [[unlikely]]
    return writeGroup({field, slot}, out);
  out = writeTag(field.number, field.wireType, out);
  if (field.isMessage())
    return writeDelimited(out, [&](char *out) {
      return writeMessage(*field.message, slot.children(), out);
    });
  return field.isText() ? writeText(slot, out)
                        : writeWireNumber(field, slot.payload, out);
}

/// Whether \p message has no bytes on the wire.
static bool isBlank(ir::Message message);

static bool isSent(ir::Values values) {
  const Field &field = *values.field();
  if (field.isRepeated)
    return !values.empty();
  if (field.hasPresence)
    return true;
  const ir::Slot &slot = values.slots()[0];
  if (slot.has(ir::Slot::Unpacked) && !ir::unpackedIn(slot).bytes) [[unlikely]]
    return !isBlank(ir::unpackedIn(slot).message);
  // Unlike JSON, the wire format leaves out a zero that `--defaults` filled in.
  return field.isNumeric() ? slot.payload != 0
                           : !ir::Value(field, slot).asString().empty();
}

LLVM_ATTRIBUTE_NOINLINE static bool isBlank(ir::Message message) {
  return llvm::none_of(message.fields(), isSent);
}

char *Encoder::writeField(ir::Values values, char *out) {
  const Field &field = *values.field();
  if (!isSent(values))
    return out;
  if (!field.isRepeated)
    return writeValue(field, values.slots()[0], out);
  if (field.isNumeric())
    return writeNumbers(field, values.slots(), out);
  emit::forEachInWireOrder(values, [&](const ir::Slot &slot) {
    out = writeValue(field, slot, out);
  });
  return out;
}

[[gnu::flatten]] char *Encoder::writeMessage(const MessageType &type,
                                             ArrayRef<ir::Slot> slots,
                                             char *out) {
  emit::forEachByNumber({type, slots, {}}, [&](ir::Values values) {
    out = writeField(values, out);
  });
  return out;
}

/// Drains the buffer between the elements of a list, so that it stays small.
void Encoder::printRoot(ir::Message root) {
  char *out = buffer.data();
  for (ir::Values values : root.fieldsByNumber()) {
    const Field &field = *values.field();
    if (values.empty() || !field.isRepeated || field.isNumeric()) {
      out = writeField(values, out);
      continue;
    }
    emit::forEachInWireOrder(values, [&](const ir::Slot &slot) {
      out = drain(writeValue(field, slot, out));
    });
  }
  drain(out);
}

void emit::printBinary(ir::Message message, raw_ostream &os) {
  Encoder(os).printRoot(message);
}
