//===- FieldScanner.cpp - Walking the wire format without loading it ------===//
#include "FieldScanner.h"

#include "cfgc/Basic/Limits.h"

namespace cfgc::onnx {
using syntax::WireFault;
using syntax::WireType;

bool FieldScanner::fail(WireFault::Kind kind) {
  fault = kind;
  return false;
}

bool FieldScanner::takeVarint(Extent &message, uint64_t &value) {
  constexpr size_t longestVarint = 10;
  StringRef bytes = file.read(
      message.begin, std::min<uint64_t>(message.size(), longestVarint));
  value = 0;
  for (auto [index, byte] : llvm::enumerate(bytes.bytes())) {
    value |= uint64_t(byte & 0x7F) << 7 * index;
    if (byte < 0x80) {
      message.begin += index + 1;
      return true;
    }
  }
  return fail(bytes.size() == longestVarint ? WireFault::LongVarint
                                            : WireFault::Truncated);
}

bool FieldScanner::takeBytes(Extent &message, uint64_t size, Field &field) {
  if (size > message.size())
    return fail(WireFault::Truncated);
  field.content = {message.begin, message.begin + size};
  message.begin += size;
  return true;
}

bool FieldScanner::takeRecord(Extent &message, Field &field) {
  faultOffset = message.begin;
  uint64_t tag = 0;
  if (!takeVarint(message, tag))
    return false;
  if (tag < 8 || tag > UINT32_MAX)
    return fail(WireFault::BadTag);
  field = {uint32_t(tag >> 3), WireType(tag & 7)};
  switch (field.type) {
  case WireType::Varint:
    return takeVarint(message, field.integer);
  case WireType::Length:
    return takeVarint(message, field.integer) &&
           takeBytes(message, field.integer, field);
  case WireType::Fixed32:
    return takeBytes(message, 4, field);
  case WireType::Fixed64:
    return takeBytes(message, 8, field);
  case WireType::StartGroup:
  case WireType::EndGroup:
    return true;
  }
  return fail(WireFault::BadTag);
}

bool FieldScanner::skipGroup(Extent &message, uint32_t number, unsigned depth) {
  if (depth > limits::messageDepth)
    return fail(WireFault::TooDeep);
  for (Field inner; message.size();) {
    if (!takeRecord(message, inner))
      return false;
    if (inner.type == WireType::EndGroup)
      return inner.number == number || fail(WireFault::StrayGroupEnd);
    if (inner.type == WireType::StartGroup &&
        !skipGroup(message, inner.number, depth + 1))
      return false;
  }
  return fail(WireFault::UnclosedGroup);
}

bool FieldScanner::next(Extent &message, Field &field) {
  if (fault != WireFault::None || !message.size() ||
      !takeRecord(message, field))
    return false;
  if (field.type == WireType::EndGroup)
    return fail(WireFault::StrayGroupEnd);
  return field.type != WireType::StartGroup ||
         skipGroup(message, field.number, 1);
}
} // namespace cfgc::onnx
