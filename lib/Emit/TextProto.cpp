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

  LLVM_ATTRIBUTE_NOINLINE void printFields(ir::Message message);
  void printField(ir::Values values);

private:
  LLVM_ATTRIBUTE_NOINLINE void printString(StringRef text, Kind kind);
  void printNumber(ir::Value value);
  void printBody(ir::Message message);
  void printValue(ir::Value value);
  LLVM_ATTRIBUTE_NOINLINE void printAny(ir::Message any);

  OutputBuffer out;
  unsigned indent = 0;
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

void TextPrinter::printBody(ir::Message message) {
  out << " {\n";
  indent += 2;
  printFields(message);
  indent -= 2;
  out.indent(indent);
  out << '}';
}

void TextPrinter::printValue(ir::Value value) {
  const schema::Field &field = *value.field();
  out.indent(indent);
  out.writePadded(field.textName);
  if (field.isMessage()) {
    printBody(value.asMessage());
  } else {
    out << ": ";
    if (field.isText())
      printString(value.asString(), field.kind);
    else
      printNumber(value);
  }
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
  ir::Value url = any["type_url"];
  if (fitsInBrackets(url.asString())) {
    out.indent(indent);
    out << '[' << url.asString() << ']';
    printBody(any.unpacked());
  } else {
    std::string bytes;
    llvm::raw_string_ostream os(bytes);
    emit::printBinary(any.unpacked(), os);
    printValue(url);
    out.indent(indent);
    out << "value: ";
    printString(bytes, Kind::Bytes);
  }
  out << '\n';
}

[[gnu::flatten]] void TextPrinter::printFields(ir::Message message) {
  if (message.type().wellKnown == schema::WellKnown::Any && message.unpacked())
    return printAny(message);
  emit::forEachByNumber<emit::Direction::Forwards>(
      message, [this](ir::Values values) { printField(values); });
}

void TextPrinter::printField(ir::Values values) {
  if (!values.isPresent())
    return;
  if (!values.field()->isRepeated)
    return printValue({*values.field(), values.slots()[0]});
  std::vector<ir::Slot> storage;
  for (ir::Value value : emit::inWireOrder(values, storage))
    printValue(value);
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
  TextPrinter(os).printFields(message);
}

void emit::printTextProto(ir::Values values, raw_ostream &os) {
  TextPrinter(os).printField(values);
}
