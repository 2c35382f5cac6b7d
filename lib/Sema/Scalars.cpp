//===- Scalars.cpp - Typing one scalar of the AST -------------------------===//
#include "ScalarValues.h"

#include "llvm/ADT/StringExtras.h"

using namespace cfgc;
using schema::Bits;
using schema::Field;
using schema::Kind;
using syntax::Node;
using syntax::NodeKind;

static std::string spell(const Node &node) {
  return (node.isNegative() ? "-" : "") + node.text().str();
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

/// Whether \p text, without its quotes, is a decimal number that fits \p field.
static bool isNumberFor(StringRef text, const Field &field) {
  StringRef digits = text.drop_front(text.starts_with("-"));
  // A leading zero would make it octal.
  if (digits.empty() || !llvm::isDigit(digits[0]) ||
      (digits.size() > 1 && digits[0] == '0' && digits[1] != '.'))
    return false;
  auto fits = [&](auto integer) { return !text.getAsInteger(10, integer); };
  double real = 0;
  switch (field.kind) {
  case Kind::Int32:
    return fits(int32_t());
  case Kind::Int64:
    return fits(int64_t());
  case Kind::UInt32:
    return fits(uint32_t());
  case Kind::UInt64:
    return fits(uint64_t());
  case Kind::Float:
  case Kind::Double:
    return text.size() < 32 && !text.getAsDouble(real);
  default:
    return false;
  }
}

/// Says so when all that is wrong is the quotes, or the lack of them.
static void reportWrongKind(const Node &node, const Field &field,
                            DiagnosticEngine &diags) {
  DiagnosticBuilder diagnostic = sema::reportMismatch(node, field, diags);
  if (!diagnostic || node.opens() || node.kind == NodeKind::Null)
    return;
  StringRef text = node.text();
  bool isString = node.kind == NodeKind::String;
  if (field.isText()) {
    diagnostic.suggestFix('"' + spell(node) + '"');
  } else if (field.kind == Kind::Bool && (text.equals_insensitive("true") ||
                                          text.equals_insensitive("false"))) {
    diagnostic.suggest(text.lower());
    if (isString)
      diagnostic.fix(text.lower());
  } else if (isString && field.enumeration) {
    if (field.enumeration->find(text))
      diagnostic.suggest(text).fix(text);
    else
      diagnostic.suggest(
          field.owner->pool->hints.findMeant(text, field.enumeration->names()));
  } else if (isString && isNumberFor(text, field)) {
    diagnostic.fix(text);
  }
}

static void reportUnknownEnumValue(const Node &node, const Field &field,
                                   DiagnosticEngine &diags) {
  const schema::EnumType &type = *field.enumeration;
  DiagnosticBuilder diagnostic =
      diags.report(node.valueRange, rule::UnknownEnumValue,
                   "the enum '{}' has no value '{}'", type.name(), spell(node));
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

template <typename Int>
static void reportOutOfRange(const Node &node, const Field &field,
                             DiagnosticEngine &diags) {
  using Limits = std::numeric_limits<Int>;
  diags.report(node.valueRange, rule::OutOfRange,
               "{} does not fit {}, whose type {} holds {} to {}", spell(node),
               sema::describeField(field), field.typeName(),
               int64_t{Limits::min()}, uint64_t{Limits::max()});
}

LLVM_ATTRIBUTE_NOINLINE static void
reportMisfit(const Node &node, const Field &field, DiagnosticEngine &diags) {
  bool isName = node.kind == NodeKind::Word && !node.isNegative();
  if (field.enumeration && (isName || sema::readInteger<int32_t>(node)))
    reportUnknownEnumValue(node, field, diags);
  else if (field.isText() && node.kind == NodeKind::String)
    sema::checkUtf8(node.text(), field, node.valueRange, diags);
  else if (!node.isInteger())
    reportWrongKind(node, field, diags);
  else if (field.kind == Kind::Int32 || field.kind == Kind::Enum)
    reportOutOfRange<int32_t>(node, field, diags);
  else if (field.kind == Kind::Int64)
    reportOutOfRange<int64_t>(node, field, diags);
  else if (field.kind == Kind::UInt32)
    reportOutOfRange<uint32_t>(node, field, diags);
  else if (field.kind == Kind::UInt64)
    reportOutOfRange<uint64_t>(node, field, diags);
  else if (field.kind == Kind::Bool && !node.isNegative())
    reportOutOfRange<bool>(node, field, diags);
  else
    reportWrongKind(node, field, diags);
}

std::optional<double> sema::readOtherReal(const Node &node,
                                          const Field &field) {
  if (node.kind == NodeKind::Word)
    return syntax::decodeFloatWord(node.text());
  if (node.isInteger() && field.owner->isInferred())
    if (std::optional<uint64_t> value = syntax::decodeInteger(node.text()))
      return double(*value);
  return std::nullopt;
}

/// An inferred field of mixed types holds each value as it is spelled.
LLVM_ATTRIBUTE_NOINLINE static bool
tryBindSpelling(const Node &node, const Field &field, ir::Builder &builder) {
  bool isSpelled =
      node.isInteger() || node.kind == NodeKind::Float ||
      (node.kind == NodeKind::Word &&
       (!node.isNegative() || syntax::decodeFloatWord(node.text())));
  if (!field.isText() || !field.owner->isInferred() || !isSpelled)
    return false;
  builder.addString(field, node.loc(),
                    node.isNegative() ? builder.storage().save(spell(node))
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
              spell(node), sign, syntax::decodeInteger(node.text()).value_or(0))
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
                 spell(node), value == 0 ? "small" : "large",
                 sema::describeField(field), field.typeName(),
                 value == 0 ? "0" : "infinity");
}

/// Warns of a valid value that may not be what its author meant.
LLVM_ATTRIBUTE_NOINLINE static void
checkSurprises(const Node &node, const Field &field, DiagnosticEngine &diags) {
  if (node.kind == NodeKind::Octal)
    checkOctal(node, diags);
  else if (node.kind != NodeKind::Word &&
           (field.kind == Kind::Float || field.kind == Kind::Double))
    checkFloatRange(node, field, diags);
  if (const schema::EnumType *type = field.enumeration)
    sema::checkDeprecated(
        node.kind == NodeKind::Word
            ? type->find(node.text())
            : type->find(int32_t(sema::readEnum(node, *type).value_or(0))),
        node.valueRange, diags);
}

[[gnu::flatten]] void sema::bindScalar(const Node &node, const Field &field,
                                       ir::Builder &builder,
                                       DiagnosticEngine &diags) {
  if (node.kind == NodeKind::String
          ? tryBindString(node, field, builder)
          : (field.isOrdinary &&
             tryBindNumber(node, field, builder, /*isStrict=*/true)) ||
                tryBindSpelling(node, field, builder))
    return;
  if (tryBindNumber(node, field, builder, /*isStrict=*/false))
    return checkSurprises(node, field, diags);
  reportMisfit(node, field, diags);
  builder.addInvalid(field, node.loc());
}
