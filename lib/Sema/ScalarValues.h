//===- ScalarValues.h - What a scalar means, by the text format -----------===//
#pragma once

// Each function gives nothing, in silence, for a scalar that does not fit.
// Scalars.cpp then says why.
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Sema/Scalars.h"
#include "cfgc/Syntax/Literals.h"

namespace cfgc::sema {
template <typename Int>
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<schema::Bits>
readInteger(const syntax::Node &node) {
  if (!node.isInteger())
    return std::nullopt;
  using Limits = std::numeric_limits<Int>;
  std::optional<uint64_t> magnitude = syntax::decodeInteger(node.text());
  if (!magnitude)
    return std::nullopt;
  if (!node.isNegative() && *magnitude <= uint64_t(Limits::max())) [[likely]]
    return *magnitude;
  if (node.isNegative() && Limits::is_signed &&
      *magnitude <= uint64_t(Limits::max()) + 1)
    return -*magnitude;
  return std::nullopt;
}

/// The magnitude of a word such as `inf`, or of an integer in another base.
LLVM_ATTRIBUTE_NOINLINE std::optional<double>
readOtherReal(const syntax::Node &node, const schema::Field &field);

/// With \p isStrict, it also refuses a number that may have left its type's
/// range.
template <typename Real>
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<schema::Bits>
readReal(const syntax::Node &node, const schema::Field &field, bool isStrict) {
  using enum syntax::NodeKind;
  double size = 0;
  if (node.kind == Float || node.kind == Decimal) [[likely]]
    size = syntax::decodeFloat(node.text());
  else if (std::optional<double> other = readOtherReal(node, field))
    size = *other;
  else
    return std::nullopt;
  using Limits = std::numeric_limits<Real>;
  if (isStrict && !(size >= Limits::min() && size <= Limits::max()) &&
      (size != 0 || node.textSize > 3)) [[unlikely]]
    return std::nullopt;
  // Signs are too random for a branch.
  auto sign = schema::Bits{node.isNegative()} << (8 * sizeof(Real) - 1);
  if constexpr (std::is_same_v<Real, float>)
    return std::bit_cast<uint32_t>(syntax::narrowToFloat(size)) | sign;
  else
    return std::bit_cast<uint64_t>(size) | sign;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<schema::Bits>
readBool(const syntax::Node &node) {
  if (node.kind != syntax::NodeKind::Word || node.isNegative())
    return readInteger<bool>(node);
  if (std::optional<bool> value = decodeBoolWord(node.text()))
    return *value;
  return std::nullopt;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<schema::Bits>
readEnum(const syntax::Node &node, const schema::EnumType &type) {
  if (node.kind == syntax::NodeKind::Word && !node.isNegative()) {
    if (const schema::EnumValue *value = type.byName.findPadded(node.text()))
      return int64_t(value->number);
    return std::nullopt;
  }
  std::optional<schema::Bits> number = readInteger<int32_t>(node);
  if (number && type.isClosed && !type.find(int32_t(*number)))
    return std::nullopt;
  return number;
}

/// Adds \p node to \p field if that is a number, bool or enum that it fits.
/// With \p isStrict, it refuses one that may need a warning.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool tryBindNumber(const syntax::Node &node,
                                                const schema::Field &field,
                                                ir::Builder &builder,
                                                bool isStrict) {
  if (isStrict && node.kind == syntax::NodeKind::Octal)
    return false;
  using enum schema::Kind;
  schema::Kind kind = field.kind;
  std::optional<schema::Bits> bits =
      kind == Float    ? readReal<float>(node, field, isStrict)
      : kind == Int32  ? readInteger<int32_t>(node)
      : kind == UInt32 ? readInteger<uint32_t>(node)
      : kind == Int64  ? readInteger<int64_t>(node)
      : kind == Enum   ? readEnum(node, *field.enumeration)
      : kind == Bool   ? readBool(node)
      : kind == Double ? readReal<double>(node, field, isStrict)
      : kind == UInt64 ? readInteger<uint64_t>(node)
                       : std::nullopt;
  if (!bits) [[unlikely]]
    return false;
  builder.addNumber(field, node.loc(), *bits);
  return true;
}

/// Adds the string \p node to \p field if that is a text that it fits.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool tryBindString(const syntax::Node &node,
                                                const schema::Field &field,
                                                ir::Builder &builder) {
  bool isPlain = node.has(syntax::Node::Plain);
  if (!field.isText() || (!isPlain && field.kind == schema::Kind::String &&
                          !isUtf8(node.text()))) [[unlikely]]
    return false;
  builder.addString(field, node.loc(), node.text(), isPlain);
  return true;
}
} // namespace cfgc::sema
