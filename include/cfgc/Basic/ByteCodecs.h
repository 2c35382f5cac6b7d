//===- ByteCodecs.h - Base64 and escapes, a vector at a time --------------===//
//
// The largest real configs are large because of tensor bytes. These loops are
// written once (lib/Basic/ByteCodecLoops.h) and compiled for two vector widths.
//
//===----------------------------------------------------------------------===//
#pragma once

#include <cstddef>

namespace cfgc {
/// Each function may write up to `slack` bytes past the end of its result.
struct ByteCodecs {
  static constexpr size_t slack = 32;

  /// Writes the standard alphabet, padded, and returns the end.
  char *(*encodeBase64)(const char *in, const char *end, char *out);

  /// Reads the standard or the URL-safe alphabet, without padding. Returns the
  /// end of the bytes, or null if a character is in neither.
  char *(*decodeBase64)(const char *in, const char *end, char *out);

  /// Decodes the inside of a string literal, whose quote is at \p end and is
  /// followed by readPadding bytes. It knows only the escapes that protobuf
  /// writes. So it stops within a vector's length before any other, and may
  /// also leave the last two characters.
  void (*unescape)(const char *&in, const char *end, char *&out);
};

/// For every processor of the target: SSE2 or NEON.
extern const ByteCodecs baselineCodecs;
/// For an x86 processor with AVX2.
extern const ByteCodecs avx2Codecs;

/// The fastest that this processor can run.
const ByteCodecs &byteCodecs();
} // namespace cfgc
