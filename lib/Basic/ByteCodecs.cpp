//===- ByteCodecs.cpp - The baseline codecs, and the choice of codecs -----===//
#include "cfgc/Basic/ByteCodecs.h"
#include "ByteCodecLoops.h"

using namespace cfgc;

const ByteCodecs cfgc::baselineCodecs = loops::codecs;

const ByteCodecs &cfgc::byteCodecs() {
  static const ByteCodecs &best =
      xsimd::available_architectures().avx2 ? avx2Codecs : baselineCodecs;
  return best;
}
