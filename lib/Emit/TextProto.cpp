//===- TextProto.cpp - Printing the text format ---------------------------===//
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/Emit/Protobuf.h"
#include "cfgc/Emit/WireOrder.h"
#include "cfgc/Syntax/Names.h"

#include "llvm/ADT/DenseSet.h"

#include <cmath>

using namespace cfgc;
using schema::Kind;

namespace {
class TextPrinter {
public:
  explicit TextPrinter(raw_ostream &os) : out(os) {}

  void printFields(ir::Message message);

private:
  void printEscape(char byte);
  void printString(StringRef text, Kind kind);
  void printNumber(ir::Value value);
  void printBody(ir::Message message);
  void printValue(ir::Value value);
  void printAny(ir::Message any);

  OutputBuffer out;
  unsigned indent = 0;
};
} // namespace

void TextPrinter::printEscape(char byte) {
  constexpr StringRef named = "\n\r\t\"'\\";
  out << '\\';
  if (size_t index = named.find(byte); index != StringRef::npos)
    out << "nrt\"'\\"[index];
  else
    for (int shift : {6, 3, 0})
      out << char('0' + (uint8_t(byte) >> shift & 7));
}

/// The first byte to escape, of which the last is \p Highest.
template <uint8_t Highest> static const char *findEscaped(StringRef text) {
  return findByte<ByteRange{0, 0x1F}, ByteRange{0x7F, Highest},
                  ByteRange{'"', '"'}, ByteRange{'\'', '\''},
                  ByteRange{'\\', '\\'}>(text.begin(), text.end());
}

void TextPrinter::printString(StringRef text, Kind kind) {
  out << '"';
  while (!text.empty()) {
    size_t plain = (kind == Kind::String ? findEscaped<0x7F>(text)
                                         : findEscaped<0xFF>(text)) -
                   text.begin();
    out << text.take_front(plain);
    if (plain != text.size())
      printEscape(text[plain]);
    text = text.substr(plain + 1);
  }
  out << '"';
}

/// The word for a bool, an enum value or a float that is not finite.
static StringRef wordFor(ir::Value value) {
  switch (value.field()->kind) {
  case Kind::Bool:
    return value.asBool() ? "true" : "false";
  case Kind::Enum:
    return value.enumName();
  case Kind::Float:
  case Kind::Double:
    if (double real = value.asDouble(); !std::isfinite(real))
      return std::isnan(real) ? "nan" : real < 0 ? "-inf" : "inf";
    return "";
  default:
    return "";
  }
}

void TextPrinter::printNumber(ir::Value value) {
  if (StringRef word = wordFor(value); !word.empty()) {
    out << word;
    return;
  }
  char *room = out.reserve(numberRoom);
  switch (schema::Bits bits = value.bits(); value.field()->kind) {
  case Kind::Float:
    return out.commit(writeFloat(std::bit_cast<float>(uint32_t(bits)), room));
  case Kind::Double:
    return out.commit(writeDouble(std::bit_cast<double>(bits), room));
  case Kind::UInt64:
    return out.commit(writeUnsigned(bits, room));
  default:
    return out.commit(writeSigned(int64_t(bits), room));
  }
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
  out << field.textName;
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

/// Whether \p url can stand in brackets, which take fewer bytes than a string.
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

void TextPrinter::printFields(ir::Message message) {
  if (message.type().wellKnown == schema::WellKnown::Any && message.unpacked())
    return printAny(message);
  for (ir::Values values : message.fieldsByNumber()) {
    if (!values.isPresent())
      continue;
    std::vector<ir::Slot> storage;
    values = emit::inWireOrder(values, storage);
    size_t done = 0;
    for (ir::Value value : values) {
      if (values.field()->isMap())
        ir::prefetchEntries(values.slots().drop_front(done++));
      printValue(value);
    }
  }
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
