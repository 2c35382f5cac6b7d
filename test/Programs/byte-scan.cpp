//===- byte-scan.cpp - Vector scanning agrees with the plain loop ---------===//
#include "cfgc/Basic/ByteScan.h"

#include <algorithm>
#include <cstdio>
#include <iterator>

using namespace cfgc;

/// Tries every byte in every lane, against every background.
template <ByteRange... Ranges> static bool agrees() {
  for (unsigned byte = 0; byte != 256; ++byte) {
    for (unsigned background = 0; background != 256; ++background) {
      char text[40];
      std::ranges::fill(text, char(background));
      text[background % 16] = text[byte % sizeof(text)] = char(byte);
      const char *first = std::ranges::find_if(
          text, [](char c) { return (Ranges.contains(c) || ...); });
      if (matchBytes<Ranges...>(text) == matchBytesPortably<Ranges...>(text) &&
          findByte<Ranges...>(text, std::end(text)) == first)
        continue;
      std::printf("%s: not for %u among %u\n", __PRETTY_FUNCTION__, byte,
                  background);
      return false;
    }
  }
  return true;
}

int main() {
  using R = ByteRange;
  bool allAgree = agrees<R{0, 0}>() && agrees<R{255, 255}>() &&
                  agrees<R{0, 31}>() && agrees<R{127, 128}>() &&
                  agrees<R{128, 255}>() && agrees<R{0, 254}>() &&
                  agrees<R{':', '/'}>() && agrees<R{255, 0}>() &&
                  agrees<R{127, 31}, R{'"', '"'}, R{'0', '9'}>();
  return !allAgree;
}
