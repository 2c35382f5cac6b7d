//===- Defaults.cpp - The `[default = ...]` of a scalar field -------------===//
#include "Linker.h"
#include "cfgc/Basic/Unicode.h"
#include "cfgc/Syntax/NumberLiterals.h"

using namespace cfgc;
using namespace cfgc::schema;
using proto::Constant;

static std::optional<Bits> toInteger(const Constant &value, Kind kind) {
  bool isSigned = kind == Kind::Int32 || kind == Kind::Int64;
  unsigned width = kind == Kind::Int32 || kind == Kind::UInt32 ? 32 : 64;
  if (value.kind != Constant::Integer || (value.isNegative && !isSigned) ||
      value.integer > llvm::maxUIntN(width - isSigned) + value.isNegative)
    return std::nullopt;
  return value.isNegative ? -value.integer : value.integer;
}

static std::optional<Bits> toFloat(const Constant &value, Kind kind) {
  std::optional<double> real;
  if (value.kind == Constant::Word)
    real = syntax::decodeFloatWord(value.text);
  else if (value.kind <= Constant::Float)
    real = value.real;
  if (!real)
    return std::nullopt;
  double signedReal = value.isNegative ? -*real : *real;
  if (kind == Kind::Double)
    return std::bit_cast<uint64_t>(signedReal);
  return std::bit_cast<uint32_t>(syntax::narrowToFloat(signedReal));
}

static std::optional<Bits> toBool(const Constant &value) {
  if (value.kind != Constant::Word || value.isNegative ||
      (value.text != "true" && value.text != "false"))
    return std::nullopt;
  return value.text == "true";
}

void schema::setScalarDefault(Field &field, const Constant &value, Pool &pool,
                              DiagnosticEngine &diags) {
  std::optional<Bits> bits;
  StringRef wanted;
  switch (field.kind) {
  case Kind::String:
  case Kind::Bytes:
    if (value.kind == Constant::String &&
        (field.kind == Kind::Bytes || isUtf8(value.text))) {
      field.defaultText = pool.save(value.text);
      return;
    }
    wanted = value.kind == Constant::String ? "valid UTF-8" : "in quotes";
    break;
  case Kind::Bool:
    bits = toBool(value);
    wanted = "'true' or 'false'";
    break;
  case Kind::Float:
  case Kind::Double:
    bits = toFloat(value, field.kind);
    wanted = "a number";
    break;
  default:
    bits = toInteger(value, field.kind);
    wanted =
        value.kind <= Constant::HugeInteger ? "within its range" : "an integer";
  }
  if (bits)
    field.defaultBits = *bits;
  else
    diags.report(value.range, rule::Schema,
                 "the default of the {} field '{}' must be {}",
                 field.typeName(), field.name, wanted);
}
