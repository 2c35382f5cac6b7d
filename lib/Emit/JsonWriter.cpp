//===- JsonWriter.cpp - JSON's punctuation, strings and layout ------------===//
#include "cfgc/Emit/JsonWriter.h"
#include "cfgc/IR/Text.h"

#include "llvm/Support/Base64.h"

using namespace cfgc;
using namespace cfgc::emit;

void JsonWriter::writeOtherString(StringRef text, bool isVerbatim) {
  out << '"';
  if (isVerbatim)
    out << text;
  else
    ir::escapeForJson(text, out);
  out << '"';
  // After a key, the colon and a short value follow without a check.
  out.reserve(2 + shortTokenRoom);
}

void JsonWriter::base64(StringRef bytes) {
  constexpr size_t pieceSize = 3 * 1024;
  out << '"';
  for (; !bytes.empty(); bytes = bytes.substr(pieceSize))
    out << llvm::encodeBase64(bytes.take_front(pieceSize));
  out << '"';
}
