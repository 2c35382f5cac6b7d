//===- DescriptorSet.cpp - Reading a binary `FileDescriptorSet` -----------===//
#include "DescriptorSet.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Limits.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Names.h"
#include "cfgc/Syntax/Wire.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using namespace cfgc::syntax;
using namespace cfgc::syntax::proto;

/// A field of descriptor.proto, as a case label.
static constexpr uint32_t tag(uint32_t number, WireType type) {
  return number << 3 | uint32_t(type);
}
static constexpr uint32_t bytesAt(uint32_t number) {
  return tag(number, WireType::Length);
}
static constexpr uint32_t varintAt(uint32_t number) {
  return tag(number, WireType::Varint);
}

/// Where each kind of `*Options` message has its `features`.
enum class OptionsOf : uint8_t {
  File = 50,
  Message = 12,
  Field = 21,
  Oneof = 1,
  Enum = 7,
  EnumValue = 2
};

/// By FieldDescriptorProto.Type. The empty ones are named by `type_name`.
static constexpr StringRef scalarNames[] = {
    "",        "double",   "float",    "int64",  "uint64", "int32", "fixed64",
    "fixed32", "bool",     "string",   "",       "",       "bytes", "uint32",
    "",        "sfixed32", "sfixed64", "sint32", "sint64"};
static constexpr uint64_t groupType = 10;

/// As isIdentifier, for a piece of a buffer.
static bool isValidName(StringRef name) {
  return !name.empty() && !llvm::isDigit(name[0]) &&
         !containsPadded<ByteRange{'z' + 1, '0' - 1},
                         ByteRange{'9' + 1, 'A' - 1},
                         ByteRange{'Z' + 1, '_' - 1}, ByteRange{'`', '`'}>(
             name);
}

namespace {
/// Anyone may have written the set, so this also checks what the grammar
/// guarantees of a `.proto` file.
class SetReader {
public:
  SetReader(const SourceBuffer &buffer, ParseContext context)
      : buffer(buffer), context(context) {}

  void readSet(std::deque<schema::DescribedFile> &files);

  WireFault fault;

private:
  /// Calls \p visit with the tag of each record, and the record.
  template <typename Visit> void forEach(StringRef bytes, Visit visit);
  SourceLoc locOf(const Record &record) const {
    return buffer.locOf(record.begin);
  }
  Name nameOf(const Record &record) const {
    return {record.bytes, locOf(record)};
  }
  Number numberOf(const Record &record) const {
    return {int32_t(record.bits), locOf(record)};
  }
  void require(bool holds, const Record &record, StringRef fact) {
    if (!holds) [[unlikely]]
      refuse(record, fact);
  }
  LLVM_ATTRIBUTE_NOINLINE void refuse(const Record &record, StringRef fact);

  void readFeatures(StringRef bytes, Features &features);
  void readOptions(StringRef bytes, OptionsOf owner, Options &options);
  const Constant *makeString(const Record &record);
  const Constant *readDefault(const Record &record, StringRef typeName);
  void readField(const Record &whole, MessageIndex parent, bool isExtension);
  void readOneof(const Record &whole, Message &message);
  void readMessage(const Record &whole, MessageIndex parent, unsigned depth);
  void checkMembers(const Record &whole, Message &message,
                    ArrayRef<Field *> fields);
  void readEnumValue(const Record &whole, Enum &enumeration);
  void readEnum(const Record &whole, MessageIndex parent);
  void readEdition(const Record &record);
  StringRef readFile(const Record &whole);

  const SourceBuffer &buffer;
  ParseContext context;
  File *file = nullptr;
};
} // namespace

template <typename Visit>
void SetReader::forEach(StringRef bytes, Visit visit) {
  WireReader reader(bytes, fault);
  for (Record record; reader.read(record);) {
    if (record.type == WireType::StartGroup)
      reader.skipGroup(record, 1);
    visit(tag(record.number, record.type), record);
  }
}

void SetReader::refuse(const Record &record, StringRef fact) {
  context.diags.report(locOf(record), rule::Schema,
                       "the descriptor set is wrong: {}", fact);
}

void SetReader::readFeatures(StringRef bytes, Features &features) {
  forEach(bytes, [&](uint32_t field, const Record &record) {
    auto set = [&]<typename Feature>(Feature &feature, Feature last) {
      require(record.bits <= uint64_t(last), record,
              "a feature has an unknown value");
      feature = Feature(record.bits);
    };
    if (field == varintAt(1))
      set(features.presence, Features::Presence::Required);
    else if (field == varintAt(2))
      set(features.enums, Features::Enums::Closed);
    else if (field == varintAt(3))
      set(features.lists, Features::Lists::Expanded);
    else if (field == varintAt(5))
      set(features.messages, Features::Messages::Delimited);
  });
}

void SetReader::readOptions(StringRef bytes, OptionsOf owner,
                            Options &options) {
  forEach(bytes, [&](uint32_t field, const Record &record) {
    if (field == bytesAt(uint32_t(owner)))
      readFeatures(record.bytes, options.features);
    else if (owner == OptionsOf::Message && field == varintAt(1))
      options.isMessageSet = record.bits;
    else if (owner == OptionsOf::Message && field == varintAt(7))
      options.isMapEntry = record.bits;
    else if (owner == OptionsOf::Field && field == varintAt(2))
      options.features.lists =
          record.bits ? Features::Lists::Packed : Features::Lists::Expanded;
    else if ((owner == OptionsOf::Field && field == varintAt(3)) ||
             (owner == OptionsOf::EnumValue && field == varintAt(1)))
      options.isDeprecated = record.bits;
    else if (owner == OptionsOf::Enum && field == varintAt(2))
      options.allowsAlias = record.bits;
  });
}

const Constant *SetReader::makeString(const Record &record) {
  return context.arena.create(Constant{
      .kind = Constant::String, .text = record.bytes, .range = locOf(record)});
}

/// A default is given as in a `.proto` file, but a string as it is and bytes
/// without their quotes.
const Constant *SetReader::readDefault(const Record &record,
                                       StringRef typeName) {
  if (typeName == "string")
    return makeString(record);
  Constant value = parseConstant(
      formatText("{0}{1}{0}", typeName == "bytes" ? "\"" : "", record.bytes),
      context);
  value.range = locOf(record);
  return context.arena.create(value);
}

void SetReader::readField(const Record &whole, MessageIndex parent,
                          bool isExtension) {
  Field &field = file->fields.emplace_back(
      Field{.number{0, locOf(whole)}, .parent = parent});
  uint64_t type = 0;
  bool isProto3Optional = false;
  Record defaultValue;
  forEach(whole.bytes, [&](uint32_t member, const Record &record) {
    if (member == bytesAt(1))
      field.name = nameOf(record);
    else if (member == bytesAt(2))
      field.extendee = context.arena.create(nameOf(record));
    else if (member == varintAt(3))
      field.number = numberOf(record);
    else if (member == varintAt(4) && (record.bits == 2 || record.bits == 3))
      field.label = Field::Label(record.bits);
    else if (member == varintAt(5))
      type = record.bits;
    else if (member == bytesAt(6))
      field.type = nameOf(record);
    else if (member == bytesAt(7))
      defaultValue = record;
    else if (member == bytesAt(8))
      readOptions(record.bytes, OptionsOf::Field, field.options);
    else if (member == varintAt(9))
      field.oneof = int32_t(std::min<uint64_t>(record.bits, INT32_MAX));
    else if (member == bytesAt(10))
      field.options.jsonName = makeString(record);
    else if (member == varintAt(17))
      isProto3Optional = record.bits;
  });

  if (type < std::size(scalarNames) && !scalarNames[type].empty())
    field.type = {scalarNames[type], locOf(whole)};
  if (type == groupType)
    field.options.features.messages = Features::Messages::Delimited;
  if (isProto3Optional) {
    field.label = Field::Label::Optional;
    field.oneof = -1;
  }
  if (defaultValue.begin)
    field.options.defaultValue = readDefault(defaultValue, field.type.text());

  require(isValidName(field.name.text()), whole, "a field has no valid name");
  require(field.type.size, whole, "a field has no type");
  require(!field.options.jsonName || isUtf8(field.options.jsonName->text),
          whole, "a JSON name is not UTF-8");
  require(isExtension ? field.extendee && field.oneof < 0 : !field.extendee,
          whole, "a field is partly an extension");
}

void SetReader::readOneof(const Record &whole, Message &message) {
  Oneof &oneof = message.oneofs.emplace_back();
  forEach(whole.bytes, [&](uint32_t member, const Record &record) {
    if (member == bytesAt(1))
      oneof.name = nameOf(record);
    else if (member == bytesAt(2))
      readOptions(record.bytes, OptionsOf::Oneof, oneof.options);
  });
  require(isValidName(oneof.name.text()), whole, "a oneof has no valid name");
}

void SetReader::checkMembers(const Record &whole, Message &message,
                             ArrayRef<Field *> fields) {
  size_t oneofCount = 0;
  for (const Field *field : fields)
    oneofCount = std::max(oneofCount, size_t(field->oneof) + 1);
  require(oneofCount <= message.oneofs.size(), whole,
          "a field's oneof does not exist");
  // Those that only stand for a proto3 `optional` come last.
  message.oneofs.resize(std::min(oneofCount, message.oneofs.size()));

  auto isEntryField = [&](int index, StringRef name) {
    const Field &field = *fields[index];
    return field.name.text() == name && field.number.value == index + 1 &&
           field.label == Field::Label::None && field.oneof < 0;
  };
  require(!message.options.isMapEntry ||
              (fields.size() == 2 && isEntryField(0, "key") &&
               isEntryField(1, "value")),
          whole, "a map's entry has other fields than 'key' and 'value'");
}

void SetReader::readMessage(const Record &whole, MessageIndex parent,
                            unsigned depth) {
  if (depth > limits::messageDepth) {
    fault = {WireFault::TooDeep, whole.begin};
    return;
  }
  auto index = MessageIndex(file->messages.size());
  Message &message = file->messages.emplace_back(Name(), parent);
  SmallVector<Field *> fields;
  forEach(whole.bytes, [&](uint32_t member, const Record &record) {
    if (member == bytesAt(1)) {
      message.name = nameOf(record);
    } else if (member == bytesAt(2)) {
      readField(record, index, /*isExtension=*/false);
      fields.push_back(&file->fields.back());
    } else if (member == bytesAt(3)) {
      readMessage(record, index, depth + 1);
    } else if (member == bytesAt(4)) {
      readEnum(record, index);
    } else if (member == bytesAt(5)) {
      message.isExtendable = true;
    } else if (member == bytesAt(6)) {
      readField(record, index, /*isExtension=*/true);
    } else if (member == bytesAt(7)) {
      readOptions(record.bytes, OptionsOf::Message, message.options);
    } else if (member == bytesAt(8)) {
      readOneof(record, message);
    } else if (member == bytesAt(10)) {
      message.reservedNames.push_back(record.bytes);
    }
  });
  require(isValidName(message.name.text()), whole,
          "a message has no valid name");
  checkMembers(whole, message, fields);
}

void SetReader::readEnumValue(const Record &whole, Enum &enumeration) {
  EnumValue &value =
      enumeration.values.emplace_back(Name(), Number{0, locOf(whole)});
  Options options;
  forEach(whole.bytes, [&](uint32_t member, const Record &record) {
    if (member == bytesAt(1))
      value.name = nameOf(record);
    else if (member == varintAt(2))
      value.number = numberOf(record);
    else if (member == bytesAt(3))
      readOptions(record.bytes, OptionsOf::EnumValue, options);
  });
  value.isDeprecated = options.isDeprecated;
  require(isValidName(value.name.text()), whole,
          "an enum value has no valid name");
}

void SetReader::readEnum(const Record &whole, MessageIndex parent) {
  Enum &enumeration = file->enums.emplace_back(Name(), parent);
  forEach(whole.bytes, [&](uint32_t member, const Record &record) {
    if (member == bytesAt(1))
      enumeration.name = nameOf(record);
    else if (member == bytesAt(2))
      readEnumValue(record, enumeration);
    else if (member == bytesAt(3))
      readOptions(record.bytes, OptionsOf::Enum, enumeration.options);
  });
  require(isValidName(enumeration.name.text()), whole,
          "an enum has no valid name");
}

/// Reads `syntax` or `edition`.
void SetReader::readEdition(const Record &record) {
  constexpr uint64_t numberOfProto2 = 998;
  if (record.type == WireType::Varint) {
    uint64_t index = record.bits - numberOfProto2;
    require(index <= uint64_t(Edition::Edition2024), record,
            "a file's edition is neither 2023 nor 2024");
    file->edition = Edition(index);
  } else if (record.bytes == "proto3") {
    file->edition = Edition::Proto3;
  } else {
    require(
        llvm::is_contained<StringRef>({"", "proto2", "editions"}, record.bytes),
        record, "a file's syntax is unknown");
  }
}

StringRef SetReader::readFile(const Record &whole) {
  StringRef name;
  SmallVector<uint64_t> publicImports;
  forEach(whole.bytes, [&](uint32_t member, const Record &record) {
    if (member == bytesAt(1))
      name = record.bytes;
    else if (member == bytesAt(2))
      file->package = nameOf(record);
    else if (member == bytesAt(3))
      file->imports.push_back({record.bytes, locOf(record)});
    else if (member == bytesAt(4))
      readMessage(record, -1, 0);
    else if (member == bytesAt(5))
      readEnum(record, -1);
    else if (member == bytesAt(7))
      readField(record, -1, /*isExtension=*/true);
    else if (member == bytesAt(8))
      readOptions(record.bytes, OptionsOf::File, file->options);
    else if (member == varintAt(10))
      publicImports.push_back(record.bits);
    else if (member == bytesAt(12) || member == varintAt(14))
      readEdition(record);
  });
  for (uint64_t index : publicImports)
    if (index < file->imports.size())
      file->imports[index].isPublic = true;
  require(!name.empty(), whole, "a file has no name");
  require(!file->package.size || isDottedName(file->package.text()), whole,
          "a package has no valid name");
  return name;
}

void SetReader::readSet(std::deque<schema::DescribedFile> &files) {
  forEach(buffer.text(), [&](uint32_t member, const Record &record) {
    if (member != bytesAt(1))
      return;
    file = &files.emplace_back().tree;
    files.back().name = readFile(record);
  });
  require(!files.empty(), {buffer.text().begin()}, "it holds no file");
}

static bool looksLikeText(StringRef bytes) {
  return llvm::all_of(bytes.take_front(4096), [](char byte) {
    return uint8_t(byte) >= ' ' || llvm::isSpace(byte);
  });
}

std::deque<schema::DescribedFile>
schema::readDescriptorSet(SourceBuffer &buffer, ParseContext context) {
  buffer.isBinary = true;
  TentativeDiagnostics tentative(context.diags);
  std::deque<DescribedFile> files;
  SetReader reader(buffer, context);
  reader.readSet(files);
  if (reader.fault) {
    tentative.discard();
    DiagnosticBuilder report = reportWireFault(
        reader.fault.kind, buffer.locOf(reader.fault.at), context.diags);
    if (looksLikeText(buffer.text()))
      report.note({},
                  "the file looks like text; give a .proto file with --proto");
  }
  if (tentative.hasErrors())
    files.clear();
  return files;
}
