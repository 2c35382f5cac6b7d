//===- BinaryReader.cpp - From the wire format to the typed tree ----------===//
#include "BinaryReader.h"
#include "ScalarValues.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/SourceManager.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/Wire.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace cfgc;
using namespace cfgc::sema;
using namespace cfgc::schema;
using syntax::Record;
using syntax::WireReader;
using syntax::WireType;
namespace message_set = syntax::message_set;

template <typename... Args>
void BinaryReader::reportUnknown(const Record &record,
                                 fmt::format_string<const Args &...> pattern,
                                 const Args &...args) {
  bool isFirst = !std::exchange(findings.hasUnknown, true);
  DiagnosticBuilder report =
      context.diags.report(locOf(record), rule::UnknownNumber,
                           context.severityOfUnknown(), pattern, args...);
  context.recordLostField(builder);
  if (isFirst && !context.ignoresUnknown)
    report.note({},
                "use the schema that wrote the file, or --ignore-unknown to "
                "drop what this one lacks");
}

static Bits decodeNumber(const Field &field, uint64_t bits) {
  if (field.encoding == Encoding::ZigZag) {
    if (field.kind == Kind::Int32)
      bits = uint32_t(bits);
    return bits >> 1 ^ -(bits & 1);
  }
  switch (field.kind) {
  case Kind::Bool:
    return bits != 0;
  case Kind::Int32:
  case Kind::Enum:
    return int64_t(int32_t(bits));
  case Kind::UInt32:
    return uint32_t(bits);
  default:
    return bits;
  }
}

void BinaryReader::dropEnumValue(const Field &field, const Record &record) {
  reportUnknown(record, "the enum '{}' of {} has no value {}", field.typeName(),
                describeField(field), int32_t(record.bits));
  dropsEntry = field.owner->isMapEntry;
  if (!context.ignoresUnknown)
    builder.addInvalid(field, locOf(record));
}

void BinaryReader::readNumber(const Field &field, const Record &record) {
  if (const EnumType *type = field.enumeration;
      type && (type->isClosed || type->hasDeprecatedValues)) {
    const EnumValue *value = type->find(int32_t(record.bits));
    if (!value && type->isClosed) [[unlikely]]
      return dropEnumValue(field, record);
    if (type->hasDeprecatedValues) [[unlikely]]
      checkDeprecated(value, locOf(record), context.diags);
  }
  builder.addNumber(field, locOf(record), decodeNumber(field, record.bits));
}

void BinaryReader::readPacked(const Field &field, StringRef bytes) {
  WireReader reader(bytes, findings.fault);
  for (Record element{.type = field.wireType}; reader.readPacked(element);)
    readNumber(field, element);
}

void BinaryReader::readString(const Field &field, const Record &record) {
  SourceLoc loc = locOf(record);
  if (field.kind == Kind::Bytes)
    return builder.addString(field, loc, record.bytes);
  bool canCopy = isVerbatim(record.bytes);
  if (canCopy || isPaddedUtf8(record.bytes) ||
      checkUtf8(record.bytes, field, loc, context.diags))
    return builder.addString(field, loc, record.bytes, canCopy);
  findings.hasBadText = true;
  builder.addInvalid(field, loc);
}

void BinaryReader::readMessage(WireReader &reader, const Field &field,
                               const Record &record) {
  if (depth >= limits::messageDepth) [[unlikely]] {
    reader.fail(syntax::WireFault::TooDeep, record.begin);
    return;
  }
  ++depth;
  bool hadAny = std::exchange(findings.hasAny, false);
  builder.open(*field.message, locOf(record));
  if (record.type == WireType::StartGroup) {
    readFields(reader, *field.message, &record);
  } else {
    WireReader inner(record.bytes, findings.fault);
    readFields(inner, *field.message, nullptr);
  }
  ir::Message message = builder.close();
  if (!std::exchange(dropsEntry, false)) {
    if (findings.hasAny && field.isRepeated && !findings.fault) [[unlikely]] {
      message = unpackAll(message, depth);
      findings.hasAny = false;
    }
    builder.addMessage(field, message);
  }
  findings.hasAny |= hadAny;
  --depth;
}

void BinaryReader::readSetItem(WireReader &reader, const MessageType &type,
                               const Record &group) {
  Record content{.begin = group.begin, .type = WireType::Length};
  for (Record part; reader.read(part, &group);) {
    if (part.number == message_set::typeId && part.type == WireType::Varint) {
      content.number = part.bits;
    } else if (part.number == message_set::message &&
               part.type == WireType::Length) {
      content.bytes = part.bytes;
    } else {
      reportUnknown(part, "an item of '{}' has no field number {}", type.name(),
                    part.number);
      reader.skipGroup(part, depth + 1);
    }
  }
  if (const Field *field = type.findByNumber(content.number))
    readMessage(reader, *field, content);
  else
    reportUnknown(group, "'{}' has no extension number {}", type.name(),
                  content.number);
}

/// Reads a record whose number or wire type matches no field, which may be a
/// packed list or an item of a message set.
void BinaryReader::readUnmatched(WireReader &reader, const MessageType &type,
                                 const Record &record) {
  if (type.isMessageSet && record.number == message_set::item &&
      record.type == WireType::StartGroup)
    return readSetItem(reader, type, record);

  const Field *field = type.findByNumber(record.number);
  if (!field) {
    reportUnknown(record, "'{}' has no field number {}", type.name(),
                  record.number);
  } else if (field->isRepeated && field->isNumeric() &&
             record.type == WireType::Length) {
    return readPacked(*field, record.bytes);
  } else {
    reportUnknown(record, "{} (number {}) takes {}, not {}",
                  describeField(*field), record.number,
                  describe(field->wireType), describe(record.type));
    if (!context.ignoresUnknown)
      builder.addInvalid(*field, locOf(record));
  }
  reader.skipGroup(record, depth + 1);
}

void BinaryReader::readFields(WireReader &reader, const MessageType &type,
                              const Record *group) {
  findings.hasAny |= type.wellKnown == WellKnown::Any;
  for (Record record; reader.read(record, group);) {
    const Field *field = type.findByNumber(record.number);
    if (!field || record.type != field->wireType) [[unlikely]]
      readUnmatched(reader, type, record);
    else if (field->isNumeric())
      readNumber(*field, record);
    else if (field->isText())
      readString(*field, record);
    else
      readMessage(reader, *field, record);

    if (field && field->isDeprecated) [[unlikely]]
      reportDeprecated(*field, locOf(record), context.diags);
  }
}

std::pair<ir::Message, BinaryReader::Findings>
BinaryReader::read(StringRef bytes, const MessageType &type, SourceLoc loc,
                   unsigned startDepth) {
  llvm::SaveAndRestore outerFindings(findings, Findings());
  llvm::SaveAndRestore outerDepth(depth, startDepth);
  WireReader reader(bytes, findings.fault);
  if (depth > limits::messageDepth)
    reader.fail(syntax::WireFault::TooDeep, origin.byte);
  builder.open(type, loc);
  readFields(reader, type, nullptr);
  dropsEntry = false;
  ir::Message message = builder.close();
  if (findings.hasAny && !findings.fault)
    message = unpackAll(message, depth);
  return {message, findings};
}

ir::Message sema::readBinary(SourceBuffer &buffer, const MessageType &type,
                             const Context &context) {
  buffer.original().isBinary = true;
  StringRef bytes = buffer.text();
  BinaryReader reader({bytes.data(), buffer.start()}, *type.pool,
                      /*isBinaryInput=*/true, context);
  TentativeDiagnostics tentative(context.diags);
  auto [root, found] = reader.read(bytes, type, buffer.start(), 0);
  if (!found.fault)
    return root;
  // What came before the fault may have been misread as well.
  tentative.discard();
  reportWireFault(found.fault.kind, buffer.locOf(found.fault.at),
                  context.diags);
  return ir::Message();
}
