//===- ValueWriter.cpp - Printing a config as constant initializers -------===//
#include "Variables.h"
#include "WireOrder.h"
#include "Writers.h"
#include "cfgc/Basic/Sort.h"
#include "cfgc/Emit/Protobuf.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

using namespace cfgc;
using namespace cfgc::emit;
using namespace cfgc::emit::cpp;
using schema::Field;
using schema::Kind;
using Form = Variables::Form;

namespace {
/// A data member that the config sets.
struct Item {
  uint32_t position;
  bool isOneof;   ///< Whether it is the member that says that `member` is set.
  bool isSkipped; ///< Whether its own initializer gives the same value.
  const Member *member;
  ArrayRef<ir::Slot> slots;
};

/// One message gives one text, however the config wrote it, since the guard
/// of the value compares the text.
class ValueWriter {
public:
  ValueWriter(const Model &model, StringRef name,
              llvm::SetVector<StringRef> &boxed)
      : model(model), name(name), dataNamespace((name + "_data").str()),
        boxed(boxed) {}

  void writeRoot(ir::Values root);
  void writeConstant(const TextConstant &constant);
  uint64_t print(uint64_t typesVersion, OutputBuffer &out) const;

private:
  void writeField(const Member &member, ArrayRef<ir::Slot> slots);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void
  writeValue(const Member &member, const Field &field, const ir::Slot &slot);
  void writeString(StringRef bytes, bool isPadded = false);
  void writeMap(const Member &member, ir::Values values);
  void writeMessage(const Struct *structure, ir::Message message);
  void writeAny(ir::Message any);
  void writeFlags(ArrayRef<Item> items);
  void writeMembers(const Struct &structure, ArrayRef<Item> items);
  inline void writeSeparator();
  void writeExtensions(ArrayRef<Item> items);

  template <typename Write>
  void writeVariable(Variables::Shape shape, StringRef purpose, Write write);
  template <typename Write>
  void writeBox(StringRef type, StringRef purpose, Write write);
  template <typename Range, typename Write>
  void writeArray(StringRef type, StringRef purpose, bool isCompound,
                  const Range &elements, Write write);

  const Model &model;
  StringRef name;
  std::string dataNamespace;
  llvm::SetVector<StringRef> &boxed;
  Variables variables;
  Code code;
  unsigned openVariables = 0;
  bool isInLongArray = false; ///< For the innermost open variable.
};
} // namespace

static constexpr llvm::StringLiteral lineBreak = "\n    ";

/// Moves what \p write writes into a variable, and writes that one's name.
template <typename Write>
void ValueWriter::writeVariable(Variables::Shape shape, StringRef purpose,
                                Write write) {
  // For each default that Clang 21 fills into an initializer, it goes through
  // all the variables named there: minutes, for 20,000 messages. It skips
  // references.
  constexpr size_t longArray = 256;
  shape.isReference = std::exchange(isInLongArray, shape.elements > longArray);

  size_t start = code.size();
  ++openVariables;
  write();
  isInLongArray = shape.isReference;
  StringRef variable = variables.intern(shape, code, start, purpose);
  if (--openVariables == 0)
    code << dataNamespace << "::";
  code << variable;
}

/// Writes the address of a box.
template <typename Write>
void ValueWriter::writeBox(StringRef type, StringRef purpose, Write write) {
  code << '&';
  writeVariable({Form::Boxed, type}, purpose, [&] {
    code << "{{}, ";
    write();
    code << '}';
  });
}

/// Writes a List or Map of some elements. Compound ones get a line each.
template <typename Range, typename Write>
void ValueWriter::writeArray(StringRef type, StringRef purpose, bool isCompound,
                             const Range &elements, Write write) {
  constexpr size_t fullLine = 68;
  int64_t count = 0;
  code << '{';
  writeVariable({Form::Array, type, elements.size()}, purpose, [&] {
    code << '{';
    size_t lineStart = code.size();
    for (const auto &element : elements) {
      if (count++ != 0)
        code << ',';
      if (isCompound || code.size() - lineStart >= fullLine)
        lineStart = (code << lineBreak).size();
      else if (count != 1)
        code << ' ';
      write(element);
    }
    code << '}';
  });
  (code << ", ").decimal(count) << '}';
}

void ValueWriter::writeField(const Member &member, ArrayRef<ir::Slot> slots) {
  const Field &field = *member.field;
  ir::Values values(field, slots);
  if (field.isRepeated) {
    if (values.empty())
      code << "{}";
    else if (field.isMap())
      writeMap(member, values);
    else
      writeArray(member.valueType, field.name, /*isCompound=*/field.isMessage(),
                 values, [&](ir::Value value) {
                   writeValue(member, field, value.slot());
                 });
  } else if (field.isMessage()) {
    code << "{&";
    writeVariable({Form::Single, member.valueType}, field.name,
                  [&] { writeValue(member, field, slots[0]); });
    code << ", true}";
  } else {
    writeValue(member, field, slots[0]);
  }
}

void ValueWriter::writeValue(const Member &member, const Field &field,
                             const ir::Slot &slot) {
  if (field.isMessage())
    writeMessage(member.structure, {*field.message, slot.children(), slot.loc});
  else if (field.isText())
    writeString(slot.text(), slot.has(ir::Slot::Verbatim));
  else if (field.kind == Kind::Enum)
    writeEnumValue(code, member, int32_t(slot.payload));
  else
    code.number(field.kind, slot.payload);
}

void ValueWriter::writeString(StringRef bytes, bool isPadded) {
  if (isPadded && bytes.size() <= longestLiteral && code.tryVerbatimView(bytes))
    return;
  code << '{';
  if (bytes.size() > longestLiteral) [[unlikely]]
    writeVariable({Form::Array, "char", bytes.size() + 1}, "text",
                  [&] { code.characters(bytes); });
  else
    code.quoted(bytes);
  (code << ", ").decimal(int64_t(bytes.size())) << '}';
}

void ValueWriter::writeMap(const Member &member, ir::Values values) {
  const Field &key = member.field->message->keyField();
  const Field &mapped = member.field->message->valueField();

  std::vector<ir::Slot> storage;
  writeArray(member.entryType, member.field->name, /*isCompound=*/true,
             emit::sortByKey(values, storage), [&](ir::Value entry) {
               code << '{';
               writeValue(member, key, entry.key().slot());
               code << ", ";
               writeValue(member, mapped, entry.mapped().slot());
               code << '}';
             });
}

void ValueWriter::writeAny(ir::Message any) {
  code << '{';
  writeString(any["type_url"].asString());

  ir::Message held = any.unpacked();
  if (held || !any["value"].asString().empty()) {
    std::string text;
    llvm::raw_string_ostream os(text);
    printTextProto(any, os);
    code << ", ";
    writeString(text);
  }

  const Struct *structure = held ? model.find(held.type()) : nullptr;
  if (structure || (held && held.type().wellKnown == schema::WellKnown::Any)) {
    StringRef type = structure ? structure->cppName : anyType;
    boxed.insert(type);
    code << ", {::cfgc::detail::Reflection<" << type
         << ">::full_name, ::cfgc::detail::Reflection<" << type
         << ">::version, ";
    writeBox(type, held.type().fullName,
             [&] { writeMessage(structure, held); });
    code << '}';
  }
  code << '}';
}

/// Whether the member's own initializer gives the same value.
static bool readsAsDefault(ir::Values values) {
  const Field &field = *values.field();
  if (field.isRepeated)
    return values.empty();
  if (field.isMessage() || field.isExtension())
    return false;
  const ir::Slot &slot = values.slots()[0];
  return field.isText() ? slot.text() == field.defaultText
                        : slot.payload == field.defaultBits;
}

/// \p structure is null for an `Any`.
void ValueWriter::writeMessage(const Struct *structure, ir::Message message) {
  if (!structure)
    return writeAny(message);

  bool hasFlags = false, hasValues = false;
  auto isBefore = [](const Item &left, const Item &right) {
    return left.position < right.position;
  };
  auto items = collectSorted<Item>(isBefore, [&](auto add) {
    for (ir::Values values : message.fields()) {
      const Field &field = *values.field();
      const Member &member = structure->members[field.index];
      bool isSkipped = readsAsDefault(values);
      if (field.inOneof())
        add({structure->oneofs[field.oneof].position, true, false, &member});
      add({member.position, false, isSkipped, &member, values.slots()});
      hasFlags |= member.flag >= 0;
      hasValues |= !isSkipped || field.inOneof();
    }
  });
  if (!hasFlags && !hasValues) {
    code << "{}";
    return;
  }

  code << '{';
  if (openVariables == 0)
    code << lineBreak;
  if (!structure->flags.empty()) {
    writeFlags(items);
    if (hasValues)
      writeSeparator();
  }
  writeMembers(*structure, items);
  code << '}';
}

/// The members of the root get a line each.
LLVM_ATTRIBUTE_ALWAYS_INLINE void ValueWriter::writeSeparator() {
  if (openVariables == 0)
    code << ',' << lineBreak;
  else
    code << ", ";
}

/// Writes `has`, whose flags are in the order of their members.
void ValueWriter::writeFlags(ArrayRef<Item> items) {
  code << '{';
  int32_t next = 0;
  for (const Item &item : items) {
    int32_t flag = item.member->flag;
    if (flag < 0 || item.isOneof)
      continue;
    if (next != 0)
      code << ", ";
    for (; next != flag; ++next)
      code << "{}, ";
    code << "true";
    ++next;
  }
  code << '}';
}

/// C++17 initializes by position, so the members between two items are written
/// out.
void ValueWriter::writeMembers(const Struct &structure, ArrayRef<Item> items) {
  uint32_t next = 0;
  for (const Item &item : items) {
    if (item.isSkipped)
      continue;
    const Field &field = *item.member->field;
    uint32_t position =
        field.isExtension() ? structure.layout.size() - 1 : item.position;
    if (next != 0)
      writeSeparator();
    StringRef gap = structure.initializers(next, position);
    if (openVariables != 0 || gap.empty())
      code << gap;
    else
      code << gap.rtrim() << lineBreak;
    code << structure.layout[position]->label;
    next = position + 1;

    if (field.isExtension())
      return writeExtensions({&item, items.end()});
    if (item.isOneof) {
      const Enum &cases = structure.oneofs[field.oneof].cases;
      code << cases.cppName
           << "::" << cases.enumerators[item.member->enumerator].name;
    } else {
      writeField(*item.member, item.slots);
    }
  }
}

void ValueWriter::writeExtensions(ArrayRef<Item> items) {
  std::string text;
  llvm::raw_string_ostream os(text);
  code << '{';
  writeArray("::cfgc::detail::Tagged", "extensions", /*isCompound=*/true,
             llvm::filter_to_vector(
                 items, [](const Item &item) { return !item.isSkipped; }),
             [&](const Item &item) {
               const Member &member = *item.member;
               boxed.insert(member.name);
               printTextProto(ir::Values(*member.field, item.slots), os);
               code << '{' << member.name << ".full_name_, " << member.name
                    << ".version_, ";
               writeBox(member.type, member.field->name,
                        [&] { writeField(member, item.slots); });
               code << '}';
             });
  code << ", ";
  writeString(text);
  code << '}';
}

void ValueWriter::writeConstant(const TextConstant &constant) {
  code << "inline constexpr ::std::string_view " << name << constant.suffix
       << " = ";
  StringRef text = constant.text;
  if (text.size() > longestLiteral) {
    writeString(text);
  } else {
    code << '{';
    do {
      StringRef line = text.take_front(text.split('\n').first.size() + 1);
      (code << lineBreak).quoted(line);
      text = text.drop_front(line.size());
    } while (!text.empty());
    (code << ", ").decimal(int64_t(constant.text.size())) << '}';
  }
  code << ";\n";
}

void ValueWriter::writeRoot(ir::Values root) {
  const Member &member = model.rootMember;
  bool isRepeated = member.field->isRepeated;
  code << "using " << name
       << "_type = " << (isRepeated ? member.type : member.valueType)
       << ";\ninline constexpr " << name << "_type " << name << " = ";
  if (isRepeated)
    writeField(member, root.slots());
  else
    writeValue(member, *member.field, root.front().slot());
  code << ";\n";
}

uint64_t ValueWriter::print(uint64_t typesVersion, OutputBuffer &out) const {
  uint64_t hash =
      combineHashes(variables.hash(), llvm::xxh3_64bits(code.text()));
  out << "inline namespace "
      << versionNamespace(combineHashes(typesVersion, hash)) << " {\n";
  variables.print(dataNamespace, out);
  out << code.text() << "} // namespace\n";
  return hash;
}

uint64_t cpp::printValue(const Model &model, ir::Values root, StringRef name,
                         ArrayRef<TextConstant> constants,
                         uint64_t typesVersion,
                         llvm::SetVector<StringRef> &boxed, OutputBuffer &out) {
  ValueWriter writer(model, name, boxed);
  writer.writeRoot(root);
  for (const TextConstant &constant : constants)
    writer.writeConstant(constant);
  return writer.print(typesVersion, out);
}
