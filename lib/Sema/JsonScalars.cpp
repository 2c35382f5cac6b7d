//===- JsonScalars.cpp - Typing one scalar of a JSON file -----------------===//
#include "cfgc/Sema/JsonScalars.h"
#include "ScalarValues.h"
#include "cfgc/Basic/ByteCodecs.h"
#include "cfgc/Basic/Strings.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/NumberLiterals.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace cfgc;
using namespace cfgc::sema;
using schema::Field;
using schema::Kind;
using syntax::Node;
using syntax::NodeKind;

static std::string describeValue(const Node &node) {
  if (node.opens())
    return node.kind == NodeKind::List ? "an array" : "an object";
  if (node.kind == NodeKind::String)
    return formatText("the string \"{}\"", node.text());
  return node.signedText();
}

DiagnosticBuilder sema::reportJsonMismatch(const Node &node, StringRef subject,
                                           StringRef wanted,
                                           DiagnosticEngine &diags) {
  if (node.kind == NodeKind::Error)
    return {};
  return diags.report(node.valueRange, rule::TypeMismatch,
                      "{} takes {}, not {}", subject, wanted,
                      describeValue(node));
}

SourceRange sema::withinQuotes(SourceRange range, StringRef text) {
  if (text.empty() || range.size != text.size() + 2)
    return range;
  return {{range.begin.offset + 1}, range.size - 2};
}

static Node withText(Node node, NodeKind kind, StringRef text, uint8_t flags) {
  node.kind = kind;
  node.textData = text.data();
  node.textSize = text.size();
  node.flags = flags;
  return node;
}

namespace {
/// A number as it was written, with or without quotes.
struct Numeral {
  static std::optional<Numeral> of(const Node &node);

  /// Appends the digits of a whole number, though at most one more than any
  /// integer type has. Returns false for a fraction.
  bool writeInteger(SmallVectorImpl<char> &digits) const;

  bool isNegative = false;
  StringRef magnitude; ///< All but the sign.
  StringRef whole;
  StringRef fraction;
  int64_t exponent = 0;
};
} // namespace

static constexpr int64_t maxIntegerDigits = 20;

static bool takeMinus(StringRef &text) {
  return !text.consume_front("+") && text.consume_front("-");
}

std::optional<Numeral> Numeral::of(const Node &node) {
  if (node.kind != NodeKind::Decimal && node.kind != NodeKind::Float &&
      node.kind != NodeKind::String)
    return std::nullopt;
  StringRef text = node.text();
  Numeral numeral{takeMinus(text) || node.isNegative(), text};
  if ((numeral.whole = takeWhile(text, llvm::isDigit)).empty() ||
      (text.consume_front(".") &&
       (numeral.fraction = takeWhile(text, llvm::isDigit)).empty()))
    return std::nullopt;
  if (text.consume_front_insensitive("e")) {
    bool isNegative = takeMinus(text);
    StringRef digits = takeWhile(text, llvm::isDigit);
    if (digits.empty())
      return std::nullopt;
    uint32_t magnitude = 0;
    if (digits.getAsInteger(10, magnitude))
      magnitude = UINT32_MAX; // More than any input has digits.
    numeral.exponent = isNegative ? -int64_t(magnitude) : int64_t(magnitude);
  }
  return text.empty() ? std::optional(numeral) : std::nullopt;
}

bool Numeral::writeInteger(SmallVectorImpl<char> &digits) const {
  llvm::SmallString<32> all({whole, fraction});
  StringRef significant = all.str().rtrim('0');
  int64_t zeros =
      exponent + int64_t(whole.size()) - int64_t(significant.size());
  significant = significant.ltrim('0');
  if (significant.empty()) {
    digits.push_back('0');
    return true;
  }
  if (zeros < 0)
    return false;
  llvm::append_range(digits, significant.take_front(maxIntegerDigits + 1));
  digits.append(std::min(zeros, maxIntegerDigits + 1 - int64_t(digits.size())),
                '0');
  return true;
}

void JsonScalarBinder::refuseTooLarge(const Node &node, const Field &field) {
  diags.report(node.valueRange, rule::OutOfRange,
               "{} does not fit {}, whose type is {}", describeValue(node),
               describeField(field), field.typeName());
  builder.addInvalid(field, node.loc());
}

bool JsonScalarBinder::bindInteger(const Node &node, const Field &field) {
  // ProtoJSON puts 64-bit integers in quotes. This saves 5% on a graph.
  if (StringRef text = node.text(); node.kind == NodeKind::String &&
                                    text.size() < maxIntegerDigits &&
                                    isDigits(text) && text[0] != '0') {
    bindScalar(withText(node, NodeKind::Decimal, text, 0), field, builder,
               diags);
    return true;
  }
  std::optional<Numeral> numeral = Numeral::of(node);
  llvm::SmallString<64> digits;
  if (!numeral || !numeral->writeInteger(digits))
    return false;
  size_t size = digits.size();
  if (size > maxIntegerDigits) {
    refuseTooLarge(node, field);
    return true;
  }
  bool isNegative = numeral->isNegative && digits[0] != '0';
  digits.append(readPadding, '\0');
  bindScalar(withText(node, NodeKind::Decimal, digits.substr(0, size),
                      isNegative ? Node::Negative : 0),
             field, builder, diags);
  return true;
}

/// Unlike the text format, JSON does not let a number overflow to infinity.
void JsonScalarBinder::addReal(StringRef magnitude, bool isNegative,
                               const Node &node, const Field &field) {
  double value = syntax::decodeFloat(magnitude) * (isNegative ? -1 : 1);
  schema::Bits bits = std::bit_cast<uint64_t>(value);
  if (field.kind == Kind::Float) {
    float narrow = syntax::narrowToFloat(value);
    bits = std::bit_cast<uint32_t>(narrow);
    value = narrow;
  }
  if (std::isinf(value)) [[unlikely]]
    return refuseTooLarge(node, field);
  builder.addNumber(field, node.loc(), bits);
}

bool JsonScalarBinder::bindReal(const Node &node, const Field &field) {
  if (std::optional<Numeral> numeral = Numeral::of(node)) {
    addReal(numeral->magnitude, numeral->isNegative, node, field);
    return true;
  }
  StringRef word = node.text();
  bool isNegative = word.consume_front("-");
  if (node.kind != NodeKind::String ||
      (word != "Infinity" && node.text() != "NaN"))
    return false;
  bindScalar(
      withText(node, NodeKind::Word, word, isNegative ? Node::Negative : 0),
      field, builder, diags);
  return true;
}

void JsonScalarBinder::bindEnumName(const Node &node, const Field &field) {
  Node word = withText(node, NodeKind::Word, node.text(), 0);
  word.valueRange = withinQuotes(node.valueRange, node.text());
  bindScalar(word, field, builder, diags);
}

bool JsonScalarBinder::bindEnum(const Node &node, const Field &field) {
  if (node.kind == NodeKind::Null && field.enumeration->isNullValue) {
    builder.addNumber(field, node.loc(), 0);
    return true;
  }
  if (node.kind != NodeKind::String ||
      (!llvm::isAlpha(*node.textData) && Numeral::of(node)))
    return bindInteger(node, field);
  bindEnumName(node, field);
  return true;
}

bool JsonScalarBinder::bindBytes(const Node &node, const Field &field) {
  StringRef digits = node.text().rtrim('=');
  if (node.kind != NodeKind::String || node.text().size() > digits.size() + 2 ||
      digits.size() % 4 == 1)
    return false;
  static_assert(ByteCodecs::slack <= readPadding);
  char *begin = arena.reserve(digits.size() / 4 * 3 + 2);
  char *end = byteCodecs().decodeBase64(digits.begin(), digits.end(), begin);
  if (!end)
    return false;
  arena.commit(end);
  builder.addString(field, node.loc(), StringRef(begin, end - begin));
  return true;
}

static std::string describeWantedInJson(const Field &field) {
  if (field.kind == Kind::Float || field.kind == Kind::Double)
    return "a number";
  if (field.kind == Kind::Enum)
    return "the name or number of an enum value";
  return field.kind == Kind::Bytes ? "bytes in base64" : describeWanted(field);
}

void JsonScalarBinder::bindOther(const Node &node, const Field &field) {
  Kind kind = field.kind;
  if (kind == Kind::Enum && node.kind == NodeKind::String)
    if (const auto *value = field.enumeration->byName().findPadded(node.text());
        value && !value->isDeprecated)
      return builder.addNumber(field, node.loc(), schema::Bits(value->number));
  if (kind == Kind::Bool && node.kind == NodeKind::Word)
    return builder.addNumber(field, node.loc(), node.text()[0] == 't');
  bool isReal = kind == Kind::Float || kind == Kind::Double;
  if (isReal &&
      (node.kind == NodeKind::Float || node.kind == NodeKind::Decimal))
    return addReal(node.text(), node.isNegative(), node, field);
  // `-0` must be normalized, because text refuses it for an unsigned type.
  bool isInteger = kind >= Kind::Int32 && kind <= Kind::UInt64;
  if (isInteger && node.kind == NodeKind::Decimal &&
      (!node.isNegative() || node.text()[0] != '0'))
    return bindScalar(node, field, builder, diags);

  bool isBound = isReal      ? bindReal(node, field)
                 : isInteger ? bindInteger(node, field)
                 : kind == Kind::Enum
                     ? bindEnum(node, field)
                     : kind == Kind::Bytes && bindBytes(node, field);
  if (isBound)
    return;
  DiagnosticBuilder error = reportJsonMismatch(
      node, describeField(field), describeWantedInJson(field), diags);
  if (kind == Kind::Bool && node.kind == NodeKind::String &&
      (node.text() == "true" || node.text() == "false"))
    error.fix(node.text());
  else if (kind == Kind::String && node.isScalar())
    error.suggestFix('"' + node.signedText() + '"');
  builder.addInvalid(field, node.loc());
}

void JsonScalarBinder::bindKey(const Node &member, const Field &keyField) {
  StringRef text = member.name();
  bool isBool =
      keyField.kind == Kind::Bool && (text == "true" || text == "false");
  Node key =
      withText(member, isBool ? NodeKind::Word : NodeKind::String, text, 0);
  key.valueRange = member.nameRange;
  bind(key, keyField);
}
