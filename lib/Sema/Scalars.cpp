//===- Scalars.cpp - Typing one scalar of the AST -------------------------===//
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/Literals.h"

using namespace cfgc;
using schema::Bits;
using schema::Field;
using schema::Kind;
using syntax::Node;
using syntax::NodeKind;

static std::string spell(const Node &node) {
  return (node.has(Node::Negative) ? "-" : "") + node.text().str();
}

std::string sema::describeField(const Field &field) {
  const schema::MessageType &owner = *field.owner;
  if (owner.isMapEntry && owner.parent)
    for (const Field &map : owner.parent->fields)
      if (map.message == &owner)
        return formatText("a {} of '{}'", field.name, map.name);
  return formatText("'{}'", field.name);
}

static std::string describeWanted(const Field &field) {
  switch (field.kind) {
  case Kind::Bool:
    return "true or false";
  case Kind::Float:
  case Kind::Double:
    return "a decimal number";
  case Kind::Enum:
    return formatText("a value of the enum '{}'", field.typeName());
  case Kind::String:
  case Kind::Bytes:
    return "a string";
  case Kind::Message:
    return "a message in braces";
  default:
    return "an integer";
  }
}

static std::string describeFound(const Node &node) {
  switch (node.kind) {
  case NodeKind::Message:
    return "a message";
  case NodeKind::List:
    return "a list";
  case NodeKind::String:
    return "a string";
  case NodeKind::Null:
    return "null";
  default:
    return formatText("'{}'", spell(node));
  }
}

DiagnosticBuilder sema::reportMismatch(const Node &node, const Field &field,
                                       DiagnosticEngine &diags) {
  return diags.report(node.valueRange, rule::TypeMismatch,
                      "{} takes {}, not {}", describeField(field),
                      describeWanted(field), describeFound(node));
}

LLVM_ATTRIBUTE_NOINLINE bool sema::checkUtf8(StringRef text, const Field &field,
                                             SourceRange range,
                                             DiagnosticEngine &diags) {
  size_t bad = findInvalidUtf8(text);
  if (bad == StringRef::npos)
    return true;
  diags.report(range, rule::InvalidUtf8,
               "the string for {} is not UTF-8: it has the stray byte 0x{:02X}",
               describeField(field), uint8_t(text[bad]));
  return false;
}

namespace {
/// Each reader gives nothing once it has reported the scalar.
class ScalarReader {
public:
  ScalarReader(const Node &node, const Field &field, DiagnosticEngine &diags)
      : node(node), field(field), diags(diags) {}

  std::optional<Bits> readNumber() const;
  LLVM_ATTRIBUTE_NOINLINE std::optional<StringRef>
  readUnquoted(Arena &arena) const;

private:
  bool isNegative() const { return node.has(Node::Negative); }
  template <typename Int> std::optional<Bits> readInteger() const;
  std::optional<double> readReal() const;
  LLVM_ATTRIBUTE_NOINLINE std::optional<double> readOtherReal() const;
  std::optional<Bits> readBool() const;
  std::optional<Bits> readEnum() const;
  LLVM_ATTRIBUTE_NOINLINE std::nullopt_t mismatch() const;
  LLVM_ATTRIBUTE_NOINLINE std::nullopt_t outOfRange(int64_t lowest,
                                                    uint64_t highest) const;
  LLVM_ATTRIBUTE_NOINLINE std::nullopt_t unknownEnumValue() const;

  const Node &node;
  const Field &field;
  DiagnosticEngine &diags;
};
} // namespace

/// Says so when all that is wrong is the quotes, or the lack of them.
std::nullopt_t ScalarReader::mismatch() const {
  DiagnosticBuilder diagnostic = sema::reportMismatch(node, field, diags);
  if (!diagnostic || node.opens() || node.kind == NodeKind::Null)
    return std::nullopt;
  StringRef text = node.text();
  if (field.isText()) {
    diagnostic.fix('"' + spell(node) + '"');
  } else if (field.kind == Kind::Bool && (text.equals_insensitive("true") ||
                                          text.equals_insensitive("false"))) {
    diagnostic.suggest(text.lower());
  } else if (field.enumeration && node.kind == NodeKind::String) {
    if (field.enumeration->find(text))
      diagnostic.suggest(text);
    else
      diagnostic.suggest(text, field.enumeration->names());
  } else if (double number; field.isNumeric() &&
                            node.kind == NodeKind::String && text.size() < 32 &&
                            !text.getAsDouble(number)) {
    diagnostic.fix(text);
  }
  return std::nullopt;
}

std::nullopt_t ScalarReader::outOfRange(int64_t lowest,
                                        uint64_t highest) const {
  diags.report(node.valueRange, rule::OutOfRange,
               "{} does not fit {}, whose type {} holds {} to {}", spell(node),
               sema::describeField(field), field.typeName(), lowest, highest);
  return std::nullopt;
}

std::nullopt_t ScalarReader::unknownEnumValue() const {
  const schema::EnumType &type = *field.enumeration;
  DiagnosticBuilder diagnostic =
      diags.report(node.valueRange, rule::UnknownEnumValue,
                   "the enum '{}' has no value '{}'", type.name(), spell(node));
  if (!diagnostic.wantsSuggestion())
    return std::nullopt;
  StringRef nearest =
      node.isInteger() ? "" : nearestName(node.text(), type.names());
  diagnostic.suggest(nearest);
  if (nearest.empty() && type.values.size() <= 20)
    diagnostic.note({}, "{} takes {}", sema::describeField(field),
                    joinQuoted(type.names()));
  return std::nullopt;
}

template <typename Int> std::optional<Bits> ScalarReader::readInteger() const {
  if (!node.isInteger()) [[unlikely]]
    return mismatch();
  using Limits = std::numeric_limits<Int>;
  std::optional<uint64_t> magnitude = syntax::decodeInteger(node.text());
  if (!magnitude || *magnitude > uint64_t(Limits::max()) + isNegative() ||
      (isNegative() && !Limits::is_signed)) [[unlikely]]
    return outOfRange(Limits::min(), Limits::max());
  return isNegative() ? -*magnitude : *magnitude;
}

std::optional<double> ScalarReader::readOtherReal() const {
  if (node.kind == NodeKind::Word)
    if (std::optional<double> value = syntax::decodeFloatWord(node.text()))
      return value;
  if (node.isInteger() && field.owner->isInferred())
    if (std::optional<uint64_t> value = syntax::decodeInteger(node.text()))
      return double(*value);
  return mismatch();
}

std::optional<double> ScalarReader::readReal() const {
  double value = 0;
  if (node.kind == NodeKind::Float || node.kind == NodeKind::Decimal)
    value = syntax::decodeFloat(node.text());
  else if (std::optional<double> other = readOtherReal())
    value = *other;
  else
    return std::nullopt;
  // Signs are too random for a branch.
  return std::bit_cast<double>(std::bit_cast<uint64_t>(value) |
                               uint64_t{isNegative()} << 63);
}

std::optional<bool> sema::decodeBoolWord(StringRef word) {
  if (word == "true" || word == "True" || word == "t")
    return true;
  if (word == "false" || word == "False" || word == "f")
    return false;
  return std::nullopt;
}

std::optional<Bits> ScalarReader::readBool() const {
  if (isNegative())
    return mismatch();
  if (node.kind == NodeKind::Word)
    if (std::optional<bool> value = sema::decodeBoolWord(node.text()))
      return *value;
  return readInteger<bool>();
}

std::optional<Bits> ScalarReader::readEnum() const {
  const schema::EnumType &type = *field.enumeration;
  if (node.kind == NodeKind::Word && !isNegative()) {
    if (const schema::EnumValue *value = type.byName.findPadded(node.text()))
      return int64_t(value->number);
    return unknownEnumValue();
  }
  std::optional<Bits> number = readInteger<int32_t>();
  if (number && type.isClosed && !type.find(int32_t(*number)))
    return unknownEnumValue();
  return number;
}

std::optional<Bits> ScalarReader::readNumber() const {
  switch (field.kind) {
  case Kind::Bool:
    return readBool();
  case Kind::Int32:
    return readInteger<int32_t>();
  case Kind::Int64:
    return readInteger<int64_t>();
  case Kind::UInt32:
    return readInteger<uint32_t>();
  case Kind::UInt64:
    return readInteger<uint64_t>();
  case Kind::Float:
    if (std::optional<double> value = readReal())
      return std::bit_cast<uint32_t>(syntax::narrowToFloat(*value));
    return std::nullopt;
  case Kind::Double:
    if (std::optional<double> value = readReal())
      return std::bit_cast<uint64_t>(*value);
    return std::nullopt;
  case Kind::Enum:
    return readEnum();
  default:
    return mismatch();
  }
}

/// An inferred field of mixed types holds each value as it is spelled.
std::optional<StringRef> ScalarReader::readUnquoted(Arena &arena) const {
  bool isSpelled = node.isInteger() || node.kind == NodeKind::Float ||
                   (node.kind == NodeKind::Word &&
                    (!isNegative() || syntax::decodeFloatWord(node.text())));
  if (!field.owner->isInferred() || !isSpelled)
    return mismatch();
  return isNegative() ? arena.save(spell(node)) : node.text();
}

/// Adds \p node to a repeated `float`, if it is a plain decimal.
static bool bindPlainFloat(const Node &node, const Field &field,
                           ir::Builder &builder) {
  if (node.kind != NodeKind::Float && node.kind != NodeKind::Decimal)
    return false;
  std::optional<syntax::PlainDecimal> plain =
      syntax::decodePlainDecimal(node.text());
  if (!plain)
    return false;
  bool isNegative = node.has(Node::Negative);
  if (ShortDecimal::holds(plain->digits, plain->decimals))
    builder.addShortDecimal(
        field, node.loc(),
        {uint32_t(plain->digits), uint32_t(plain->decimals), isNegative});
  else
    builder.addNumber(field, node.loc(),
                      std::bit_cast<uint32_t>(float(plain->value())) |
                          uint32_t{isNegative} << 31);
  return true;
}

[[gnu::flatten]] void sema::bindScalar(const Node &node, const Field &field,
                                       ir::Builder &builder,
                                       DiagnosticEngine &diags) {
  if (field.kind == Kind::Float && field.isRepeated &&
      bindPlainFloat(node, field, builder))
    return;
  ScalarReader reader(node, field, diags);
  if (!field.isText()) {
    if (std::optional<Bits> bits = reader.readNumber())
      return builder.addNumber(field, node.loc(), *bits);
  } else if (node.kind != NodeKind::String) {
    if (std::optional<StringRef> text = reader.readUnquoted(builder.storage()))
      return builder.addString(field, node.loc(), *text);
  } else if (bool isPlain = node.has(Node::Plain);
             isPlain || field.kind == Kind::Bytes ||
             checkUtf8(node.text(), field, node.valueRange, diags)) {
    return builder.addString(field, node.loc(), node.text(), isPlain);
  }
  builder.addInvalid(field, node.loc());
}
