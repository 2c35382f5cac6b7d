//===- ScalarValues.h - What a scalar means, by the text format -----------===//
#pragma once

// These functions report nothing, so that the parser can inline them. They
// return a verdict, which Scalars.cpp turns into a diagnostic.
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/NumberLiterals.h"

namespace cfgc::sema {
/// A scalar as the value of a numeric, bool or enum field.
struct Conversion {
  enum Verdict : uint8_t {
    Valid,
    MayNeedWarning, ///< Valid, but octal, extreme or perhaps deprecated.
    OutOfRange,
    UnknownEnumValue,
    WrongKind
  };
  Verdict verdict;
  schema::Bits bits = 0;
};

struct IntegerRange {
  int64_t min;
  uint64_t max;
};

/// The integers that a field of an integer, bool or enum \p kind holds.
constexpr IntegerRange rangeOf(schema::Kind kind) {
  using enum schema::Kind;
  return kind == Bool     ? IntegerRange{0, 1}
         : kind == UInt32 ? IntegerRange{0, UINT32_MAX}
         : kind == UInt64 ? IntegerRange{0, UINT64_MAX}
         : kind == Int64  ? IntegerRange{INT64_MIN, INT64_MAX}
                          : IntegerRange{INT32_MIN, INT32_MAX};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Conversion convertInteger(const syntax::Node &node,
                                                       schema::Kind kind) {
  if (!node.isInteger() || (kind == schema::Kind::Bool && node.isNegative()))
    return {Conversion::WrongKind};
  auto [min, max] = rangeOf(kind);
  std::optional<uint64_t> magnitude = syntax::decodeInteger(node.text());
  // An unsigned type does not even take `-0`.
  if (!magnitude || (node.isNegative() ? !min || *magnitude > -uint64_t(min)
                                       : *magnitude > max)) [[unlikely]]
    return {Conversion::OutOfRange};
  return {node.kind == syntax::NodeKind::Octal ? Conversion::MayNeedWarning
                                               : Conversion::Valid,
          node.isNegative() ? -*magnitude : *magnitude};
}

/// The magnitude of a word such as `inf`, or of an integer in another base.
std::optional<double> decodeOtherReal(const syntax::Node &node,
                                      const schema::Field &field);

template <typename Real>
LLVM_ATTRIBUTE_ALWAYS_INLINE Conversion
convertReal(const syntax::Node &node, const schema::Field &field) {
  using enum syntax::NodeKind;
  using Limits = std::numeric_limits<Real>;
  Conversion::Verdict verdict = Conversion::MayNeedWarning;
  double magnitude = 0;
  if (node.kind == Float || node.kind == Decimal) [[likely]] {
    magnitude = syntax::decodeFloat(node.text());
    // A spelling as short as `0.0` cannot have underflowed.
    if ((magnitude >= Limits::min() && magnitude <= Limits::max()) ||
        (magnitude == 0 && node.textSize <= 3)) [[likely]]
      verdict = Conversion::Valid;
  } else if (std::optional<double> other = decodeOtherReal(node, field)) {
    magnitude = *other;
  } else {
    return {Conversion::WrongKind};
  }
  // Signs are unpredictable, so this one is applied without a branch.
  auto sign = schema::Bits{node.isNegative()} << (8 * sizeof(Real) - 1);
  if constexpr (std::is_same_v<Real, float>)
    return {verdict,
            std::bit_cast<uint32_t>(syntax::narrowToFloat(magnitude)) | sign};
  else
    return {verdict, std::bit_cast<uint64_t>(magnitude) | sign};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Conversion convertBool(const syntax::Node &node) {
  if (node.kind == syntax::NodeKind::Word && !node.isNegative())
    if (std::optional<bool> value = decodeBoolWord(node.text()))
      return {Conversion::Valid, *value};
  return convertInteger(node, schema::Kind::Bool);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Conversion
convertEnum(const syntax::Node &node, const schema::EnumType &type) {
  if (node.kind == syntax::NodeKind::Word && !node.isNegative()) {
    const schema::EnumValue *value = type.byName().findPadded(node.text());
    if (!value)
      return {Conversion::UnknownEnumValue};
    return {value->isDeprecated ? Conversion::MayNeedWarning
                                : Conversion::Valid,
            schema::Bits(value->number)};
  }
  Conversion number = convertInteger(node, schema::Kind::Enum);
  if (number.verdict > Conversion::MayNeedWarning)
    return number;
  if (type.isClosed && !type.find(int32_t(number.bits)))
    return {Conversion::UnknownEnumValue};
  if (type.hasDeprecatedValues)
    number.verdict = Conversion::MayNeedWarning;
  return number;
}

/// Each branch has a constant kind, and so a constant range. That saves 4% to
/// 7% on integers.
LLVM_ATTRIBUTE_ALWAYS_INLINE Conversion convert(const syntax::Node &node,
                                                const schema::Field &field) {
  using enum schema::Kind;
  schema::Kind kind = field.kind;
  return kind == Float    ? convertReal<float>(node, field)
         : kind == Int32  ? convertInteger(node, Int32)
         : kind == UInt32 ? convertInteger(node, UInt32)
         : kind == Int64  ? convertInteger(node, Int64)
         : kind == Enum   ? convertEnum(node, *field.enumeration)
         : kind == Bool   ? convertBool(node)
         : kind == Double ? convertReal<double>(node, field)
         : kind == UInt64 ? convertInteger(node, UInt64)
                          : Conversion{Conversion::WrongKind};
}

/// Whether JSON can copy \p text, which is followed by readPadding bytes.
/// Finding that out with the UTF-8 check saves 19% from binary to JSON.
inline bool isVerbatim(StringRef text) {
  return !containsPadded<ByteRange{0x7F, 0x1F}, ByteRange{'"', '"'},
                         ByteRange{'\\', '\\'}>(text);
}

/// Adds the scalar \p node to \p field, unless it may need a diagnostic.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool tryBindScalar(const syntax::Node &node,
                                                const schema::Field &field,
                                                ir::Builder &builder) {
  if (node.kind != syntax::NodeKind::String) {
    auto [verdict, bits] = convert(node, field);
    if (verdict != Conversion::Valid) [[unlikely]]
      return false;
    builder.addNumber(field, node.loc(), bits);
    return true;
  }
  bool isVerbatim = node.has(syntax::Node::Verbatim);
  if (!field.isText() || (!isVerbatim && field.kind == schema::Kind::String &&
                          !isPaddedUtf8(node.text()))) [[unlikely]]
    return false;
  builder.addString(field, node.loc(), node.text(), isVerbatim);
  return true;
}
} // namespace cfgc::sema
