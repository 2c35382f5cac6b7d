//===- Scalars.cpp - Typing one scalar of the AST -------------------------===//
#include "ScalarValues.h"
#include "WrongKind.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using schema::Field;
using schema::Kind;
using sema::Conversion;
using syntax::Node;
using syntax::NodeKind;

std::string sema::describeField(const Field &field) {
  const schema::MessageType &owner = *field.owner;
  if (owner.isMapEntry && owner.parent)
    for (const Field &map : owner.parent->fields)
      if (map.message == &owner)
        return formatText("a {} of '{}'", field.name, map.name);
  return formatText("'{}'", field.name);
}

std::string sema::describeWanted(const Field &field) {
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
    return formatText("'{}'", node.signedText());
  }
}

DiagnosticBuilder sema::reportMismatch(const Node &node, const Field &field,
                                       DiagnosticEngine &diags) {
  return diags.report(node.valueRange, rule::TypeMismatch,
                      "{} takes {}, not {}", describeField(field),
                      describeWanted(field), describeFound(node));
}

bool sema::checkUtf8(StringRef text, const Field &field, SourceRange range,
                     DiagnosticEngine &diags) {
  size_t bad = findInvalidUtf8(text);
  if (bad == StringRef::npos)
    return true;
  diags.report(range, rule::InvalidUtf8,
               "the string for {} is not UTF-8: it has the stray byte 0x{:02X}",
               describeField(field), uint8_t(text[bad]));
  return false;
}

static void reportUnknownEnumValue(const Node &node, const Field &field,
                                   DiagnosticEngine &diags) {
  const schema::EnumType &type = *field.enumeration;
  DiagnosticBuilder diagnostic = diags.report(
      node.valueRange, rule::UnknownEnumValue,
      "the enum '{}' has no value '{}'", type.name(), node.signedText());
  if (!diagnostic.wantsSuggestion())
    return;
  const schema::Hints &hints = field.owner->pool->hints;
  StringRef nearest =
      node.isInteger() ? "" : hints.findMeant(node.text(), type.names());
  diagnostic.suggest(nearest).advise(nearest.empty() ? hints.forkAdvice : "");
  if (nearest.empty() && type.values.size() <= 20)
    diagnostic.note({}, "{} takes {}", sema::describeField(field),
                    joinQuoted(type.names()));
}

static void reportOutOfRange(const Node &node, const Field &field,
                             DiagnosticEngine &diags) {
  auto [min, max] = sema::rangeOf(field.kind);
  diags.report(node.valueRange, rule::OutOfRange,
               "{} does not fit {}, whose type {} holds {} to {}",
               node.signedText(), sema::describeField(field), field.typeName(),
               min, max);
}

std::optional<double> sema::decodeOtherReal(const Node &node,
                                            const Field &field) {
  if (node.kind == NodeKind::Word)
    return syntax::decodeFloatWord(node.text());
  if (node.isInteger() && field.owner->isInferred())
    if (std::optional<uint64_t> value = syntax::decodeInteger(node.text()))
      return double(*value);
  return std::nullopt;
}

/// An inferred field of mixed types holds each value as a string of its text.
static bool tryBindAsText(const Node &node, const Field &field,
                          ir::Builder &builder) {
  bool isValue = node.isInteger() || node.kind == NodeKind::Float ||
                 (node.kind == NodeKind::Word &&
                  (!node.isNegative() || syntax::decodeFloatWord(node.text())));
  if (!field.isText() || !field.owner->isInferred() || !isValue)
    return false;
  builder.addString(field, node.loc(),
                    node.isNegative()
                        ? builder.storage().save(node.signedText())
                        : node.text());
  return true;
}

static void checkOctal(const Node &node, DiagnosticEngine &diags) {
  StringRef digits = node.text().ltrim('0');
  if (digits.size() < 2)
    return;
  StringRef sign = node.isNegative() ? "-" : "";
  diags
      .report(node.valueRange, rule::OctalNumber,
              "the leading zero makes {} an octal number, which is {}{}",
              node.signedText(), sign,
              syntax::decodeInteger(node.text()).value_or(0))
      .suggestFix((sign + digits).str());
}

static void checkFloatRange(const Node &node, const Field &field,
                            DiagnosticEngine &diags) {
  double value = syntax::decodeFloat(node.text());
  if (field.kind == Kind::Float)
    value = syntax::narrowToFloat(value);
  StringRef digits = node.text().take_until([](char c) { return c > '9'; });
  if (std::isinf(value) || (value == 0 && !digits.ltrim("0.").empty()))
    diags.report(node.valueRange, rule::FloatRange,
                 "{} is too {} for {}, whose type is {}, so it becomes {}",
                 node.signedText(), value == 0 ? "small" : "large",
                 sema::describeField(field), field.typeName(),
                 value == 0 ? "0" : "infinity");
}

/// Warns of a valid value that may not be what its author meant.
static void checkSurprises(const Node &node, const Field &field,
                           schema::Bits bits, DiagnosticEngine &diags) {
  if (node.kind == NodeKind::Octal)
    checkOctal(node, diags);
  else if (node.kind != NodeKind::Word &&
           (field.kind == Kind::Float || field.kind == Kind::Double))
    checkFloatRange(node, field, diags);
  if (const schema::EnumType *type = field.enumeration)
    sema::checkDeprecated(node.kind == NodeKind::Word
                              ? type->find(node.text())
                              : type->find(int32_t(bits)),
                          node.valueRange, diags);
}

/// Binds or refuses a scalar that tryBindScalar has declined.
static void bindWithDiagnostics(const Node &node, const Field &field,
                                ir::Builder &builder, DiagnosticEngine &diags) {
  auto [verdict, bits] = sema::convert(node, field);
  if (verdict == Conversion::MayNeedWarning) {
    builder.addNumber(field, node.loc(), bits);
    return checkSurprises(node, field, bits, diags);
  }
  if (verdict == Conversion::UnknownEnumValue)
    reportUnknownEnumValue(node, field, diags);
  else if (verdict == Conversion::OutOfRange)
    reportOutOfRange(node, field, diags);
  else if (field.isText() && node.kind == NodeKind::String)
    sema::checkUtf8(node.text(), field, node.valueRange, diags);
  else if (tryBindAsText(node, field, builder))
    return;
  else
    sema::reportWrongKind(node, field, diags);
  builder.addInvalid(field, node.loc());
}

void sema::bindScalar(const Node &node, const Field &field,
                      ir::Builder &builder, DiagnosticEngine &diags) {
  if (!tryBindScalar(node, field, builder)) [[unlikely]]
    bindWithDiagnostics(node, field, builder, diags);
}
