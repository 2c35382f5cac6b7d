//===- TextProto.cpp - Printing the text format ---------------------------===//
#include "WireOrder.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Emit/Protobuf.h"
#include "cfgc/IR/Text.h"
#include "cfgc/Syntax/Names.h"

#include "llvm/ADT/DenseSet.h"

#include <cmath>

using namespace cfgc;
using schema::Kind;

namespace {
class TextPrinter {
public:
  explicit TextPrinter(raw_ostream &os) : out(os) {}

  /// It takes the parts of a view, which travel in registers.
  LLVM_ATTRIBUTE_NOINLINE void printFields(const schema::MessageType &type,
                                           ArrayRef<ir::Slot> slots);
  void printField(ir::Values values);

private:
  LLVM_ATTRIBUTE_NOINLINE void printString(StringRef text, Kind kind);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void printText(ir::Value value);
  void printNumber(ir::Value value);
  LLVM_ATTRIBUTE_NOINLINE void printList(const ir::Values &values);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void beginLine(StringRef name, StringRef suffix);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void printBody(ir::Message message);
  LLVM_ATTRIBUTE_ALWAYS_INLINE void printValue(ir::Value value);
  LLVM_ATTRIBUTE_NOINLINE void printAny(ir::Message any);

  OutputBuffer out;
  unsigned indent = 0;
  std::optional<StringRef> lastFittingUrl; ///< Most files repeat a few.
};
} // namespace

namespace {
/// How a byte is written inside quotes.
struct Spelling {
  char text[4];
  uint32_t size;
};
using Spellings = std::array<Spelling, 256>;
} // namespace

/// A string keeps its UTF-8, whereas bytes beyond ASCII are escaped.
static constexpr Spellings makeSpellings(Kind kind) {
  Spellings table{};
  for (int byte = 0; byte != 256; ++byte) {
    auto digit = [&](int shift) { return char('0' + (byte >> shift & 7)); };
    size_t named = std::string_view("\n\r\t\"'\\").find(char(byte));
    if (named != std::string_view::npos)
      table[byte] = {{'\\', "nrt\"'\\"[named]}, 2};
    else if (byte < ' ' || byte == 0x7F || (byte > 0x7F && kind == Kind::Bytes))
      table[byte] = {{'\\', digit(6), digit(3), digit(0)}, 4};
    else
      table[byte] = {{char(byte)}, 1};
  }
  return table;
}

/// A table needs no branch, which makes binary data ten times as fast.
static char *spell(StringRef bytes, const Spellings &spellings, char *out) {
#pragma GCC unroll 4
  for (uint8_t byte : bytes) {
    std::memcpy(out, spellings[byte].text, sizeof Spelling::text);
    out += spellings[byte].size;
  }
  return out;
}

static char *spellString(StringRef text, char *out) {
  static constexpr Spellings spellings = makeSpellings(Kind::String);
  for (; text.size() >= 16; text = text.drop_front(16))
    if (matchBytes<ByteRange{0, 0x1F}, ByteRange{0x7F, 0x7F},
                   ByteRange{'"', '"'}, ByteRange{'\'', '\''},
                   ByteRange{'\\', '\\'}>(text.data()))
      out = spell(text.take_front(16), spellings, out);
    else
      out = std::copy_n(text.data(), 16, out);
  return spell(text, spellings, out);
}

void TextPrinter::printString(StringRef text, Kind kind) {
  static constexpr Spellings ofBytes = makeSpellings(Kind::Bytes);
  constexpr size_t room = OutputBuffer::largestPiece;
  constexpr size_t pieceSize = room / sizeof Spelling::text;
  out << '"';
  for (; !text.empty(); text = text.substr(pieceSize)) {
    StringRef piece = text.take_front(pieceSize);
    out.commit(kind == Kind::String ? spellString(piece, out.reserve(room))
                                    : spell(piece, ofBytes, out.reserve(room)));
  }
  out << '"';
}

void TextPrinter::printText(ir::Value value) {
  if (!value.slot().has(ir::Slot::Verbatim) ||
      containsPadded<ByteRange{'\'', '\''}>(value.slot().text()))
    return printString(value.asString(), value.field()->kind);
  out << '"';
  out.writePadded(value.slot().text());
  out << '"';
}

void TextPrinter::printNumber(ir::Value value) {
  Kind kind = value.field()->kind;
  if (StringRef name = kind == Kind::Enum ? value.enumName() : "";
      !name.empty())
    out.writePadded(name);
  else if (ir::isFinite(kind, value.bits()))
    out.commit(ir::writeNumber(kind, value.bits(), out.reserve(numberRoom)));
  else if (std::isnan(value.asDouble()))
    out << "nan";
  else
    out << (value.asDouble() < 0 ? "-inf" : "inf");
}

/// Writes the indentation, the padded \p name and a \p suffix of up to four
/// bytes.
void TextPrinter::beginLine(StringRef name, StringRef suffix) {
  if (indent > readPadding || name.size() > readPadding) [[unlikely]] {
    out.indent(indent);
    out << name << suffix;
    return;
  }
  char *next = out.reserve(2 * readPadding + 4);
  std::memset(next, ' ', readPadding);
  next += indent;
  if (!name.empty())
    std::memcpy(next, name.data(), readPadding);
  out.commit(llvm::copy(suffix, next + name.size()));
}

void TextPrinter::printBody(ir::Message message) {
  indent += 2;
  printFields(message.type(), message.slots());
  indent -= 2;
  beginLine("", "}\n");
}

void TextPrinter::printValue(ir::Value value) {
  const schema::Field &field = *value.field();
  if (field.isMessage()) {
    beginLine(field.textName, " {\n");
    return printBody({*field.message, value.slot().children(), {}});
  }
  beginLine(field.textName, ": ");
  if (field.isText())
    printText(value);
  else
    printNumber(value);
  out << '\n';
}

/// Whether \p url can be written in brackets, which allow fewer characters than
/// a string does.
static bool fitsInBrackets(StringRef url) {
  return syntax::isUrlPrefix(url) && llvm::all_of(url, [](char c) {
           return llvm::isAlnum(c) || StringRef("_-.~!$&()*+,;=/%").contains(c);
         });
}

void TextPrinter::printAny(ir::Message any) {
  ir::Value url = any[any.type().urlField()];
  if (url.asString() == lastFittingUrl || fitsInBrackets(url.asString())) {
    lastFittingUrl = url.asString();
    beginLine("", "[");
    out << url.asString() << "] {\n";
    return printBody(any.unpacked());
  }
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  emit::printBinary(any.unpacked(), os);
  printValue(url);
  beginLine(any.type().valueField().textName, ": ");
  printString(bytes, Kind::Bytes);
  out << '\n';
}

[[gnu::flatten]] void TextPrinter::printFields(const schema::MessageType &type,
                                               ArrayRef<ir::Slot> slots) {
  ir::Message message(type, slots, {});
  if (message.type().wellKnown == schema::WellKnown::Any && message.unpacked())
    return printAny(message);
  emit::forEachByNumber(message,
                        [this](ir::Values values) { printField(values); });
}

void TextPrinter::printField(ir::Values values) {
  if (values.field()->isRepeated ? values.empty() : !values.isPresent())
    return;
  const schema::Field &field = *values.field();
  if (!field.isRepeated)
    return printValue({field, values.slots()[0]});
  printList(values);
}

[[gnu::flatten]] void TextPrinter::printList(const ir::Values &values) {
  const schema::Field &field = *values.field();
  if (field.isNumeric())
    llvm::for_each(values, [&](ir::Value value) { printValue(value); });
  else
    emit::forEachInWireOrder(
        values, [&](const ir::Slot &slot) { printValue({field, slot}); });
}

static bool isFieldName(StringRef name) {
  if (!name.consume_front("["))
    return syntax::isIdentifier(name);
  return name.consume_back("]") && fitsInBrackets(name) &&
         syntax::isDottedName(name.substr(name.rfind('/') + 1));
}

static void checkNames(ir::Message message,
                       llvm::DenseSet<const schema::Field *> &refused,
                       DiagnosticEngine &diags) {
  for (ir::Values values : message.fields()) {
    const schema::Field &field = *values.field();
    if (values.isPresent() && !isFieldName(field.name) &&
        refused.insert(&field).second)
      diags.report(values.loc(), rule::NoTextForm,
                   "text format has no way to write the name '{}'", field.name);
    if (field.isMessage())
      for (ir::Value value : values)
        checkNames(value.asMessage(), refused, diags);
  }
}

bool emit::checkTextForm(ir::Message message, DiagnosticEngine &diags) {
  llvm::DenseSet<const schema::Field *> refused;
  if (message.type().isInferred())
    checkNames(message, refused, diags);
  return refused.empty();
}

void emit::printTextProto(ir::Message message, raw_ostream &os) {
  TextPrinter(os).printFields(message.type(), message.slots());
}

void emit::printTextProto(ir::Values values, raw_ostream &os) {
  TextPrinter(os).printField(values);
}
