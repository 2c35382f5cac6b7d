//===- ByteCodecsAvx2.cpp - The codecs, compiled with -mavx2 --------------===//
#include "ByteCodecLoops.h"
#include "cfgc/Basic/ByteCodecs.h"

const cfgc::ByteCodecs cfgc::avx2Codecs = loops::codecs;
