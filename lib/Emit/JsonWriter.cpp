//===- JsonWriter.cpp - Escaping strings and bytes for JSON ---------------===//
#include "JsonWriter.h"
#include "cfgc/Basic/ByteScan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"

using namespace cfgc;
using namespace cfgc::emit;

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

/// Escapes \p text, which has 16 readable bytes behind it.
static char *escapePadded(StringRef text, char *out) {
  for (const char *in = text.begin(), *end = text.end();;) {
    copyUntil<ByteRange{0, 31}, ByteRange{'"', '"'}, ByteRange{'\\', '\\'}>(
        in, end, out);
    if (in == end)
      return out;
    out = writeEscape(*in++, out);
  }
}

void JsonWriter::escape(StringRef text) {
  constexpr size_t padding = 16, longestEscape = 6, pieceSize = 512;
  // The text's own last bytes are the padding for the rest.
  for (StringRef front = text.drop_back(std::min(text.size(), padding));
       !front.empty(); front = front.substr(pieceSize))
    out.commit(escapePadded(front.take_front(pieceSize),
                            out.reserve(pieceSize * longestEscape + padding)));
  char last[2 * padding] = {};
  size_t lastSize = std::min(text.size(), padding);
  if (lastSize == padding)
    std::memcpy(last, text.end() - padding, padding);
  else
    llvm::copy(text, last);
  out.commit(escapePadded({last, lastSize},
                          out.reserve(padding * longestEscape + padding)));
}

void JsonWriter::writeOtherString(StringRef text, bool isPlain) {
  out << '"';
  if (isPlain)
    out << text;
  else
    escape(text);
  out << '"';
}

char *JsonWriter::writeOtherKey(StringRef text, bool isPlain) {
  string(text, isPlain);
  return out.reserve(2 + shortTokenRoom);
}

void JsonWriter::base64(StringRef bytes) {
  constexpr size_t pieceSize = 3 * 1024;
  out << '"';
  for (; !bytes.empty(); bytes = bytes.substr(pieceSize))
    out << llvm::encodeBase64(bytes.take_front(pieceSize));
  out << '"';
}
