//===- Binary.cpp - Printing the wire format ------------------------------===//
#include "WireOrder.h"
#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/Emit/Protobuf.h"
#include "cfgc/Schema/WireTypes.h"

#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

using namespace cfgc;
using namespace cfgc::schema;
using syntax::WireType;

namespace {
/// Writes from the last byte to the first. A length then comes after what it
/// measures, so nothing is measured beforehand or moved afterwards. The
/// inlining marks save 15% on large files.
class Encoder {
public:
  LLVM_ATTRIBUTE_NOINLINE void writeMessage(ir::Message message);
  /// Prints the values of a root one by one, so that the buffer stays small.
  void printRoot(ir::Message root, raw_ostream &os);

private:
  size_t size() const { return filled + (end - next); }
  char *claim(size_t count) {
    if (count > size_t(next - block.data())) [[unlikely]]
      startBlock(count);
    return next -= count;
  }
  LLVM_ATTRIBUTE_NOINLINE void startBlock(size_t count);
  void drain(OutputBuffer &out);

  void writeVarint(uint64_t value);
  void writeTag(uint32_t number, WireType type) {
    writeVarint(uint64_t{number} << 3 | uint64_t(type));
  }
  /// Puts a tag and length before all that was written since \p start.
  void writeHeader(uint32_t number, size_t start) {
    writeVarint(size() - start);
    writeTag(number, WireType::Length);
  }
  void writeNumber(const Field &field, WireType type, Bits bits);
  void writeNumbers(ir::Values values);
  void writeValue(ir::Value value);
  void writeField(ir::Values values);

  Block block;
  char *next = nullptr;
  char *end = nullptr;
  /// The full blocks, and the used part of each.
  std::vector<std::pair<Block, StringRef>> earlier;
  size_t filled = 0;
};
} // namespace

void Encoder::startBlock(size_t count) {
  filled = size();
  earlier.emplace_back(std::move(block), StringRef(next, end - next));
  block = Block(std::max(count, std::clamp<size_t>(filled, 4096, 8 << 20)));
  next = end = block.data() + block.size();
}

void Encoder::drain(OutputBuffer &out) {
  out << StringRef(next, end - next);
  for (const auto &[storage, bytes] : llvm::reverse(earlier))
    out << bytes;
  earlier.clear();
  filled = 0;
  next = end;
}

void Encoder::writeVarint(uint64_t value) {
  if (value < 0x80)
    *claim(1) = char(value);
  else
    llvm::encodeULEB128(value, reinterpret_cast<uint8_t *>(
                                   claim((std::bit_width(value) + 6) / 7)));
}

void Encoder::writeNumber(const Field &field, WireType type, Bits bits) {
  if (type == WireType::Fixed32)
    llvm::support::endian::write32le(claim(4), bits);
  else if (type == WireType::Fixed64)
    llvm::support::endian::write64le(claim(8), bits);
  else if (field.encoding == Encoding::ZigZag)
    writeVarint(bits << 1 ^ -(bits >> 63));
  else
    writeVarint(bits);
}

void Encoder::writeNumbers(ir::Values values) {
  const Field &field = *values.field();
  WireType type = wireTypeOf(field);
  auto write = [&](Bits bits) {
    writeNumber(field, type, bits);
    if (!field.isPacked)
      writeTag(field.number, type);
  };

  size_t start = size();
  size_t stride = ir::run::strideOf(field.kind);
  for (const ir::Slot &slot : llvm::reverse(values.slots())) {
    if (slot.has(ir::Slot::Run))
      for (size_t index = slot.span().size; index--;)
        write(ir::run::load(slot.text().data() + index * stride, field.kind));
    else if (slot.payload || field.hasPresence || field.isRepeated)
      write(slot.payload);
  }
  if (field.isPacked)
    writeHeader(field.number, start);
}

/// Writes a string or message.
void Encoder::writeValue(ir::Value value) {
  const Field &field = *value.field();
  size_t start = size();
  if (field.isText()) {
    StringRef text = value.asString();
    llvm::copy(text, claim(text.size()));
    if (!text.empty() || field.hasPresence || field.isRepeated)
      writeHeader(field.number, start);
  } else if (field.encoding == Encoding::Delimited) {
    writeTag(field.number, WireType::EndGroup);
    writeMessage(value.asMessage());
    writeTag(field.number, WireType::StartGroup);
  } else if (field.owner->isMessageSet) {
    writeTag(message_set::item, WireType::EndGroup);
    start = size();
    writeMessage(value.asMessage());
    writeHeader(message_set::message, start);
    writeVarint(field.number);
    writeTag(message_set::typeId, WireType::Varint);
    writeTag(message_set::item, WireType::StartGroup);
  } else {
    writeMessage(value.asMessage());
    writeHeader(field.number, start);
  }
}

void Encoder::writeField(ir::Values values) {
  if (values.empty())
    return;
  if (values.field()->isNumeric())
    return writeNumbers(values);
  std::vector<ir::Slot> storage;
  for (const ir::Slot &slot :
       llvm::reverse(emit::inWireOrder(values, storage).slots()))
    writeValue({*values.field(), slot});
}

[[gnu::flatten]] void Encoder::writeMessage(ir::Message message) {
  // The `value` of such an Any reads as empty, so the loop below skips it.
  if (message.type().wellKnown == WellKnown::Any && message.isExpandedAny()) {
    size_t start = size();
    writeMessage(message.unpacked());
    if (size() != start)
      writeHeader(message["value"].field()->number, start);
  }
  emit::forEachByNumber<emit::Direction::Backwards>(
      message, [this](ir::Values values) { writeField(values); });
}

/// Unlike the rest, this goes forwards, so that only one value of the root is
/// in memory at a time.
void Encoder::printRoot(ir::Message root, raw_ostream &os) {
  OutputBuffer out(os);
  if (root.type().wellKnown == WellKnown::Any) {
    writeMessage(root);
    return drain(out);
  }
  for (ir::Values values : root.fieldsByNumber()) {
    if (values.field()->isNumeric()) {
      writeField(values);
      drain(out);
      continue;
    }
    std::vector<ir::Slot> storage;
    for (ir::Value value : emit::inWireOrder(values, storage)) {
      writeValue(value);
      drain(out);
    }
  }
}

void emit::printBinary(ir::Message message, raw_ostream &os) {
  Encoder().printRoot(message, os);
}
