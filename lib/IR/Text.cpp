//===- Text.cpp - Scalars as canonical JSON writes them -------------------===//
#include "cfgc/IR/Text.h"
#include "cfgc/Basic/ByteScan.h"
#include "cfgc/Basic/Unicode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"

using namespace cfgc;
using schema::Kind;

std::string ir::toString(Value scalar) {
  const schema::Field &field = *scalar.field();
  assert(!field.isMessage());
  if (field.isText())
    return field.kind == Kind::Bytes ? llvm::encodeBase64(scalar.asString())
                                     : scalar.asString().str();
  if (field.enumeration && field.enumeration->isNullValue)
    return "null";
  if (StringRef name = scalar.enumName(); !name.empty())
    return name.str();
  if (double real = scalar.asDouble(); !std::isfinite(real))
    return std::isnan(real) ? "NaN" : real < 0 ? "-Infinity" : "Infinity";
  char text[numberRoom];
  return {text, writeNumber(field.kind, scalar.bits(), text)};
}

static char *writeEscape(char byte, char *out) {
  *out++ = '\\';
  if (uint8_t(byte) >= ' ') {
    *out = byte;
  } else if (byte >= '\b' && byte <= '\r' && byte != '\v') {
    *out = "btn?fr"[byte - '\b'];
  } else {
    out = llvm::copy(StringRef("u00"), out);
    *out++ = llvm::hexdigit(byte >> 4);
    *out = llvm::hexdigit(byte & 15, /*LowerCase=*/true);
  }
  return out + 1;
}

/// Escapes \p text, which is followed by 16 readable bytes.
static char *escapePadded(StringRef text, char *out) {
  for (const char *in = text.begin(), *end = text.end();;) {
    copyUntil<ByteRange{0, 31}, ByteRange{'"', '"'}, ByteRange{'\\', '\\'}>(
        in, end, out);
    if (in == end)
      return out;
    out = writeEscape(*in++, out);
  }
}

void ir::escapeForJson(StringRef text, OutputBuffer &out) {
  constexpr size_t padding = 16, longestEscape = 6, pieceSize = 512;
  // The last bytes of the text serve as the padding of those before them, and
  // are themselves escaped from a copy.
  StringRef last = text.take_back(padding);
  char padded[2 * padding] = {};
  if (last.size() == padding) [[likely]]
    std::memcpy(padded, last.data(), padding);
  else
    llvm::copy(last, padded);
  auto escape = [&](StringRef piece) {
    out.commit(
        escapePadded(piece, out.reserve(pieceSize * longestEscape + padding)));
  };
  for (StringRef front = text.drop_back(last.size()); !front.empty();
       front = front.substr(pieceSize))
    escape(front.take_front(pieceSize));
  escape({padded, last.size()});
}

std::string ir::quoteForJson(StringRef text) {
  if (!isUtf8(text))
    return quoteForJson(llvm::json::fixUTF8(text));
  std::string quoted;
  llvm::raw_string_ostream os(quoted);
  escapeForJson(text, OutputBuffer(os) << '"');
  return quoted + '"';
}
