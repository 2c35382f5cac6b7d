//===- JsonWriter.cpp - JSON's punctuation, strings and layout ------------===//
#include "cfgc/Emit/JsonWriter.h"
#include "cfgc/Basic/ByteCodecs.h"
#include "cfgc/IR/Text.h"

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
  constexpr size_t room = OutputBuffer::largestPiece;
  constexpr size_t pieceSize = (room - ByteCodecs::slack) / 4 * 3;
  out << '"';
  for (; !bytes.empty(); bytes = bytes.substr(pieceSize)) {
    StringRef piece = bytes.take_front(pieceSize);
    out.commit(byteCodecs().encodeBase64(piece.begin(), piece.end(),
                                         out.reserve(room)));
  }
  out << '"';
}
