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

/// Finds the first byte to escape. Those above \p Highest need no escape.
template <uint8_t Highest> static const char *findEscaped(StringRef text) {
  return findByte<ByteRange{0, 0x1F}, ByteRange{0x7F, Highest},
                  ByteRange{'"', '"'}, ByteRange{'\'', '\''},
                  ByteRange{'\\', '\\'}>(text.begin(), text.end());
}

void TextPrinter::printString(StringRef text, Kind kind) {
  out << '"';
  while (!text.empty()) {
    size_t verbatim = (kind == Kind::String ? findEscaped<0x7F>(text)
                                            : findEscaped<0xFF>(text)) -
                      text.begin();
    out << text.take_front(verbatim);
    if (verbatim != text.size())
      printEscape(text[verbatim]);
    text = text.substr(verbatim + 1);
  }
  out << '"';
}

void TextPrinter::printNumber(ir::Value value) {
  Kind kind = value.field()->kind;
  if (StringRef name = kind == Kind::Enum ? value.enumName() : "";
      !name.empty())
    out << name;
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

void TextPrinter::printFields(ir::Message message) {
  if (message.type().wellKnown == schema::WellKnown::Any && message.unpacked())
    return printAny(message);
  for (ir::Values values : message.fieldsByNumber()) {
    if (!values.isPresent())
      continue;
    std::vector<ir::Slot> storage;
    for (ir::Value value : emit::inWireOrder(values, storage))
      printValue(value);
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
