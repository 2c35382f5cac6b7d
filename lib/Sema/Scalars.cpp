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

/// Says so when all that is wrong is the quotes, or the lack of them.
LLVM_ATTRIBUTE_NOINLINE static std::nullopt_t
mismatch(const Node &node, const Field &field, DiagnosticEngine &diags) {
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

LLVM_ATTRIBUTE_NOINLINE static std::nullopt_t
outOfRange(const Node &node, const Field &field, DiagnosticEngine &diags,
           int64_t lowest, uint64_t highest) {
  diags.report(node.valueRange, rule::OutOfRange,
               "{} does not fit {}, whose type {} holds {} to {}", spell(node),
               sema::describeField(field), field.typeName(), lowest, highest);
  return std::nullopt;
}

LLVM_ATTRIBUTE_NOINLINE static std::nullopt_t
unknownEnumValue(const Node &node, const Field &field,
                 DiagnosticEngine &diags) {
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

// Each reader gives nothing once it has reported the scalar.

template <typename Int>
static std::optional<Bits> readInteger(const Node &node, const Field &field,
                                       DiagnosticEngine &diags) {
  if (!node.isInteger()) [[unlikely]]
    return mismatch(node, field, diags);
  using Limits = std::numeric_limits<Int>;
  std::optional<uint64_t> magnitude = syntax::decodeInteger(node.text());
  if (magnitude && !node.isNegative() && *magnitude <= uint64_t(Limits::max()))
      [[likely]]
    return *magnitude;
  if (magnitude && node.isNegative() && Limits::is_signed &&
      *magnitude <= uint64_t(Limits::max()) + 1)
    return -*magnitude;
  return outOfRange(node, field, diags, Limits::min(), Limits::max());
}

LLVM_ATTRIBUTE_NOINLINE static std::optional<double>
readOtherReal(const Node &node, const Field &field, DiagnosticEngine &diags) {
  if (node.kind == NodeKind::Word)
    if (std::optional<double> value = syntax::decodeFloatWord(node.text()))
      return value;
  if (node.isInteger() && field.owner->isInferred())
    if (std::optional<uint64_t> value = syntax::decodeInteger(node.text()))
      return double(*value);
  return mismatch(node, field, diags);
}

template <typename Real>
static std::optional<Bits> readReal(const Node &node, const Field &field,
                                    DiagnosticEngine &diags) {
  double size = 0;
  if (node.kind == NodeKind::Float || node.kind == NodeKind::Decimal) [[likely]]
    size = syntax::decodeFloat(node.text());
  else if (std::optional<double> other = readOtherReal(node, field, diags))
    size = *other;
  else
    return std::nullopt;
  // Signs are too random for a branch.
  Bits sign = Bits{node.isNegative()} << (8 * sizeof(Real) - 1);
  if constexpr (std::is_same_v<Real, float>)
    return std::bit_cast<uint32_t>(syntax::narrowToFloat(size)) | sign;
  else
    return std::bit_cast<uint64_t>(size) | sign;
}

std::optional<bool> sema::decodeBoolWord(StringRef word) {
  if (word == "true" || word == "True" || word == "t")
    return true;
  if (word == "false" || word == "False" || word == "f")
    return false;
  return std::nullopt;
}

static std::optional<Bits> readBool(const Node &node, const Field &field,
                                    DiagnosticEngine &diags) {
  if (node.isNegative())
    return mismatch(node, field, diags);
  if (node.kind == NodeKind::Word)
    if (std::optional<bool> value = sema::decodeBoolWord(node.text()))
      return *value;
  return readInteger<bool>(node, field, diags);
}

static std::optional<Bits> readEnum(const Node &node, const Field &field,
                                    DiagnosticEngine &diags) {
  const schema::EnumType &type = *field.enumeration;
  if (node.kind == NodeKind::Word && !node.isNegative()) {
    if (const schema::EnumValue *value = type.byName.findPadded(node.text()))
      return int64_t(value->number);
    return unknownEnumValue(node, field, diags);
  }
  std::optional<Bits> number = readInteger<int32_t>(node, field, diags);
  if (number && type.isClosed && !type.find(int32_t(*number)))
    return unknownEnumValue(node, field, diags);
  return number;
}

/// An inferred field of mixed types holds each value as it is spelled.
LLVM_ATTRIBUTE_NOINLINE static std::optional<StringRef>
readUnquoted(const Node &node, const Field &field, DiagnosticEngine &diags,
             Arena &arena) {
  bool isSpelled =
      node.isInteger() || node.kind == NodeKind::Float ||
      (node.kind == NodeKind::Word &&
       (!node.isNegative() || syntax::decodeFloatWord(node.text())));
  if (!field.owner->isInferred() || !isSpelled)
    return mismatch(node, field, diags);
  return node.isNegative() ? arena.save(spell(node)) : node.text();
}

LLVM_ATTRIBUTE_NOINLINE static void bindOtherText(const Node &node,
                                                  const Field &field,
                                                  ir::Builder &builder,
                                                  DiagnosticEngine &diags) {
  std::optional<StringRef> text;
  if (node.kind != NodeKind::String)
    text = readUnquoted(node, field, diags, builder.storage());
  else if (field.kind == Kind::Bytes ||
           sema::checkUtf8(node.text(), field, node.valueRange, diags))
    text = node.text();
  if (text)
    builder.addString(field, node.loc(), *text);
  else
    builder.addInvalid(field, node.loc());
}

namespace {
struct TextValueBinder {
  void operator()(const Node &node, const Field &field, ir::Builder &builder,
                  DiagnosticEngine &diags) const {
    if (node.kind == NodeKind::String && node.has(Node::Plain)) [[likely]]
      builder.addString(field, node.loc(), node.text(), /*isPlain=*/true);
    else
      bindOtherText(node, field, builder, diags);
  }
};

template <auto Read> struct NumberBinder {
  void operator()(const Node &node, const Field &field, ir::Builder &builder,
                  DiagnosticEngine &diags) const {
    if (std::optional<Bits> bits = Read(node, field, diags)) [[likely]]
      builder.addNumber(field, node.loc(), *bits);
    else
      builder.addInvalid(field, node.loc());
  }
};
} // namespace

/// Calls \p use with a function that binds a scalar of \p kind. Each is of a
/// type of its own, so that \p use is compiled for it.
template <typename Use> static auto withBinder(Kind kind, Use use) {
  switch (kind) {
  case Kind::Bool:
    return use(NumberBinder<readBool>());
  case Kind::Int32:
    return use(NumberBinder<readInteger<int32_t>>());
  case Kind::Int64:
    return use(NumberBinder<readInteger<int64_t>>());
  case Kind::UInt32:
    return use(NumberBinder<readInteger<uint32_t>>());
  case Kind::UInt64:
    return use(NumberBinder<readInteger<uint64_t>>());
  case Kind::Float:
    return use(NumberBinder<readReal<float>>());
  case Kind::Double:
    return use(NumberBinder<readReal<double>>());
  case Kind::Enum:
    return use(NumberBinder<readEnum>());
  case Kind::String:
  case Kind::Bytes:
    return use(TextValueBinder());
  case Kind::Message:
    return use(NumberBinder<mismatch>());
  }
  llvm_unreachable("no such kind");
}

[[gnu::flatten]] void sema::bindScalar(const Node &node, const Field &field,
                                       ir::Builder &builder,
                                       DiagnosticEngine &diags) {
  withBinder(field.kind, [&](auto bind) { bind(node, field, builder, diags); });
}

[[gnu::flatten]] LLVM_ATTRIBUTE_NOINLINE size_t
sema::bindScalarElements(ArrayRef<Node> nodes, const Field &field,
                         ir::Builder &builder, DiagnosticEngine &diags) {
  return withBinder(field.kind, [&](auto bind) {
    const Node *node = nodes.begin();
    for (; node != nodes.end() && node->isScalar(); ++node)
      bind(*node, field, builder, diags);
    return node - nodes.begin();
  });
}
