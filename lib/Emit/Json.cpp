//===- Json.cpp - Printing the IR as canonical JSON -----------------------===//
#include "cfgc/Emit/Json.h"
#include "WellKnownText.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Emit/JsonWriter.h"
#include "cfgc/Emit/Report.h"
#include "cfgc/IR/Text.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/JSON.h"

using namespace cfgc;
using namespace cfgc::emit;
using schema::Field;
using schema::Kind;
using schema::WellKnown;

static ir::Value toValue(double real) {
  static constexpr Field field{.kind = Kind::Double};
  return {field, {.payload = std::bit_cast<schema::Bits>(real)}};
}

namespace {
/// Has an overload of printHeld() for each alternative of a Datum. The inlining
/// marks here and in JsonWriter save 10% to 20% on large files.
class JsonPrinter {
public:
  JsonPrinter(const JsonOptions &options, raw_ostream &os)
      : style(options.style),
        keyOf(style.usesJsonNames ? &Field::jsonName : &Field::name),
        json(os, options.isCompact) {}

  void print(const ir::Datum &datum) {
    std::visit([this](const auto &held) { printHeld(held); }, datum);
  }
  void printRows(const Report &report);
  void endLine() { json.word("\n"); }

private:
  void printHeld(std::monostate) { json.word("null"); }
  void printHeld(std::nullptr_t) { json.word("null"); }
  void printHeld(bool value) { json.word(value ? "true" : "false"); }
  void printHeld(int64_t value) {
    json.inPlace([&](char *out) { return writeSigned(value, out); });
  }
  void printHeld(double value) { printHeld(toValue(value)); }
  void printHeld(StringRef text);
  void printHeld(const std::string &text) { printHeld(StringRef(text)); }
  LLVM_ATTRIBUTE_NOINLINE void printHeld(ir::Value value);
  LLVM_ATTRIBUTE_NOINLINE void printHeld(ir::Values values);
  void printHeld(ir::Message message) {
    printMessage(message.type(), message.slots());
  }
  void printHeld(const ir::Array &array);
  void printHeld(const ir::Object &object);

  template <Kind Of> void printRunOf(const Field &field, StringRef run);
  LLVM_ATTRIBUTE_NOINLINE void printRun(const Field &field,
                                        const ir::Slot &run);
  LLVM_ATTRIBUTE_NOINLINE void printName(const Field &field, schema::Bits bits);
  inline void printNumber(const Field &field, Kind kind, schema::Bits bits);
  inline void printSlot(const Field &field, const ir::Slot &slot);
  const ir::Slot *printList(const Field &field, const ir::Slot *slot,
                            const ir::Slot *end);
  LLVM_ATTRIBUTE_NOINLINE const ir::Slot *
  printMap(const Field &field, const ir::Slot *entry, const ir::Slot *end);
  void printMembersInStyle(ir::Message message);
  // These two take the parts of a view, which travel in registers.
  LLVM_ATTRIBUTE_NOINLINE void printMessage(const schema::MessageType &type,
                                            ArrayRef<ir::Slot> slots);
  LLVM_ATTRIBUTE_NOINLINE void
  printOtherMessage(const schema::MessageType &type, ArrayRef<ir::Slot> slots);
  void printWellKnown(ir::Message message);
  void printAny(ir::Message any);

  const JsonStyle style;
  StringRef Field::*const keyOf;
  JsonWriter json;
};
} // namespace

/// Prints an enum value, a NaN or an infinity.
void JsonPrinter::printName(const Field &field, schema::Bits bits) {
  if (!field.enumeration)
    json.string(ir::toString({field, {.payload = bits}}));
  else if (field.enumeration->isNullValue)
    json.word("null");
  else if (const auto *value = field.enumeration->find(int32_t(bits)))
    json.string(value->name, /*isVerbatim=*/true);
  else
    printHeld(int64_t{int32_t(bits)});
}

/// \p kind is that of \p field, which a caller may know as a constant.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
JsonPrinter::printNumber(const Field &field, Kind kind, schema::Bits bits) {
  if (kind == Kind::Enum || !ir::isFinite(kind, bits))
    return printName(field, bits);
  json.inPlace([&](char *out) {
    if (kind != Kind::Int64 && kind != Kind::UInt64)
      return ir::writeNumber(kind, bits, out);
    bool isNegative = kind == Kind::Int64 && int64_t(bits) < 0;
    bool isQuoted = style.quotesInteger ? style.quotesInteger(field)
                                        : (isNegative ? -bits : bits) >> 53;
    *out = '"';
    out = ir::writeNumber(kind, bits, out + isQuoted);
    *out = '"';
    return out + isQuoted;
  });
}

/// A loop for one kind of number. Without these, long lists take 13% longer.
template <Kind Of>
void JsonPrinter::printRunOf(const Field &field, StringRef run) {
  const char *element = run.data();
  for (size_t i = 0; i != run.size(); ++i, element += ir::run::strideOf(Of)) {
    json.beginElement();
    printNumber(field, Of, ir::run::load(element, Of));
  }
}

[[gnu::flatten]] void JsonPrinter::printRun(const Field &field,
                                            const ir::Slot &run) {
  if (field.kind == Kind::Float)
    return printRunOf<Kind::Float>(field, run.text());
  if (field.kind == Kind::Int32)
    return printRunOf<Kind::Int32>(field, run.text());
  if (field.kind == Kind::Int64)
    return printRunOf<Kind::Int64>(field, run.text());
  for (ir::Value element : ir::Values(field, run)) {
    json.beginElement();
    printNumber(field, field.kind, element.slot().payload);
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void JsonPrinter::printSlot(const Field &field,
                                                         const ir::Slot &slot) {
  if (field.kind == Kind::String)
    json.string(slot.text(), slot.has(ir::Slot::Verbatim));
  else if (field.kind == Kind::Message)
    printMessage(*field.message, slot.children());
  else if (field.kind == Kind::Bytes)
    json.base64(ir::Value(field, slot).asString());
  else
    printNumber(field, field.kind, slot.payload);
}

/// Prints the slots from \p slot on that are of its field, and returns the
/// next.
const ir::Slot *JsonPrinter::printList(const Field &field, const ir::Slot *slot,
                                       const ir::Slot *end) {
  json.open('[');
  do {
    if (slot->has(ir::Slot::Run)) {
      printRun(field, *slot);
    } else if (!slot->has(ir::Slot::EmptyList)) {
      if (end - slot > ir::prefetchDistance && field.isMessage())
        ir::prefetchAhead(field, {slot, end});
      json.beginElement();
      printSlot(field, *slot);
    }
  } while (++slot != end && slot->field == field.index);
  json.close(']');
  return slot;
}

/// As printList, for a map.
const ir::Slot *JsonPrinter::printMap(const Field &field, const ir::Slot *entry,
                                      const ir::Slot *end) {
  const Field &keyField = field.message->keyField();
  const Field &valueField = field.message->valueField();
  const ir::Slot *last =
      std::partition_point(entry, end, [&](const ir::Slot &slot) {
        return slot.field == field.index;
      });
  json.open('{');
  for (; entry != last && !entry->has(ir::Slot::EmptyList); ++entry) {
    if (last - entry > ir::prefetchDistance)
      ir::prefetchAhead(field, {entry, last});
    ArrayRef<ir::Slot> pair = entry->keyAndValue();
    ir::KeyBuffer buffer;
    json.key(ir::keyText(keyField, pair[0], buffer),
             !keyField.isText() || pair[0].has(ir::Slot::Verbatim));
    printSlot(valueField, pair[1]);
  }
  json.close('}');
  return last;
}

void JsonPrinter::printHeld(ir::Value value) {
  const Field *field = value.field();
  if (!field)
    json.word("null");
  else if (value)
    printSlot(*field, value.slot());
  else if (field->isMessage())
    printHeld(value.asMessage());
  else if (field->isNumeric())
    printNumber(*field, field->kind, value.bits());
  else
    printHeld(ir::toString(value));
}

void JsonPrinter::printHeld(ir::Values values) {
  const Field *field = values.field();
  if (field && !field->isRepeated)
    printHeld(values.front());
  else if (!values.isWritten())
    json.word(field && field->isMap() ? "{}" : "[]");
  else if (field->isMap())
    printMap(*field, values.slots().begin(), values.slots().end());
  else
    printList(*field, values.slots().begin(), values.slots().end());
}

void JsonPrinter::printMembersInStyle(ir::Message message) {
  SmallVector<ir::Values, 16> members;
  if (style.printsAbsentFields) {
    for (const Field &field : message.type().fields) {
      bool isImplied =
          field.isRepeated || !(field.isMessage() || field.inOneof());
      if (ir::Values values = message.all(field);
          values.isPresent() || (isImplied && !field.isExtension()))
        members.push_back(values);
    }
  } else {
    llvm::copy_if(message.fields(), std::back_inserter(members),
                  [](ir::Values values) { return values.isPresent(); });
  }
  if (style.usesJsonNames && !message.type().sortsAlikeInJson)
    llvm::stable_sort(members, [](ir::Values left, ir::Values right) {
      return isCanonicallyBefore(left.field()->jsonName,
                                 right.field()->jsonName);
    });
  for (ir::Values values : members) {
    json.key(values.field()->*keyOf, values.field()->hasPlainNames);
    printHeld(values);
  }
}

void JsonPrinter::printOtherMessage(const schema::MessageType &type,
                                    ArrayRef<ir::Slot> slots) {
  ir::Message message(type, slots, {});
  if (type.wellKnown != WellKnown::None)
    return printWellKnown(message);
  json.open('{');
  printMembersInStyle(message);
  json.close('}');
}

/// Most messages print just their slots, in the order that those have.
[[gnu::flatten]] void JsonPrinter::printMessage(const schema::MessageType &type,
                                                ArrayRef<ir::Slot> slots) {
  if (type.wellKnown != WellKnown::None || style.printsAbsentFields ||
      (!type.sortsAlikeInJson && style.usesJsonNames)) [[unlikely]]
    return printOtherMessage(type, slots);
  json.open('{');
  for (const ir::Slot *slot = slots.begin(), *end = slots.end(); slot != end;) {
    const Field &field = type.fields[slot->field];
    if (!ir::isPresent(field, *slot)) [[unlikely]] {
      ++slot;
      continue;
    }
    json.key(field.*keyOf, field.hasPlainNames);
    if (!field.isRepeated)
      printSlot(field, *slot++);
    else if (type.hasMaps && field.isMap())
      slot = printMap(field, slot, end);
    else
      slot = printList(field, slot, end);
  }
  json.close('}');
}

void JsonPrinter::printAny(ir::Message any) {
  json.open('{');
  if (ir::Message content = any.unpacked()) {
    json.key("@type");
    json.string(any[any.type().urlField()].asString());
    if (content.type().wellKnown == WellKnown::None) {
      printMembersInStyle(content);
    } else {
      json.key("value");
      printWellKnown(content);
    }
  }
  json.close('}');
}

void JsonPrinter::printWellKnown(ir::Message message) {
  switch (message.type().wellKnown) {
  case WellKnown::Any:
    return printAny(message);
  case WellKnown::Wrapper:
  case WellKnown::Struct:
  case WellKnown::ListValue:
    return printHeld(message.all(message.type().fields[0]));
  case WellKnown::Value:
    return message.slots().empty() ? json.word("null")
                                   : printHeld(*message.fields().begin());
  default:
    WellKnownText formatted = formatWellKnown(message);
    return formatted.error.empty() ? json.string(formatted.text)
                                   : json.word("null");
  }
}

/// Text from outside the IR, such as a path, may be any bytes.
void JsonPrinter::printHeld(StringRef text) {
  if (isUtf8(text))
    json.string(text);
  else
    json.string(llvm::json::fixUTF8(text));
}

void JsonPrinter::printHeld(const ir::Array &array) {
  json.open('[');
  for (const ir::Datum &element : array) {
    json.beginElement();
    print(element);
  }
  json.close(']');
}

void JsonPrinter::printHeld(const ir::Object &object) {
  SmallVector<const ir::Member *, 16> members;
  for (const ir::Member &member : object)
    if (!member.value.getIf<std::monostate>())
      members.push_back(&member);
  auto isBefore = [](const ir::Member *left, const ir::Member *right) {
    return isCanonicallyBefore(left->key, right->key);
  };
  if (!llvm::is_sorted(members, isBefore))
    llvm::sort(members, isBefore);

  json.open('{');
  for (const ir::Member *member : members) {
    json.key(member->key);
    print(member->value);
  }
  json.close('}');
}

void JsonPrinter::printRows(const Report &report) {
  if (report.json)
    return printHeld(*report.json);
  auto order = llvm::to_vector(llvm::seq(report.columns.size()));
  llvm::sort(order, [&](size_t left, size_t right) {
    return isCanonicallyBefore(report.columns[left].name,
                               report.columns[right].name);
  });
  json.open('[');
  for (size_t row = 0; row != report.rowCount(); ++row) {
    json.beginElement();
    json.open('{');
    for (size_t column : order)
      if (const ir::Datum &cell = report.row(row)[column];
          !cell.getIf<std::monostate>()) {
        json.key(report.columns[column].name);
        print(cell);
      }
    json.close('}');
  }
  json.close(']');
}

void emit::printJson(const ir::Datum &datum, const JsonOptions &options,
                     raw_ostream &os) {
  JsonPrinter printer(options, os);
  printer.print(datum);
  printer.endLine();
}

void emit::printJson(const Report &report, const JsonOptions &options,
                     raw_ostream &os) {
  JsonPrinter printer(options, os);
  printer.printRows(report);
  printer.endLine();
}

std::string emit::toJson(const ir::Datum &datum) {
  std::string text;
  llvm::raw_string_ostream os(text);
  JsonPrinter({.isCompact = true}, os).print(datum);
  return text;
}

/// Some well-known types are strings in JSON, or are the scalar that they hold.
static std::string messageToBareText(ir::Message message) {
  using enum WellKnown;
  WellKnown kind = message.type().wellKnown;
  if (kind == Wrapper)
    return ir::toString(message[message.type().fields[0]]);
  if (kind == Value && !message.fields().empty())
    return toBareText((*message.fields().begin()).front());
  if (kind == Timestamp || kind == Duration || kind == FieldMask)
    if (auto [text, error] = formatWellKnown(message); error.empty())
      return text;
  return toJson(message);
}

std::string emit::toBareText(const ir::Datum &datum) {
  if (const auto *text = datum.getIf<StringRef>())
    return text->str();
  if (const auto *text = datum.getIf<std::string>())
    return *text;
  if (const auto *number = datum.getIf<int64_t>())
    return std::to_string(*number);
  if (const auto *real = datum.getIf<double>())
    return ir::toString(toValue(*real));
  if (const auto *value = datum.getIf<ir::Value>(); value && value->field())
    return value->field()->isMessage() ? messageToBareText(value->asMessage())
                                       : ir::toString(*value);
  const auto *message = datum.getIf<ir::Message>();
  return message ? messageToBareText(*message) : toJson(datum);
}
