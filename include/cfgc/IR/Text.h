//===- Text.h - Scalars as canonical JSON writes them ---------------------===//
#pragma once

#include "cfgc/Basic/Numbers.h"
#include "cfgc/Basic/OutputBuffer.h"
#include "cfgc/IR/Message.h"

#include <cmath>

namespace cfgc::ir {
/// A scalar as canonical JSON has it, but without quotes or escapes: `0.5`,
/// `NaN`, `true`, the name of an enum value, or bytes in base64.
std::string toString(Value scalar);

/// \p text as a JSON string, with U+FFFD in place of invalid UTF-8.
std::string quoteForJson(StringRef text);

/// Writes \p text with the escapes that it needs inside a JSON string.
void escapeForJson(StringRef text, OutputBuffer &out);

/// False for a NaN or an infinity, which JSON puts in quotes.
inline bool isFinite(schema::Kind kind, schema::Bits bits) {
  if (kind == schema::Kind::Float)
    return std::isfinite(std::bit_cast<float>(uint32_t(bits)));
  return kind != schema::Kind::Double ||
         std::isfinite(std::bit_cast<double>(bits));
}

/// Writes a finite number, a bool or the number of an enum value. \p out has
/// numberRoom bytes. Returns the end of the text.
inline char *writeNumber(schema::Kind kind, schema::Bits bits, char *out) {
  if (kind == schema::Kind::Float)
    return writeFloat(std::bit_cast<float>(uint32_t(bits)), out);
  if (kind == schema::Kind::Double)
    return writeDouble(std::bit_cast<double>(bits), out);
  if (kind == schema::Kind::Bool) {
    std::memcpy(out, bits ? "true" : "false", 5);
    return out + 5 - (bits != 0);
  }
  return kind == schema::Kind::UInt64 ? writeUnsigned(bits, out)
                                      : writeSigned(int64_t(bits), out);
}

using KeyBuffer = std::array<char, numberRoom>;

/// As toString for a map key, without allocating. The text of a number or bool
/// lies in \p buffer.
inline StringRef keyText(const schema::Field &keyField, const Slot &key,
                         KeyBuffer &buffer) {
  if (keyField.isText())
    return key.text();
  char *end = writeNumber(keyField.kind, key.payload, buffer.data());
  return {buffer.data(), size_t(end - buffer.data())};
}
} // namespace cfgc::ir
